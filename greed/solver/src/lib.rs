//! Searches a greed board for the line that eats the most ([`solve`]), and a game for the moves that
//! lost the most ([`review()`]). `docs/solver.md` outlines the method.
//!
//! It is a crate of its own so that it can be optimised for speed, while the games are optimised for size.

#![forbid(unsafe_code)]

mod beam;
mod bias;
mod budget;
mod evaluation;
mod grid;
mod random;
mod reach;
mod review;
mod search;
mod threads;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use budget::{Budget, Meter};
use common::error::Result;
use evaluation::Evaluation;
use grid::{Grid, Line};
pub use review::{Mistake, Review, default_review_limit, review};
use search::{Problem, Search};
use threads::Resources;

/// The most memory that the searches use together, in bytes.
const MEMORY_LIMIT: usize = 1 << 30;
/// A fixed effort is always split among this many searches, so the number of cores makes no difference.
const SEARCHES_FOR_FIXED_EFFORT: usize = 4;

/// A position to search from.
pub struct Puzzle {
    /// The number of cells in a row.
    pub width: usize,
    /// The digits row by row, with 0 for an eaten cell.
    pub digits: Vec<u8>,
    /// The index of the player's cell in `digits`.
    pub player: usize,
}

/// When a search ends, unless it has tried everything before then.
#[derive(Clone, Copy, Debug)]
pub enum Limit {
    /// After this long. Time for which the process is stopped does not count.
    Time(Duration),
    /// After this many positions, which gives the same result every time.
    Effort(u64),
    /// As [`Limit::Effort`], but a review also ends once a proven mistake is far ahead of the rest.
    UntilSettled(u64),
}

impl Limit {
    /// The most positions that may be searched, which is infinite for a time.
    fn positions(self) -> f64 {
        match self {
            Self::Time(_) => f64::INFINITY,
            Self::Effort(positions) | Self::UntilSettled(positions) => positions as f64,
        }
    }
}

/// Lets another thread follow a search, and stop it.
#[derive(Debug, Default)]
pub struct Progress {
    best: AtomicUsize,
    percent_done: AtomicUsize,
    stopped: Arc<AtomicBool>,
}

impl Progress {
    /// The most cells that a line has eaten so far.
    pub fn best(&self) -> usize {
        self.best.load(Relaxed)
    }

    /// How much of the [`Limit`] has been used, from 0 to 100.
    pub fn percent_done(&self) -> usize {
        self.percent_done.load(Relaxed)
    }

    /// Whether the search has been asked to stop.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// Setting this flag, as a signal handler may, makes the search return at once with its best result.
    pub fn stop_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.stopped)
    }

    fn note_line(&self, line: &Line) {
        self.best.fetch_max(line.eaten, Relaxed);
    }
}

/// The best line that [`solve`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solution {
    /// The moves as indices into [`STEPS`](common::direction::STEPS), up to and including the run that ends the game.
    pub line: Vec<u8>,
    /// How many cells the line eats.
    pub eaten: usize,
    /// Whether no line eats more.
    pub is_optimal: bool,
}

/// Searches for the line that eats the most, on every core. Fails if there is too little memory.
pub fn solve(puzzle: &Puzzle, limit: Limit, progress: &Progress) -> Result<Solution> {
    threads::check_memory(puzzle, 0)?;
    let is_timed = matches!(limit, Limit::Time(_));
    let searches = if is_timed {
        threads::cores()
    } else {
        SEARCHES_FOR_FIXED_EFFORT
    };
    let (meter, grid) = (Meter::new(limit, progress), Grid::new(puzzle));
    let evaluation = Evaluation::new(&grid, &meter);
    let resources = Resources::for_searches(searches);
    let results = resources.run(searches, |number| {
        let budget = Budget::new(&meter, limit.positions() / searches as f64);
        let memory = resources.memory_each;
        let mut search = Search::new(&grid, &evaluation, budget, memory, number as u64);
        let mut problem = Problem::new(&grid, grid.start.clone(), Vec::new());
        search.improve(&mut problem, &[], f64::INFINITY);
        // With a fixed effort, the result must not depend on which search finishes first.
        (meter.should_stop).fetch_or(problem.is_optimal && is_timed, Relaxed);
        problem
    });
    let merit = |problem: &&Problem| (problem.best.eaten, problem.is_optimal);
    let winner = results.iter().max_by_key(merit);
    Ok(winner.map_or_else(Solution::default, |winner| Solution {
        line: grid.export(&winner.best),
        eaten: winner.best.eaten,
        is_optimal: winner.is_optimal,
    }))
}
