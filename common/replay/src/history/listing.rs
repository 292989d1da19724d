//! Reads every recording in the history folder, and keeps all that it says except its moves.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::{self, DirEntry};
use std::io::ErrorKind;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use common::error::Result;
use common::sys::clock;

use super::games::{self, Game};
use crate::recording::parse::Depth;
use crate::recording::{self, Id, Recording};
use crate::replay::Replay;
use crate::rules::Rules;
use crate::source::Source;

/// A recording without its moves, which would not fit in memory for a large history.
pub struct Entry<G: Rules> {
    /// Empty for a recording from outside the history folder.
    pub path: PathBuf,
    pub id: Id,
    pub recording: Recording<G>,
    /// Whether it has a continuation or, for a retry, whether any other retry came from it.
    pub is_continued: bool,
}

impl<G: Rules> Entry<G> {
    fn new(path: PathBuf, id: Id, recording: Recording<G>) -> Self {
        Self {
            path,
            id,
            recording,
            is_continued: false,
        }
    }

    pub fn source(&self) -> Source {
        Source::File(self.path.clone())
    }

    pub fn is_kept(&self) -> bool {
        !self.path.as_os_str().is_empty()
    }

    fn copy_key(&self) -> (usize, &OsStr) {
        (self.path.as_os_str().len(), self.path.as_os_str())
    }

    /// A file's name has the nanoseconds, which order the games that ended in the same second.
    fn age_key(&self) -> (Option<i64>, &OsStr) {
        (self.recording.played, self.path.as_os_str())
    }
}

pub struct History<G: Rules> {
    /// The newest first. A recording's number is its index plus one.
    pub entries: Vec<Entry<G>>,
    /// The one whose last part is the newest comes first.
    pub games: Vec<Game>,
    /// Names each file that is left out or out of order, since either changes the numbers.
    pub warnings: Vec<String>,
}

impl<G: Rules> History<G> {
    pub fn read() -> Result<Self> {
        let (entries, mut warnings) = read_entries()?;
        let history = Self::of(entries);
        warnings.extend(history.future_dates());
        Ok(Self {
            warnings,
            ..history
        })
    }

    /// The history with `replay` in it, so that a file from elsewhere is joined to the recordings
    /// that came from it. It has no warnings, and a folder that cannot be read counts as empty.
    pub fn read_with(replay: &Replay<G>) -> Self {
        let (mut entries, _) = read_entries().unwrap_or_default();
        if entries.iter().all(|entry| entry.id != replay.id) {
            entries.push(Entry::new(
                PathBuf::new(),
                replay.id,
                replay.recording.clone(),
            ));
        }
        Self::of(entries)
    }

    fn of(mut entries: Vec<Entry<G>>) -> Self {
        // Of the copies of one recording, the one with the shortest name is the original.
        entries.sort_by(|one, other| one.copy_key().cmp(&other.copy_key()));
        let mut seen = HashSet::new();
        entries.retain(|entry| seen.insert((entry.id, entry.recording.played)));
        entries.sort_by(|one, other| other.age_key().cmp(&one.age_key()));
        let games = games::join(&mut entries);
        Self {
            entries,
            games,
            warnings: Vec::new(),
        }
    }

    /// The game of which the entry at `index` is a part. A retry is a part only if its game is not here.
    pub fn game_of(&self, index: usize) -> Option<&Game> {
        self.games.iter().find(|game| game.parts.contains(&index))
    }

    pub fn index_of(&self, id: Id) -> Option<usize> {
        self.entries.iter().position(|entry| entry.id == id)
    }

    fn future_dates(&self) -> Vec<String> {
        /// The clocks of machines that share a folder may differ by this many seconds.
        const TOLERANCE: i64 = 60;
        /// Setting the clock back can put thousands of games in the future.
        const MOST_NAMED: usize = 3;
        let limit = clock::now() + TOLERANCE;
        let count = self
            .entries
            .partition_point(|entry| entry.recording.played > Some(limit));
        let warning = |entry: &Entry<G>| {
            format!(
                "{}: it is dated in the future ({}), so it counts as newer than your latest game",
                entry.path.display(),
                entry
                    .recording
                    .played
                    .and_then(recording::utc)
                    .unwrap_or_default()
            )
        };
        let others = (count > MOST_NAMED)
            .then(|| format!("{} more games are dated in the future", count - MOST_NAMED));
        self.entries[..count.min(MOST_NAMED)]
            .iter()
            .map(warning)
            .chain(others)
            .collect()
    }

    /// The message for an empty history.
    pub fn why_empty() -> String {
        match super::folder::<G>() {
            Some(Ok(folder)) => format!("no games are kept in {} yet", folder.display()),
            Some(Err(error)) => format!("no games are kept: {error}"),
            None => "no games are kept: GAMES_HISTORY is off".to_owned(),
        }
    }
}

/// The recordings in the history folder, unsorted and not joined, and a warning for each file that is left out.
pub fn read_entries<G: Rules>() -> Result<(Vec<Entry<G>>, Vec<String>)> {
    let (mut entries, mut warnings) = (Vec::new(), Vec::new());
    for path in files::<G>()? {
        match Source::File(path.clone()).parse(Depth::WithoutMoves) {
            Ok((id, recording)) => entries.push(Entry::new(path, id, recording)),
            Err(_) if is_side_file(&path) => {}
            Err(error) => warnings.push(format!("{error} (left out of the list)")),
        }
    }
    Ok((entries, warnings))
}

/// The visible files in the history folder, in no order.
fn files<G: Rules>() -> Result<Vec<PathBuf>> {
    let Some(Ok(folder)) = super::folder::<G>() else {
        return Ok(Vec::new());
    };
    match fs::read_dir(&folder) {
        Ok(entries) => Ok(entries
            .flatten()
            .filter(is_visible_file)
            .map(|entry| entry.path())
            .collect()),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        Err(error) => Err(format!("{}: {error}", folder.display()).into()),
    }
}

/// Hidden files are markers of running games, and recordings that are still being written.
fn is_visible_file(entry: &DirEntry) -> bool {
    // The entry's type costs no system call, but does not follow a symbolic link.
    !entry.file_name().as_bytes().starts_with(b".")
        && (entry.file_type().is_ok_and(|kind| kind.is_file()) || entry.path().is_file())
}

/// Whether a file that is no recording is one that other programs leave in a folder: one that is
/// named after a recording, such as `a.txt.sha256`, or one of Windows's or macOS's own.
fn is_side_file(path: &Path) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    (name.contains(".txt") && !name.ends_with(".txt"))
        || ["zone.identifier", "thumbs.db", "desktop.ini", "icon\r"]
            .iter()
            .any(|end| name.ends_with(end))
}
