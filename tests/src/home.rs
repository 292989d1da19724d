//! A scratch home folder, and commands that know nothing of the real one.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::process::Run;
use crate::programs;

/// A temporary folder that serves as both the home and the working folder.
pub struct Home(TempDir);

impl Default for Home {
    fn default() -> Self {
        Self(TempDir::new().unwrap())
    }
}

impl Home {
    /// The path of a file in this home.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file in this home.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Reads a file in this home.
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// A shell command line that runs in this home, with the programs under test on its path.
    pub fn command(&self, line: &str) -> Command {
        command(line, programs::folder(), self.0.path())
    }

    /// Runs a command that must succeed, and returns its standard output.
    #[track_caller]
    pub fn output(&self, line: &str) -> String {
        self.command(line).run().cleanly()
    }
}

/// A shell's command line, such as `GREED_SEED=1 greed -p`, in a bare environment with `programs`
/// first on the path. The shell `exec`s the program, so signals reach it directly.
pub(crate) fn command(line: &str, programs: &Path, home: &Path) -> Command {
    let mut command = Command::new("/bin/sh");
    command
        .args(["-c", &format!("exec env {line}")])
        .current_dir(home)
        .env_clear()
        .env("PATH", format!("{}:/usr/bin:/bin", programs.display()))
        .env("HOME", home)
        // The emulator understands what ncurses sends to tmux, except for its box characters.
        .envs([
            ("TERM", "tmux"),
            ("NCURSES_NO_UTF8_ACS", "1"),
            ("LC_ALL", "C.UTF-8"),
            ("TZ", "UTC"),
        ]);
    command
}
