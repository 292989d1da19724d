//! Finds the games that are still running, by their markers, and ends one so that it can be resumed.
//!
//! A process id is never trusted because it is written down. The kernel says which process holds a
//! marker's lock, by the id that it has in our own PID namespace. So the marker of a killed game
//! leads to no process, even if another has its id by now.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use common::day::Day;
use common::error::Result;
use common::fail;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::files::Files;
use super::folder::folder;
use super::found_marker::FoundMarker;
use crate::id::Id;
use crate::notation::{Notation, Setup};
use crate::recording::running_copy;

/// One of this user's games that is running, and has had a move or is a continuation.
pub struct RunningGame {
    pub marker: FoundMarker,
}

impl RunningGame {
    /// The running games of the kind `G`, the newest first.
    pub fn all<G: Notation>() -> Vec<Self> {
        let files = folder::<G>().and_then(|folder| Files::list(&folder.ok()?).ok());
        let markers = files.unwrap_or_default().open_markers().into_iter();
        let running = markers.filter(|marker| marker.is_running && marker.is_own());
        let mut games = Vec::from_iter(running.map(|marker| Self { marker }));
        games.sort_by_key(|game| Reverse((game.marker.since(), game.process_id())));
        games
    }

    /// `None` if the game has ended, or is out of reach. The kernel gives an id of 0 or less for a
    /// process in a PID namespace that we cannot see into.
    pub fn process_id(&self) -> Option<i32> {
        let holder = self.marker.lock_holder().ok()?;
        holder.filter(|&id| id > 0 && self.marker.is_from_this_machine)
    }

    /// The name of the game's terminal, if it has one.
    pub fn terminal(&self) -> Option<&str> {
        let terminal = running_copy::fields(&self.marker.contents).next();
        terminal.filter(|name| !name.is_empty())
    }

    /// The game's settings. Any that the marker lacks have their default.
    pub fn setup<S: Setup>(&self) -> S {
        let mut setup = S::default();
        for name in S::NAMES {
            let _ = self.marker.field(name).map(|value| setup.set(name, value));
        }
        setup
    }

    /// The recording that the game is the continuation of, if any.
    pub fn continues(&self) -> Option<Id> {
        Id::parse(self.marker.field(running_copy::CONTINUES)?)
    }

    /// The day on which the game began, if it has that day's seed.
    pub fn day(&self) -> Option<Day> {
        Day::of_seed(self.marker.field(running_copy::DAY)?.parse().ok()?)
    }

    /// About how many bytes the game needs to keep its recording.
    pub fn room_needed(&self) -> usize {
        self.marker.contents.len()
    }

    /// Ends the game as a hang-up would, and waits until it is saved.
    pub fn end(&self) -> Result<()> {
        // A game under `nohup` ignores SIGHUP. A save may wait for the locks on two score files.
        let attempts = [(Signal::SIGHUP, 2), (Signal::SIGTERM, 15)];
        for (signal, seconds) in attempts {
            self.send(signal)?;
            // A stopped game handles its signal only once it is continued. FreeBSD and OpenBSD refuse
            // this signal for a game that started set-gid, which matters only if it is stopped.
            let _ = self.send(Signal::SIGCONT);
            let deadline = Instant::now() + Duration::from_secs(seconds);
            while self.process_id().is_some() && Instant::now() < deadline {
                std::thread::sleep(Duration::from_millis(10));
            }
        }
        match self.process_id() {
            Some(id) => fail!("process {id} does not end; if it is stopped, `fg' lets it save"),
            None => Ok(()),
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
}
