//! Marker files, through which `resume` finds a game that is still running and takes it over.
//!
//! A running game holds an `fcntl` lock on its marker, and the kernel says which process holds a
//! lock. So a process id is never trusted just because it is written down: the marker of a killed
//! game has no lock, even if another process has its id by now. The marker's name includes the
//! host, because several machines may share a home folder.
//!
//! A marker's first line is the game's terminal. When the game ends, it adds the file name of its
//! recording as a second line and deletes the marker. A reader that has it open can still read that.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use common::error::Result;
use common::fail;
use common::sys::files;
use nix::fcntl::{FcntlArg, fcntl};
use nix::sys::signal::{Signal, kill};
use nix::unistd::{self, Pid};

use super::disk::{checksum, create_folder};

/// The name of every marker on this host starts with this, and ends with the process id.
fn name_prefix() -> String {
    let host = unistd::gethostname().unwrap_or_default();
    format!(".running-{}-", checksum(host.as_bytes()))
}

fn write_lock() -> libc::flock {
    files::whole_file_lock(libc::F_WRLCK as libc::c_short)
}

/// This process's own marker, which is deleted when it is dropped.
#[derive(Debug)]
pub struct Marker {
    file: File,
    path: PathBuf,
}

impl Marker {
    pub fn create(folder: &Path) -> io::Result<Self> {
        create_folder(folder)?;
        files::survive_file_size_limit();
        let path = folder.join(format!("{}{}", name_prefix(), std::process::id()));
        // A killed game that had our process id may have left this name behind.
        let _ = fs::remove_file(&path);
        let file = OpenOptions::new()
            .write(true)
            .create_new(true)
            .mode(0o600)
            .open(&path)?;
        let mut marker = Self { file, path };
        fcntl(&marker.file, FcntlArg::F_SETLK(&write_lock()))?;
        let terminal = unistd::ttyname(io::stdin()).unwrap_or_default();
        writeln!(marker.file, "{}", terminal.display())?;
        Ok(marker)
    }

    /// Tells whoever is taking the game over which recording it was saved as.
    pub fn finish(mut self, recording_name: &str) {
        let _ = writeln!(self.file, "{recording_name}");
    }
}

impl Drop for Marker {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// One of this user's games that is running on this host, and has had at least one move.
#[derive(Debug)]
pub struct RunningGame {
    marker: File,
    path: PathBuf,
    /// The id of the game's process.
    pub process_id: i32,
    /// When its first move was made, in seconds since 1970.
    pub since: i64,
}

impl RunningGame {
    /// The running games whose history folder is `folder`, the newest first.
    /// Markers that killed games have left there are deleted.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let prefix = name_prefix();
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut games: Vec<Self> = entries
            .filter_map(|entry| {
                let name = entry.file_name();
                let process_id = name.to_str()?.strip_prefix(&prefix)?.parse().ok()?;
                Self::open(entry.path(), process_id)
            })
            .collect();
        games.sort_by_key(|game| (game.since, game.process_id));
        games.reverse();
        games
    }

    fn open(path: PathBuf, process_id: i32) -> Option<Self> {
        let metadata = fs::symlink_metadata(&path).ok()?;
        if !metadata.is_file() || metadata.uid() != unistd::getuid().as_raw() {
            return None;
        }
        let game = Self {
            marker: File::open(&path).ok()?,
            path,
            process_id,
            since: metadata.mtime(),
        };
        // An empty marker may belong to a game that is just about to lock it.
        if game.lock_holder().is_none() && metadata.len() > 0 {
            let _ = fs::remove_file(&game.path);
        }
        game.is_running().then_some(game)
    }

    /// The name of the game's terminal, if it has one.
    pub fn terminal(&self) -> Option<String> {
        self.line(0)
    }

    /// Ends the game as a hang-up would, waits until it is saved, and returns its recording's path.
    pub fn end(self) -> Result<PathBuf> {
        // A game under `nohup` ignores SIGHUP. A save may wait for the locks on two score files.
        let attempts = [(Signal::SIGHUP, 2), (Signal::SIGTERM, 15)];
        for (signal, seconds) in attempts {
            // A stopped game handles its signal only once it is continued.
            self.send(signal)?;
            self.send(Signal::SIGCONT)?;
            let deadline = Instant::now() + Duration::from_secs(seconds);
            while self.is_running() && Instant::now() < deadline {
                std::thread::sleep(Duration::from_millis(10));
            }
        }
        let id = self.process_id;
        match self.line(1) {
            Some(name) => Ok(self.path.with_file_name(name)),
            None if self.is_running() => fail!("process {id} does not end"),
            None => fail!("process {id} ended without keeping its game"),
        }
    }

    /// The lock is checked anew for each signal, because the game may have ended meanwhile.
    fn send(&self, signal: Signal) -> Result<()> {
        if !self.is_running() {
            return Ok(());
        }
        match kill(Pid::from_raw(self.process_id), signal) {
            Ok(()) | Err(nix::Error::ESRCH) => Ok(()),
            Err(error) => fail!(
                "cannot signal process {}: {}",
                self.process_id,
                error.desc()
            ),
        }
    }

    /// A holder in another container or on another host is reported with an id of 0 or less.
    fn is_running(&self) -> bool {
        self.process_id > 0 && self.lock_holder() == Some(self.process_id)
    }

    fn lock_holder(&self) -> Option<i32> {
        let mut lock = write_lock();
        fcntl(&self.marker, FcntlArg::F_GETLK(&mut lock)).ok()?;
        (lock.l_type == write_lock().l_type).then_some(lock.l_pid)
    }

    fn line(&self, index: usize) -> Option<String> {
        let (mut marker, mut text) = (&self.marker, String::new());
        marker.rewind().ok()?;
        marker.read_to_string(&mut text).ok()?;
        let line = text.lines().nth(index)?;
        (!line.is_empty()).then(|| line.to_owned())
    }
}
