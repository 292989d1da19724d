//! What `watch` needs from a game that can review itself.

use common::error::Result;

/// What a review shows on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The player's moves ate it.
    Played,
    /// The better move would have eaten it.
    Better,
    /// The player's moves cut it off.
    CutOff,
}

impl Mark {
    /// The character that stands for the mark, so that it needs no colour.
    pub fn symbol(self) -> char {
        match self {
            Self::Played => 'x',
            Self::Better => 'o',
            Self::CutOff => '#',
        }
    }
}

/// A mistake or a costly stretch of moves, as `watch` shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lesson {
    /// The step just before it.
    pub step: u64,
    /// What it lost, such as `Move 131 lost 588`.
    pub loss: String,
    /// What the marks mean.
    pub legend: String,
    /// The row, the column and the mark of each marked cell.
    pub marks: Vec<(usize, usize, Mark)>,
    /// The moves of a better line from `step` to the end of the game.
    pub line: String,
}

/// The result of a review.
pub struct ReviewResult {
    /// The best score that is known from each step.
    pub best_known: Vec<i64>,
    /// The worst comes first.
    pub lessons: Vec<Lesson>,
    /// What to say if there are no lessons.
    pub no_lessons_message: &'static str,
}

/// How far a review has got.
pub enum ReviewProgress {
    /// It has done this many percent of the most work that it may do.
    Running(usize),
    /// It has ended.
    Finished(Result<ReviewResult>),
}

/// Reviews one game in the background.
pub trait Reviewer {
    /// Whether the user has asked for the review on the command line, so that it needs no key.
    fn is_wanted_at_once(&self) -> bool;

    /// Starts the review unless it is running, and returns without waiting for it.
    fn poll(&mut self) -> ReviewProgress;
}
