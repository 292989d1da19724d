//! One recording in the history folder.

use std::ffi::OsStr;
use std::fs::File;
use std::path::{Path, PathBuf};

use common::day::Day;
use common::error::Result;

use super::found_marker::has_marker_name;
use crate::counting::{PartRank, Role, Seed};
use crate::ending::Ending;
use crate::id::Id;
use crate::recording::{Header, Recording, read_bounded, running_copy};
use crate::replay::Replay;
use crate::rules::{Replayable, Rules};

/// A recording without its moves, which would not fit in memory for a large history, and its place
/// among the others.
pub struct Entry<G: Rules> {
    pub path: PathBuf,
    pub id: Id,
    pub header: Header<G::Setup>,
    /// The number by which a player can name it. The newest is 1.
    pub number: usize,
    /// What it says that it is or, if it does not say, what its neighbours show.
    pub role: Role,
    /// If it is a part of one of the player's dailies, that game's day.
    pub daily: Option<Day>,
    /// See [`Recording::may_be_unfinished`].
    pub(super) may_be_unfinished: bool,
    /// Whether it has a continuation or, for a retry, whether any other retry came from it.
    pub(super) is_continued: bool,
    /// The id of its game's first recording, which need not be in the folder, or the name of that round.
    pub(super) game: Id,
}

impl<G: Rules> Entry<G> {
    pub(super) fn read(path: &Path) -> Result<Self> {
        Self::of(path, &read_bounded(File::open(path))?)
    }

    /// The entry for a file with these `contents`, as it stands with no neighbours.
    pub(super) fn of(path: &Path, contents: &[u8]) -> Result<Self> {
        let recording = running_copy::parse::<G>(contents)?;
        let (id, header) = (recording.id(), recording.header().clone());
        Ok(Self {
            path: path.into(),
            id,
            number: 0,
            role: header.role().unwrap_or(Role::Continuation(Seed::Unknown)),
            daily: None,
            may_be_unfinished: recording.may_be_unfinished(),
            is_continued: false,
            game: header.ancestors.first().copied().unwrap_or(id),
            header,
        })
    }

    /// Whether it is a killed game that has no file but its marker.
    pub(super) fn is_still_in_marker(&self) -> bool {
        has_marker_name(&self.path)
    }

    /// Reads the file again, with its moves.
    pub fn recording(&self) -> Result<Recording<G>> {
        running_copy::parse(&read_bounded(File::open(&self.path))?)
    }

    /// Of the copies of one recording, the original says the most and has the shortest name.
    pub(super) fn copy_key(&self) -> (bool, usize, &OsStr) {
        let name = self.path.as_os_str();
        (self.header.role().is_none(), name.len(), name)
    }

    /// A file's name has the nanoseconds, which order the games that ended in the same second.
    pub(super) fn age_key(&self) -> (Option<i64>, &OsStr) {
        (self.header.played, self.path.as_os_str())
    }

    pub(super) fn rank(&self) -> PartRank {
        PartRank {
            has_no_continuation: !self.is_continued,
            score: self.header.score,
            is_finished: !self.header.seems_unfinished(),
            states_its_role: self.header.role().is_some(),
        }
    }
}

impl<G: Replayable> Entry<G> {
    /// Whether the rules have ended the game for good. It is played only if its claims leave that open.
    pub fn is_finished(&self) -> bool {
        let has_ended = || {
            let replay = self.recording().and_then(Replay::play);
            replay.is_ok_and(|replay| replay.final_ending().is_some())
        };
        let was_cut_short = self.header.ending.is_some_and(Ending::is_cut_short);
        !self.may_be_unfinished || (!was_cut_short && has_ended())
    }
}
