//! Finds the games that are still running, by their markers, and ends one so that it can be resumed.
//!
//! A process id is never trusted because it is written down. The kernel says which process holds a
//! marker's lock, by the id that it has in our own PID namespace. So the marker of a killed game
//! leads to no process, even if another has its id by now.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{Read, Seek};
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use common::error::Result;
use common::fail;
use nix::fcntl::{FcntlArg, fcntl};
use nix::sys::signal::{Signal, kill};
use nix::unistd::{self, Pid};

use super::folder::folder;
use super::marker::{CONTINUES, NAME_PREFIX, machine_names, write_lock};
use crate::id::Id;
use crate::notation::{Notation, Setup};

/// One of this user's games that is running, and has had a move or is a continuation.
#[derive(Debug)]
pub struct RunningGame {
    marker: File,
    path: PathBuf,
    /// Several machines may share a home folder, and only this one's process ids mean anything here.
    is_on_this_machine: bool,
    /// When it was first marked as running, in seconds since 1970.
    pub since: i64,
}

impl RunningGame {
    /// The running games of the kind `G`, the newest first. Markers that killed games on this machine
    /// have left in the history folder are deleted.
    pub fn all<G: Notation>() -> Vec<Self> {
        let Some(Ok(folder)) = folder::<G>() else {
            return Vec::new();
        };
        let machine = machine_names();
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut games: Vec<Self> = entries
            .filter_map(|entry| {
                let name = entry.file_name();
                let parts = name.to_str()?.strip_prefix(NAME_PREFIX)?.split('-');
                Self::open(
                    entry.path(),
                    parts.zip(&machine).any(|(part, ours)| part == ours),
                )
            })
            .collect();
        games.sort_by_key(|game| Reverse((game.since, game.process_id())));
        games
    }

    fn open(path: PathBuf, is_on_this_machine: bool) -> Option<Self> {
        let metadata = fs::symlink_metadata(&path).ok()?;
        if !metadata.is_file() || metadata.uid() != unistd::getuid().as_raw() {
            return None;
        }
        let game = Self {
            marker: File::open(&path).ok()?,
            path,
            is_on_this_machine,
            since: metadata.mtime(),
        };
        let is_locked = game.lock_holder().ok()?.is_some();
        // An empty marker may be about to be locked, and some network disks hide other machines' locks.
        if !is_locked && metadata.len() > 0 && is_on_this_machine {
            let _ = fs::remove_file(&game.path);
        }
        is_locked.then_some(game)
    }

    /// `None` if the game has ended, or is out of reach. The kernel gives an id of 0 or less for a
    /// process in a PID namespace that we cannot see into.
    pub fn process_id(&self) -> Option<i32> {
        self.lock_holder()
            .ok()?
            .filter(|&id| id > 0 && self.is_on_this_machine)
    }

    /// The name of the game's terminal, if it has one.
    pub fn terminal(&self) -> Option<String> {
        let terminal = self.line(0)?.split('\t').next()?.to_owned();
        (!terminal.is_empty()).then_some(terminal)
    }

    /// The game's settings. Any that the marker lacks have their default.
    pub fn setup<S: Setup>(&self) -> S {
        let mut setup = S::default();
        for name in S::NAMES {
            let _ = self.field(name).map(|value| setup.set(name, &value));
        }
        setup
    }

    /// The recording that the game is the continuation of, if any.
    pub fn continues(&self) -> Option<Id> {
        Id::parse(&self.field(CONTINUES)?)
    }

    /// About how many bytes the game needs to keep its recording.
    pub fn room_needed(&self) -> usize {
        self.marker
            .metadata()
            .map_or(0, |metadata| metadata.len() as usize)
    }

    /// Ends the game as a hang-up would, waits until it is saved, and returns its recording's path.
    /// Returns `None` if it was a continuation with no new move, which leaves no recording.
    pub fn end(&self) -> Result<Option<PathBuf>> {
        // A game under `nohup` ignores SIGHUP. A save may wait for the locks on two score files.
        let attempts = [(Signal::SIGHUP, 2), (Signal::SIGTERM, 15)];
        for (signal, seconds) in attempts {
            // A stopped game handles its signal only once it is continued.
            self.send(signal)?;
            self.send(Signal::SIGCONT)?;
            let deadline = Instant::now() + Duration::from_secs(seconds);
            while self.process_id().is_some() && Instant::now() < deadline {
                std::thread::sleep(Duration::from_millis(10));
            }
        }
        match (self.line(1), self.process_id()) {
            (Some(name), _) => Ok((!name.is_empty()).then(|| self.path.with_file_name(name))),
            (None, Some(id)) => fail!("process {id} does not end"),
            (None, None) => fail!("that game ended without keeping its recording"),
        }
    }

    /// The lock is checked anew for each signal, because the game may have ended meanwhile.
    fn send(&self, signal: Signal) -> Result<()> {
        let Some(id) = self.process_id() else {
            return Ok(());
        };
        match kill(Pid::from_raw(id), signal) {
            Ok(()) | Err(nix::Error::ESRCH) => Ok(()),
            Err(error) => fail!("cannot signal process {id}: {}", error.desc()),
        }
    }

    fn lock_holder(&self) -> nix::Result<Option<i32>> {
        let mut lock = write_lock();
        fcntl(&self.marker, FcntlArg::F_GETLK(&mut lock))?;
        Ok((lock.l_type == write_lock().l_type).then_some(lock.l_pid))
    }

    /// The value of a `name=value` field in the first line.
    fn field(&self, name: &str) -> Option<String> {
        let line = self.line(0)?;
        let value = line
            .split('\t')
            .find_map(|field| field.strip_prefix(name)?.strip_prefix('='));
        value.map(str::to_owned)
    }

    /// Only a complete line counts, because the sparse rest of the file reads as NUL bytes.
    fn line(&self, index: usize) -> Option<String> {
        let (mut marker, mut text) = (&self.marker, String::new());
        marker.rewind().ok()?;
        marker.read_to_string(&mut text).ok()?;
        Some(
            text.split_inclusive('\n')
                .nth(index)?
                .strip_suffix('\n')?
                .to_owned(),
        )
    }
}
