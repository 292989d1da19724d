//! A private `/var`, `/tmp` and passwd file, with the games installed set-gid. It takes root to make.

use std::fs;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use crate::process::{Run, shell};
use crate::{home, programs, skip, system};

pub const GREED_SITE: &str = "/var/games/greed/greed.hs";
pub const SNAKE4_SITE: &str = "/var/games/snake4.score";
pub const PROGRAMS: &str = "/var/bin";
pub const GAMES_GROUP: u32 = 60;

#[derive(Clone, Copy, Debug)]
pub struct User(pub u32);

pub const ROOT: User = User(0);
pub const ADA: User = User(61001);
/// Has a name of 32 letters and a real name of 200.
pub const LONG_NAMED: User = User(61002);
/// Has no passwd entry, like every higher number.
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

/// Runs `test` on a new machine, or says that it was skipped. The workspace may be hidden in there,
/// so read its files first.
pub fn with_machine(test: impl FnOnce() + Send) {
    with_programs(programs::folder(), test);
}

/// As [`with_machine`], with Debian's programs in `/var/bin/original`.
pub fn with_originals(test: impl FnOnce() + Send) {
    if programs::originals_or_skip().is_some() && !crate::lacks(&["Xvfb", "strace"]) {
        with_machine(test);
    }
}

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

/// Runs `test` in a thread whose mounts nothing else sees, or says that it was skipped.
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
    pub fn home(self) -> String {
        let home = format!("/var/home/{}", self.0);
        if fs::create_dir(&home).is_ok() {
            std::os::unix::fs::chown(&home, Some(self.0), Some(self.0)).unwrap();
        }
        home
    }

    pub fn command(self, line: &str) -> Command {
        let mut command = home::command(line, PROGRAMS.as_ref(), self.home().as_ref());
        command.uid(self.0).gid(self.0);
        command
    }

    /// What a command that must succeed prints.
    #[track_caller]
    pub fn output(self, line: &str) -> String {
        self.command(line).run().cleanly()
    }
}
