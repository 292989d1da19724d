//! A mock machine: a mount namespace with its own `/var`, `/tmp` and passwd file, in which the games
//! are installed set-gid. Making one needs root.

use std::fs;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use crate::process::{Run, shell};
use crate::{home, programs, skip, system};

/// greed's site-wide table. It starts empty.
pub const GREED_SITE: &str = "/var/games/greed/greed.hs";
/// snake4's site-wide table. It starts empty.
pub const SNAKE4_SITE: &str = "/var/games/snake4.score";
/// The folder in which the programs are installed.
pub const PROGRAMS: &str = "/var/bin";
/// The id of the group that the games are set-gid to.
pub const GAMES_GROUP: u32 = 60;

/// A user of the machine. The number is both the user id and the group id.
#[derive(Clone, Copy, Debug)]
pub struct User(pub u32);

/// The superuser.
pub const ROOT: User = User(0);
/// An ordinary player, with the login `ada`.
pub const ADA: User = User(61001);
/// A player with a login of 32 letters and a real name of 200.
pub const LONG_NAMED: User = User(61002);
/// A player with no passwd entry. No higher id has one either.
pub const NAMELESS: User = User(61003);

const SET_UP: &str = r#"
    mount -t tmpfs -o mode=755 machine "$SCRATCH"
    cd "$SCRATCH"
    umask 022
    mkdir -p var/bin/original var/games/greed var/home
    mkdir -m 1777 tmp tmp/.X11-unix
    ln -s games "var/${SCORE_FOLDER#/var/}"
    for program in $ALL libpreload.so; do install "$BUILT/$program" var/bin; done
    chgrp "$GAMES" var/bin/greed var/bin/snake4 var/bin/snake4scores
    chmod 2755 var/bin/greed var/bin/snake4 var/bin/snake4scores
    for file in greed/greed.hs snake4.score; do install -g "$GAMES" -m 664 /dev/null "var/games/$file"; done
    if [ -n "$ORIGINALS" ]; then
        for game in greed snake4; do install "$ORIGINALS/usr/games/$game" var/bin/original; done
        ln -s snake4 var/bin/original/snake4scores
    fi
    echo "root:x:0:0:root:/var/home/0:/bin/sh" > passwd
    echo "ada:x:61001:61001:Test Ada,Room 1:/var/home/61001:/bin/sh" >> passwd
    echo "$(printf %032d 0 | tr 0 n):x:61002:61002:$(printf %0200d 0 | tr 0 R):/var/home/61002:/bin/sh" >> passwd
    mount --bind passwd /etc/passwd
    mount --no-canonicalize --bind var /var
    mount --no-canonicalize --bind tmp /tmp
"#;

/// Runs `test` on a new machine, or reports it as skipped. The machine's mounts may hide the
/// workspace, so read any files from it beforehand.
pub fn with_machine(test: impl FnOnce() + Send) {
    with_programs(programs::folder(), test);
}

/// Like [`with_machine`], with Debian's programs in `/var/bin/original`.
pub fn with_originals(test: impl FnOnce() + Send) {
    if programs::originals_or_skip().is_some() && !crate::lacks(&["Xvfb", "strace"]) {
        with_machine(test);
    }
}

/// Like [`with_machine`], but installs the programs from the folder `built`.
pub fn with_programs(built: &Path, test: impl FnOnce() + Send) {
    let scratch = tempfile::tempdir().unwrap();
    with_private_mounts(|| {
        shell(SET_UP)
            .envs([
                ("SCRATCH", scratch.path()),
                ("BUILT", built),
                ("ORIGINALS", &programs::originals().unwrap_or_default()),
            ])
            .envs([
                ("SCORE_FOLDER", programs::SCORE_FOLDER),
                ("ALL", &programs::ALL.join(" ")),
            ])
            .env("GAMES", GAMES_GROUP.to_string())
            .succeed();
        test();
    });
}

/// Runs `test` in a thread with its own mount namespace, or reports it as skipped.
pub fn with_private_mounts(test: impl FnOnce() + Send) {
    let name = std::thread::current().name().unwrap_or_default().to_owned();
    let isolated = || match system::unshare_mounts() {
        Ok(()) => {
            shell("mount --make-rprivate /").succeed();
            test();
        }
        Err(error) => skip(&format!("private mounts need root ({error})")),
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .name(name)
            .spawn_scoped(scope, isolated)
            .unwrap();
        thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    });
}

impl User {
    /// The user's home folder, which is created on first use.
    pub fn home(self) -> String {
        let home = format!("/var/home/{}", self.0);
        if fs::create_dir(&home).is_ok() {
            std::os::unix::fs::chown(&home, Some(self.0), Some(self.0)).unwrap();
        }
        home
    }

    /// A shell command line that runs as this user, in their home folder.
    pub fn command(self, line: &str) -> Command {
        let mut command = home::command(line, PROGRAMS.as_ref(), self.home().as_ref());
        command.uid(self.0).gid(self.0);
        command
    }

    /// Runs a command that must succeed with nothing on standard error, and returns its output.
    #[track_caller]
    pub fn output(self, line: &str) -> String {
        self.command(line).run().cleanly()
    }
}
