//! One recording in the history.

use std::ffi::OsStr;
use std::fs::File;
use std::path::{Path, PathBuf};

use common::day::Day;
use common::error::Result;

use super::running_copy::RunningCopy;
use crate::counting::{DatedScore, PartRank, Role};
use crate::id::{Id, Reference};
use crate::recording::{Fate, Header, Recording, read_bounded, running_copy};
use crate::replay::Replay;
use crate::rules::{Replayable, Rules};

/// Whether an entry is the one that represents its round, and whether that round is still running.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum State {
    /// Only these entries are listed.
    Ended,
    /// It is the running copy of a game that is still being played.
    Running,
    /// Another entry of the same round supersedes it.
    Outdated,
}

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
    pub(super) state: State,
    /// The text of its recording, for as long as it has no file but a running copy.
    pub(super) unsaved_text: Option<String>,
    /// Whether it has a continuation or, for a retry, whether any other retry came from it.
    pub(super) is_continued: bool,
    /// The same for all the entries of one game. The [index](super::index) sets it.
    pub(super) game: Reference,
}

impl<G: Rules> Entry<G> {
    /// The entry for the file at `path`, as it stands with no neighbours.
    pub(super) fn read(path: &Path) -> Result<Self> {
        Ok(Self::of(path, &read(path)?))
    }

    /// The entry for a running `copy`, which holds a recording with this `text`.
    pub(super) fn of_copy(copy: &RunningCopy, text: String) -> Result<Self> {
        let mut entry = Self::of(&copy.path, &Recording::parse(text.as_bytes())?);
        entry.unsaved_text = Some(text);
        if copy.is_locked {
            entry.state = State::Running;
        }
        Ok(entry)
    }

    fn of(path: &Path, recording: &Recording<G>) -> Self {
        let (id, header) = (recording.id(), recording.header().clone());
        Self {
            path: path.into(),
            id,
            number: 0,
            role: header.role.unwrap_or(Role::UNSTATED),
            daily: None,
            state: State::Ended,
            unsaved_text: None,
            is_continued: false,
            game: id.0,
            header,
        }
    }

    /// Reads the file again, with its moves.
    pub fn recording(&self) -> Result<Recording<G>> {
        read(&self.path)
    }

    pub fn is_listed(&self) -> bool {
        self.state == State::Ended
    }

    /// Whether it is a part of a game, and not a retry, a solver's line or a superseded copy.
    pub(super) fn is_part(&self) -> bool {
        self.role.counts() && self.state != State::Outdated
    }

    pub fn can_set_best(&self) -> bool {
        self.role.can_set_best(self.daily.is_some())
    }

    /// What it has offered to a table. `None` if it was killed before that.
    pub(super) fn offered(&self) -> Option<DatedScore> {
        let (time, score) = self.header.played.zip(self.header.score)?;
        (!self.header.is_copy || self.header.is_last_copy).then_some(DatedScore { time, score })
    }

    /// Sorts the files that have one id, the original first. Those that may have lost their comments, and
    /// so do not say that they count, come last. Of the others, the original has the shortest name.
    pub(super) fn duplicate_key(&self) -> (bool, usize, &OsStr) {
        let name = self.path.as_os_str();
        (
            !self.header.role.is_some_and(Role::counts),
            name.len(),
            name,
        )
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
        }
    }
}

impl<G: Replayable> Entry<G> {
    /// Plays it. Fails if it cannot be played, or makes a false claim.
    pub fn verified(&self) -> Result<Replay<G>> {
        let replay = Replay::play(self.recording()?)?;
        replay.check_claims().map(|()| replay)
    }

    /// Whether the rules have ended the game for good. It is played only if its claims leave that open.
    pub fn is_finished(&self) -> bool {
        let play = || self.recording().and_then(Replay::play);
        match (self.header.ending, self.header.fate) {
            (None, _) => play().is_ok_and(|replay| replay.final_ending().is_some()),
            (Some(ending), _) if ending.is_cut_short() => false,
            (Some(_), Some(fate)) => fate == Fate::Finished,
            (Some(_), None) if !G::CAN_BE_ABANDONED => true,
            // Earlier releases did not record whether a game had been abandoned.
            (Some(_), None) => !play().is_ok_and(|replay| replay.end.abandoned_at().is_some()),
        }
    }
}

fn read<G: Rules>(path: &Path) -> Result<Recording<G>> {
    running_copy::parse(&read_bounded(File::open(path))?)
}
