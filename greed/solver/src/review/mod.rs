//! Finds the moves of a game that lost the most.
//!
//! A search gives only a lower bound, so a loss from one position to the next may just be a search
//! that failed. Each result is therefore carried back to all earlier positions, and the effort goes
//! to the positions next to the largest losses, until those losses stand or vanish.
//!
//! The searches run in batches. A batch is chosen from the results of the batches before it, and its
//! own results are recorded in a fixed order, so neither the number of cores nor their timing matters.
//! For the same reason, work is counted in positions, sorts are stable, and logarithms and powers come
//! from the `libm` crate instead of the system.

mod findings;
mod mistakes;
mod noise;
mod schedule;

use common::error::Result;

use crate::budget::{Budget, Meter};
use crate::evaluation::Evaluation;
use crate::grid::Grid;
use crate::search::{MOVES_PER_POSITION, Search};
use crate::threads::{self, Resources};
use crate::{Limit, Progress, Puzzle};
use findings::{Estimate, Findings};
pub use mistakes::Mistake;
use schedule::{Job, Schedule};

/// How many searches a batch has, which is also how many cores a repeatable review can use.
const BATCH: usize = 8;
/// The most positions that a review searches by default, on a board of up to this many cells.
const DEFAULT_EFFORT: f64 = 13e6;
const STANDARD_CELLS: usize = 79 * 22;
/// A position takes longer on a larger board, and about twice as long with this many more cells.
const CELLS_TO_HALVE_SPEED: f64 = 200_000.0;
/// A review spends at least this share of its effort before it may end early, so that the estimates
/// for the other moves are good enough to chart.
const LEAST_SHARE: f64 = 0.25;
/// A mistake that the searches have not located yet shows as smaller losses over up to this many moves.
const BLUR_MOVES: usize = 20;

/// What [`review`] found. Totals count the cells eaten since the puzzle's start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// The best total found from the start, and from the position after each move. It never rises.
    pub possible: Vec<usize>,
    /// At most five, the largest loss first. No two share a move.
    pub mistakes: Vec<Mistake>,
    /// Whether the first mistake is a single move that explains the game. There are then no stretches.
    pub is_one_move_to_blame: bool,
    /// Whether the first mistake lost more than the others by more than the search's noise.
    pub is_worst_clear: bool,
    /// Whether the search ended before it could check the start, and the largest loss in `possible`.
    pub is_rough: bool,
    /// How many positions were searched.
    pub effort: u64,
}

/// The limit of a review when the user has chosen none. It takes a few seconds on any board.
pub fn default_review_limit(puzzle: &Puzzle) -> Limit {
    let extra_cells = puzzle.digits.len().saturating_sub(STANDARD_CELLS) as f64;
    let slowdown = 1.0 + (extra_cells / CELLS_TO_HALVE_SPEED).sqrt();
    Limit::UntilSettled((DEFAULT_EFFORT / slowdown) as u64)
}

/// Estimates the best total that was still possible at each position of a game. Fails if there is
/// too little memory.
///
/// `moves` are indices into [`STEPS`](common::direction::STEPS). They must be legal, except that the last one
/// may be the run that ends the game.
pub fn review(puzzle: &Puzzle, moves: &[u8], limit: Limit, progress: &Progress) -> Result<Review> {
    threads::check_memory(puzzle, moves.len())?;
    let (meter, grid) = (Meter::new(limit, progress), Grid::new(puzzle));
    let evaluation = Evaluation::new(&grid, &meter);
    let mut findings = Findings::new(&grid, moves);
    let mut schedule = Schedule::new(&findings, limit.positions());
    let batch_size = match limit {
        Limit::Time(_) => threads::cores().max(BATCH),
        _ => BATCH,
    };
    let resources = Resources::for_searches(batch_size);
    let mut spent = 0;
    while !meter.is_over() && (spent as f64) < limit.positions() {
        let may_settle =
            matches!(limit, Limit::UntilSettled(most) if spent as f64 >= LEAST_SHARE * most as f64);
        if may_settle && is_settled(&findings) {
            break;
        }
        let jobs = schedule.next_batch(&findings, batch_size, spent as f64);
        if jobs.is_empty() {
            break;
        }
        let results = resources.run(jobs.len(), |index| {
            let Job {
                position,
                effort,
                cutoff,
            } = jobs[index];
            let budget = Budget::new(&meter, cutoff);
            let seed = spent + index as u64;
            let mut search = Search::new(&grid, &evaluation, budget, resources.memory_each, seed);
            let mut problem = findings.problem(position);
            search.improve(&mut problem, &findings.similar_line(position), effort);
            (problem, search.budget)
        });
        for (job, (problem, budget)) in jobs.iter().zip(results) {
            findings.record(job.position, problem, !budget.is_over());
            // Choosing a job and recording its result both go through the whole game.
            spent += budget.spent + 1 + findings.played.len() as u64 / MOVES_PER_POSITION as u64;
        }
    }
    Ok(conclude(&findings, spent))
}

/// Whether the worst mistake is proven, so that more work can only make its loss larger, and no run of other
/// moves has lost enough to hide a larger one.
fn is_settled(findings: &Findings) -> bool {
    let Some(&worst) = mistakes::significant_losses(findings).first() else {
        return false;
    };
    let (before, after) = findings.estimates.split_at(worst + 1);
    let is_smaller = |run: &[Estimate]| {
        run[0].possible - run[run.len() - 1].possible < findings.loss_after(worst)
    };
    after[0].is_proven
        && is_smaller(after)
        && before
            .windows(before.len().min(BLUR_MOVES + 1))
            .all(is_smaller)
}

fn conclude(findings: &Findings, effort: u64) -> Review {
    let mut losses = mistakes::significant_losses(findings);
    let after_worst = losses.first().map_or(0, |&worst| worst + 1);
    let is_rough = !findings.is_confirmed(0) || !findings.is_confirmed(after_worst);
    losses.retain(|&position| findings.is_confirmed(position + 1));
    let is_one_move_to_blame =
        (losses.first()).is_some_and(|&worst| mistakes::is_to_blame(findings, worst));
    let mistakes = mistakes::choose(findings, &losses, !is_one_move_to_blame);
    Review {
        possible: (findings.estimates.iter())
            .map(|estimate| estimate.possible)
            .collect(),
        is_worst_clear: noise::is_first_clearly_worst(&mistakes),
        mistakes,
        is_one_move_to_blame,
        is_rough,
        effort,
    }
}
