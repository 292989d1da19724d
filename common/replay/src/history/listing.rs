//! The kept games: every recording in the history folder, parsed without its moves.

use std::collections::BTreeMap;
use std::fs::{self, DirEntry};
use std::io::ErrorKind;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use common::error::Result;
use common::origin::Origin;
use common::sys::clock;

use crate::recording::parse::Depth;
use crate::recording::{self, Recording};
use crate::rules::{Rules, Setup};
use crate::source::Source;

pub struct KeptGame<G: Rules> {
    pub path: PathBuf,
    pub recording: Recording<G>,
}

pub struct History<G: Rules> {
    /// The newest first. A game's number in the list is its index plus one.
    pub games: Vec<KeptGame<G>>,
    /// Names each file that is left out or out of order, since either changes the games' numbers.
    pub warnings: Vec<String>,
}

impl<G: Rules> History<G> {
    pub fn read() -> Result<Self> {
        let mut history = Self {
            games: Vec::new(),
            warnings: Vec::new(),
        };
        let Some(folder) = super::folder::<G>() else {
            return Ok(history);
        };
        let entries = match fs::read_dir(&folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(history),
            entries => entries.map_err(|error| format!("{}: {error}", folder.display()))?,
        };
        for path in entries
            .flatten()
            .filter(is_visible_file)
            .map(|entry| entry.path())
        {
            match Source::File(path.clone()).parse(Depth::WithoutMoves) {
                Ok(recording) => history.games.push(KeptGame { path, recording }),
                Err(error) => history
                    .warnings
                    .push(format!("{error} (left out of the list)")),
            }
        }
        history
            .games
            .sort_by(|one, other| other.age_key().cmp(&one.age_key()));
        history.warn_of_future_dates();
        Ok(history)
    }

    fn warn_of_future_dates(&mut self) {
        /// The clocks of machines that share a folder may differ by this many seconds.
        const TOLERANCE: i64 = 60;
        /// Setting the clock back can put thousands of games in the future.
        const MOST_NAMED: usize = 3;
        let limit = clock::now() + TOLERANCE;
        let count = self
            .games
            .partition_point(|game| game.recording.played > Some(limit));
        for game in &self.games[..count.min(MOST_NAMED)] {
            self.warnings.push(format!(
                "{}: it is dated in the future ({}), so it counts as newer than your latest game",
                game.path.display(),
                game.recording
                    .played
                    .and_then(recording::utc)
                    .unwrap_or_default()
            ));
        }
        if count > MOST_NAMED {
            self.warnings.push(format!(
                "{} more games are dated in the future",
                count - MOST_NAMED
            ));
        }
    }

    /// The index of the best game in each category. Of equal scores, the earliest wins.
    pub fn bests(&self) -> BTreeMap<String, usize> {
        let mut bests = BTreeMap::new();
        for (index, KeptGame { recording, .. }) in self.games.iter().enumerate().rev() {
            if recording.origin == Origin::Fair && self.score(index) > Some(0) {
                let best = bests.entry(recording.setup.category()).or_insert(index);
                if self.score(index) > self.score(*best) {
                    *best = index;
                }
            }
        }
        bests
    }

    pub fn score(&self, index: usize) -> Option<i64> {
        self.games[index].recording.score
    }

    /// The message for an empty history.
    pub fn why_empty() -> String {
        match super::folder::<G>() {
            Some(folder) => format!("no games are kept in {} yet", folder.display()),
            None => {
                "no games are kept: GAMES_HISTORY is off, or there is no home folder".to_owned()
            }
        }
    }
}

impl<G: Rules> KeptGame<G> {
    /// A file's name has the nanoseconds, which order the games that ended in the same second.
    fn age_key(&self) -> (Option<i64>, &[u8]) {
        (self.recording.played, self.path.as_os_str().as_bytes())
    }
}

/// Hidden files are markers of running games, and recordings that are still being written.
fn is_visible_file(entry: &DirEntry) -> bool {
    // The entry's type costs no system call, but does not follow a symbolic link.
    !entry.file_name().as_bytes().starts_with(b".")
        && (entry.file_type().is_ok_and(|kind| kind.is_file()) || entry.path().is_file())
}
