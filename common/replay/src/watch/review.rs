//! What `watch` needs from a game that can review itself, and the state of that review.

use common::error::Result;

use crate::rules::Replayable;

/// A move or a stretch of moves that lost much, as `watch` shows it.
pub struct Mistake<G: Replayable> {
    /// The step just before it.
    pub step: u64,
    /// What it lost, such as `Move 131 lost 588`.
    pub summary: String,
    /// What it led to, such as `leaves 12 cells in reach`.
    pub consequence: String,
    /// What the game's screen draws to show it.
    pub marks: G::Marks,
    /// The moves of a better line from `step` to the end of the game.
    pub line: String,
}

/// The result of a review.
pub struct ReviewResult<G: Replayable> {
    /// The best score that is known from each step.
    pub best_known: Vec<i64>,
    /// The one with the largest estimated loss comes first.
    pub mistakes: Vec<Mistake<G>>,
    /// What to say if there are no mistakes.
    pub no_mistakes_message: &'static str,
}

/// How far a review has got.
pub enum ReviewProgress<G: Replayable> {
    /// It has done this many percent of the most work that it may do.
    Running(usize),
    /// It has ended.
    Finished(Result<ReviewResult<G>>),
}

/// Reviews one game in the background.
pub trait Reviewer<G: Replayable> {
    /// Whether the user has asked for the review on the command line, so that it needs no key.
    fn is_wanted_at_once(&self) -> bool;

    /// Starts the review unless it is running, and returns without waiting for it.
    fn poll(&mut self) -> ReviewProgress<G>;
}

/// Where to go: to a death in a real-time game, and otherwise to a mistake.
#[derive(Clone, Copy)]
pub enum Jump {
    /// To the first one at this step or later.
    From(u64),
    /// To the last one before this step.
    Before(u64),
    Worst,
}

/// The review of the game that is being watched.
pub enum Review<G: Replayable> {
    /// The game has no review.
    Unavailable,
    /// It has no result yet. The second field is `None` until it is started.
    Pending(Box<dyn Reviewer<G>>, Option<Running>),
    Done(ReviewResult<G>),
}

/// The state of a review that is running.
#[derive(Clone, Copy)]
pub struct Running {
    pub percent: usize,
    /// The jump to make when it ends, unless the watcher has moved on by then.
    pub jump: Option<Jump>,
}

impl<G: Replayable> Review<G> {
    pub fn result(&self) -> Option<&ReviewResult<G>> {
        match self {
            Self::Done(result) => Some(result),
            _ => None,
        }
    }

    /// `Some` while it runs.
    pub fn percent(&self) -> Option<usize> {
        match self {
            Self::Pending(_, Some(run)) => Some(run.percent),
            _ => None,
        }
    }

    pub fn cancel_jump(&mut self) {
        if let Self::Pending(_, Some(run)) = self {
            run.jump = None;
        }
    }
}
