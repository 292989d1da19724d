//! A game as a few lines of text, written here and parsed in `parse`. `docs/recordings.md` gives
//! the format.

mod id;
mod moves;
pub mod parse;
mod preamble;
mod words;

use std::fmt;

use common::origin::Origin;
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

pub use id::Id;
pub(crate) use id::Position;

use crate::ending::Ending;
use crate::rules::{Rules, Setup};

/// The largest size of a recording, in bytes.
pub const LARGEST: usize = 8 << 20;
const VERSION: u64 = 1;
const LINE_WIDTH: usize = 64;
// These lines are comments so that every reader of version 1 accepts them. A `_` stands for a value.
const FROM_COMMENT: &str = "from recording _";
const PRACTICE_COMMENT: &str = "practice";
const WATCH_FROM_COMMENT: &str = "watch from move _";

/// A move that is repeated `count` times.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub letter: char,
    pub count: u32,
    /// The line of the file that it was read from, for error messages.
    pub line: u32,
}

/// All that is needed to play a game again. Its `Display` form is the text of the file.
#[derive(Clone)]
pub struct Recording<G: Rules> {
    /// When the game ended, in seconds since 1970.
    pub played: Option<i64>,
    /// Where the game came from.
    pub origin: Origin,
    /// Whether the game is a retry, whose score enters no table.
    pub(crate) is_practice: bool,
    /// The recording that this one was resumed or retried from, if it says so.
    pub(crate) from: Option<Id>,
    /// The seed of its random numbers.
    pub seed: u32,
    /// Its settings.
    pub setup: G::Setup,
    /// The score and the ending are claims, which playing the moves may disprove.
    pub score: Option<i64>,
    pub(crate) ending: Option<Ending>,
    /// The lines that those claims were read from, for error messages.
    pub(crate) ending_line: u32,
    pub(crate) score_line: u32,
    /// The step at which `watch` starts, paused.
    pub watch_from: Option<u64>,
    pub(crate) runs: Vec<Run>,
}

impl<G: Rules> Recording<G> {
    /// A recording with no moves and no claims.
    pub(crate) fn new(setup: G::Setup, seed: u32, origin: Origin) -> Self {
        Self {
            played: None,
            origin,
            is_practice: false,
            from: None,
            seed,
            setup,
            ending: None,
            score: None,
            ending_line: 0,
            score_line: 0,
            watch_from: None,
            runs: Vec::new(),
        }
    }

    /// Adds `count` equal moves at the end.
    pub(crate) fn push(&mut self, letter: char, count: u32) {
        match self.runs.last_mut() {
            Some(run) if run.letter == letter => run.count = run.count.saturating_add(count),
            _ => self.runs.push(Run {
                letter,
                count,
                line: 0,
            }),
        }
    }

    /// The letter of each move.
    pub fn moves(&self) -> impl Iterator<Item = char> {
        let letters = |run: &Run| std::iter::repeat_n(run.letter, run.count as usize);
        self.runs.iter().flat_map(letters)
    }

    /// Whether it may be resumed, as far as its claims tell. The solver's lines can only be retried.
    pub(crate) fn seems_unfinished(&self) -> bool {
        self.origin != Origin::Solved && self.ending.is_none_or(Ending::is_unfinished)
    }

    /// Roughly how many bytes the file will have. It is called on every move, so it only counts the runs.
    pub(crate) fn size_estimate(&self) -> usize {
        const HEADER: usize = 512;
        const RUN: usize = 5;
        HEADER + RUN * self.runs.len()
    }

    pub(crate) fn move_count(&self) -> u64 {
        self.runs.iter().map(|run| u64::from(run.count)).sum()
    }
}

impl<G: Rules> fmt::Display for Recording<G> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "recording {} {VERSION}", G::NAME)?;
        if let Some(played) = self.played.and_then(utc) {
            writeln!(f, "played {played}")?;
        }
        writeln!(f, "origin {}\nseed {}", self.origin.word(), self.seed)?;
        for (name, value) in G::Setup::NAMES.iter().zip(self.setup.values()) {
            writeln!(f, "{name} {value}")?;
        }
        if let Some(ending) = self.ending {
            writeln!(f, "ending {}", ending.word())?;
        }
        if let Some(score) = self.score {
            writeln!(f, "score {score}")?;
        }
        let mut line = String::new();
        for (index, &Run { letter, count, .. }) in self.runs.iter().enumerate() {
            match (G::COUNTS_RUNS, count) {
                (true, 1) => line.extend([letter, ' ']),
                (true, _) => line += &format!("{count}{letter} "),
                (false, _) => line.extend(std::iter::repeat_n(letter, count as usize)),
            }
            if line.len() >= LINE_WIDTH || index + 1 == self.runs.len() {
                writeln!(f, "moves {}", std::mem::take(&mut line).trim_end())?;
            }
        }
        let comments = [
            self.from
                .map(|id| FROM_COMMENT.replace('_', &id.to_string())),
            self.is_practice.then(|| PRACTICE_COMMENT.to_owned()),
            self.watch_from
                .map(|step| WATCH_FROM_COMMENT.replace('_', &step.to_string())),
        ];
        comments
            .iter()
            .flatten()
            .try_for_each(|comment| writeln!(f, "# {comment}"))
    }
}

/// Formats seconds since 1970 as `2026-01-31T23:59:59Z`, which means the same wherever a recording
/// is sent. Returns `None` beyond the year 9999.
pub(crate) fn utc(seconds: i64) -> Option<String> {
    OffsetDateTime::from_unix_timestamp(seconds)
        .ok()?
        .format(&Rfc3339)
        .ok()
}
