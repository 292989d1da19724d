//! The recipes in `docs/running-a-site.md`, and the kinds of site on which root or cron runs them.

use std::process::Command;

use harness::machine::GAMES_GROUP;
use harness::process::{Finished, Run, shell};

pub const GUIDE: &str = include_str!("../../../docs/running-a-site.md");
/// Debian's, after `su -`.
const ROOTS_PATH: &str = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";
pub const CRONS_PATH: &str = "/usr/bin:/bin";

/// Installs the programs under `$PREFIX`, and makes private every folder that a recipe writes to.
/// The mock `ssh` serves files from `/var/other`, and fails half way if `/var/link-drops` exists.
const SET_UP: &str = r#"
    umask 022
    mkdir -p /var/etc /var/usr-bin /var/www/html /var/other
    cp /etc/passwd /var/etc
    echo "games:x:$GAMES:" > /var/etc/group
    mount --bind /var/etc /etc
    echo Welcome | tee /etc/motd > /var/www/html/snake4.json

    for folder in /usr/games /usr/local; do mount -t tmpfs -o mode=755 empty $folder; done
    mkdir -p /usr/local/bin /usr/local/games
    cp -p /var/bin/greed /var/bin/snake4 /var/bin/snake4scores /var/bin/*-replay "$PREFIX/games"
    if [ "$PREFIX" = /usr ]; then
        cp /var/bin/gamescores /var/usr-bin
    else
        cp /var/bin/gamescores /usr/local/bin
        # An overlay whiteout, which hides any copy that is really installed.
        mknod /var/usr-bin/gamescores c 0 0
    fi

    cat > /var/usr-bin/ssh <<'END'
#!/bin/sh
[ "$1 $2 $3" = "-n other cat" ] || exit 64
[ -e /var/link-drops ] || exec cat "/var/other/${4##*/}"
head -c 112 "/var/other/${4##*/}"
echo "Connection to other closed by remote host." >&2
exit 255
END
    chmod 755 /var/usr-bin/ssh
    mount -t overlay -o lowerdir=/var/usr-bin:/usr/bin overlay /usr/bin
"#;

/// Every code block in that language.
pub fn blocks_in(language: &str) -> impl Iterator<Item = &'static str> {
    let blocks = GUIDE.split("```").skip(1).step_by(2);
    blocks.filter_map(move |block| Some(block.strip_prefix(language)?.trim()))
}

/// The lines of all those blocks.
pub fn lines_in(language: &str) -> Vec<&'static str> {
    blocks_in(language).flat_map(str::lines).collect()
}

/// The one recipe that contains `part`.
pub fn recipe(part: &str) -> &'static str {
    let mut found = lines_in("sh");
    found.retain(|line| line.contains(part));
    assert_eq!(found.len(), 1, "{part}: {found:?}");
    found[0]
}

/// Who runs the recipes, and how the programs were installed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Site {
    /// A root shell with a strict umask, after `make install`.
    RootShell,
    /// cron with its default `PATH`, after installing the packages.
    CronWithPackages,
    /// cron with the guide's `PATH` line, after `make install`.
    CronWithPathLine,
}

impl Site {
    pub const ALL: [Self; 3] = [
        Self::RootShell,
        Self::CronWithPackages,
        Self::CronWithPathLine,
    ];

    pub fn set_up(self) {
        let prefix = if self == Self::CronWithPackages {
            "/usr"
        } else {
            "/usr/local"
        };
        shell(SET_UP)
            .env("PREFIX", prefix)
            .env("GAMES", GAMES_GROUP.to_string())
            .succeed();
    }

    pub fn run(self, line: &str) -> Finished {
        match self {
            Self::RootShell => as_root("bash", ROOTS_PATH, &format!("umask 077; {line}")),
            Self::CronWithPackages => from_cron(CRONS_PATH, line),
            Self::CronWithPathLine => {
                let setting = lines_in("crontab")[0];
                from_cron(setting.strip_prefix("PATH=").unwrap(), line)
            }
        }
    }

    /// Runs the recipe that contains `part`, which must succeed, and returns what it prints.
    #[track_caller]
    pub fn follow(self, part: &str) -> String {
        self.run(recipe(part)).cleanly()
    }
}

fn as_root(shell: &str, path: &str, line: &str) -> Finished {
    Command::new(format!("/bin/{shell}"))
        .args(["-c", line])
        .env_clear()
        .envs([("PATH", path), ("HOME", "/var/home")])
        .current_dir("/var/home")
        .run()
}

/// cron ends a command at the first bare `%`, and turns `\%` into `%`.
pub fn from_cron(path: &str, line: &str) -> Finished {
    let protected = line.replace(r"\%", "\0");
    let command = protected.split('%').next().unwrap();
    as_root("sh", path, &command.replace('\0', "%"))
}
