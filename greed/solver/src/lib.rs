//! Searches a greed board for the line that eats the most. `docs/solver.md` explains the method.
//!
//! It is a crate of its own so that it can be optimised for speed, where the games are for size.

#![forbid(unsafe_code)]

mod beam;
mod budget;
mod layout;
mod room;
mod worth;

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use beam::{Beam, Found};
use budget::Budget;
use layout::Layout;
use worth::Worth;

/// The most memory that the searches take between them, in bytes.
pub const MEMORY_LIMIT: usize = 1 << 30;
/// A fixed effort is always shared out alike, so that the number of cores makes no difference.
const SEARCHES_FOR_FIXED_EFFORT: usize = 4;
/// How much of the best line each round keeps, and what share of the remaining budget it gets.
const ROUNDS: [(f64, f64); 4] = [(0.0, 0.55), (0.35, 0.55), (0.6, 0.65), (0.8, 1.0)];

/// The eight directions as `(dx, dy)`, with y downward. A line is a list of places in this.
pub const STEPS: [(isize, isize); 8] = [
    (-1, -1),
    (0, -1),
    (1, -1),
    (-1, 0),
    (1, 0),
    (-1, 1),
    (0, 1),
    (1, 1),
];

pub struct Puzzle {
    pub width: usize,
    /// Row by row, with 0 where eaten.
    pub digits: Vec<u8>,
    /// The player's place among the digits.
    pub player: usize,
}

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Limit {
    Time(Duration),
    /// So many positions, which gives the same line every time.
    Effort(u64),
}

/// Shared with the searches while they run.
#[derive(Debug, Default)]
pub struct Progress {
    best: AtomicUsize,
    stopped: AtomicBool,
}

impl Progress {
    /// The most cells that a line has eaten so far.
    pub fn best(&self) -> usize {
        self.best.load(Relaxed)
    }

    /// Has [`solve`] return at once, with the best so far.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solution {
    /// With the last run, unless the search was cut short while moves were left.
    pub line: Vec<u8>,
    pub eaten: usize,
    /// Whether everything was searched.
    pub is_optimal: bool,
}

pub fn solve(puzzle: &Puzzle, limit: Limit, progress: &Progress) -> Solution {
    let layout = Layout::new(puzzle);
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let wanted = if let Limit::Time(_) = limit {
        cores
    } else {
        SEARCHES_FOR_FIXED_EFFORT
    };
    let searches = wanted
        .min(MEMORY_LIMIT / 2 / Beam::bytes_for(&layout, 1))
        .max(1);
    let (mut budget, worth) = (Budget::new(limit, searches), Worth::new(&layout));
    // Half is left for the tables, and for lists as they grow.
    let widest = Beam::widest(&layout, MEMORY_LIMIT / 2 / searches);

    let mut best = Solution::default();
    for (round, &(kept, share)) in (0..).zip(ROUNDS.iter().cycle()) {
        let prefix = &best.line[..(best.line.len() as f64 * kept) as usize];
        let search = |lane: usize| {
            let beam = Beam::new(&layout, &worth, widest, (round * searches + lane) as u64);
            beam.search(prefix, budget.part(share), progress)
        };
        let found: Vec<Found> = std::thread::scope(|scope| {
            let threads: Vec<_> = (1..searches)
                .map(|lane| scope.spawn(move || search(lane)))
                .collect();
            let first = search(0);
            [first]
                .into_iter()
                .chain(threads.into_iter().filter_map(|thread| thread.join().ok()))
                .collect()
        });
        let is_exhausted = prefix.is_empty() && found.iter().any(|found| found.left_nothing_out);
        budget.spend(found.iter().map(|found| found.positions).max().unwrap_or(0));
        for Found { line, eaten, .. } in found {
            if (eaten, line.len()) > (best.eaten, best.line.len()) {
                (best.line, best.eaten) = (line, eaten);
            }
        }
        best.is_optimal = is_exhausted || best.eaten == layout.edible;
        if best.is_optimal || budget.left(0) <= 0.0 || progress.stopped.load(Relaxed) {
            break;
        }
    }
    best
}
