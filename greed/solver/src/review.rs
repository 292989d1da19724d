//! Finds the moves of a game that lost the most.
//!
//! A search gives only a lower bound, so a drop from one position to the next may just be a search
//! that failed. Each result is therefore carried back to all earlier positions, and the effort goes
//! to the positions next to the largest drops, until those drops stand or vanish.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, PoisonError};

use crate::budget::Budget;
use crate::evaluation::Evaluation;
use crate::grid::{Direction, Grid, Line, Step};
use crate::search::{Problem, Search};
use crate::threads::{self, Resources};
use crate::{Limit, Progress, Puzzle};

/// A position's first search looks at this many positions for each uneaten cell.
const FIRST_EFFORT: f64 = 12.0;
/// Each later search of a position gets this many times the effort of the one before.
const EFFORT_GROWTH: f64 = 2.0;
/// A position's share of the effort is the drop next to it, raised to this power.
const FOCUS: f64 = 1.3;
/// The position before a drop counts for this much of it. It decides how large the loss is, while
/// the position after it decides whether there is one.
const BEFORE_DROP: f64 = 0.6;
/// It counts for no more than this share of the board, since a huge loss need not be known exactly.
const MOST_BEFORE_DROP: f64 = 0.08;
/// The start, and any other position, count as if they were next to a drop of these shares of the board.
const START_DROP: f64 = 0.04;
const LEAST_DROP: f64 = 0.002;
/// A line is worth adapting to positions up to this many moves after its own.
const SIMILAR_MOVES: usize = 10;
/// A search can fall short by about this share of the cells that it eats, above all before a narrow
/// gap. Smaller drops often shrink or vanish in a longer review.
const NOISE: f64 = 0.12;
/// Even a proven loss is not worth reporting if it is below this share of the board.
const NEGLIGIBLE: f64 = 0.005;
/// A drop counts only when the position after it has been searched this many times.
const SEARCHES_TO_CONFIRM: u8 = 2;

/// What [`review`] found. Totals count the cells eaten since the puzzle's start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// The best total found from the start, and from the position after each move. It never rises.
    pub possible: Vec<usize>,
    /// The moves that lost more than the search's noise, the largest loss first.
    pub mistakes: Vec<Mistake>,
    /// Whether the search ended before it could check the start, and the largest drop in `possible`.
    pub is_rough: bool,
}

/// A move after which less was possible than before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// How many moves were made before it.
    pub moves_before: usize,
    /// The best total that was found before it.
    pub before: usize,
    /// The best total that was found after it.
    pub after: usize,
    /// Whether `after` comes from an exhaustive search.
    pub is_proven: bool,
    /// Played instead of this move and all after it, these moves give the total `before`.
    pub line: Vec<u8>,
}

/// Estimates the best total that was still possible at each position of a game.
///
/// `moves` are indices into [`STEPS`](common::direction::STEPS). They must be legal, except that the last one
/// may be the run that ends the game.
pub fn review(puzzle: &Puzzle, moves: &[u8], limit: Limit, progress: &Progress) -> Review {
    let is_solved = AtomicBool::new(false);
    let mut budget = Budget::new(limit, progress, &is_solved);
    let grid = Grid::new(puzzle);
    let evaluation = Evaluation::new(&grid, &mut budget);
    let findings = Mutex::new(Findings::new(&grid, moves));
    let lock = || findings.lock().unwrap_or_else(PoisonError::into_inner);
    // Each search depends on the results before it, so only a single thread is repeatable.
    let resources = Resources::for_threads(match limit {
        Limit::Time(_) => threads::cores(),
        Limit::Effort(_) => 1,
    });
    resources.run(|number| {
        let (budget, memory) = (budget.clone(), resources.memory_each);
        let mut search = Search::new(&grid, &evaluation, budget, memory, number as u64);
        while !search.budget.is_over() {
            let Some(job) = lock().next_job() else { break };
            let start = grid.after(&grid.start, &job.played);
            let effort = job.effort * (start.open_cells() + 1) as f64;
            let mut problem = Problem::new(&grid, start, job.known);
            search.improve(&mut problem, &job.similar, effort);
            lock().record(job.played.len(), problem, !search.budget.is_over());
        }
    });
    lock().to_review()
}

/// A search to be made.
struct Job {
    /// The moves that lead to the position.
    played: Vec<Direction>,
    /// The best moves that are known from there.
    known: Vec<Direction>,
    /// A better line that left the game a little earlier, or nothing.
    similar: Vec<Step>,
    /// How many positions to look at for each uneaten cell.
    effort: f64,
}

/// What is known about one position of the game.
#[derive(Clone, Copy, Default)]
struct Estimate {
    /// How many cells had been eaten.
    eaten: usize,
    possible: usize,
    is_proven: bool,
    searches_started: u8,
    searches_finished: u8,
}

/// What is known about the whole game. Positions are numbered by the moves made before them.
struct Findings<'a> {
    grid: &'a Grid,
    /// The game's moves, without its last run.
    played: Vec<Direction>,
    estimates: Vec<Estimate>,
    /// The best lines, each under the position where it leaves the game. The best line from any
    /// position follows the game up to the next of these.
    lines: BTreeMap<usize, Line>,
}

impl<'a> Findings<'a> {
    fn new(grid: &'a Grid, moves: &[u8]) -> Self {
        let mut position = grid.start.clone();
        let (mut played, mut estimates) = (Vec::new(), vec![Estimate::default()]);
        for direction in moves.iter().map(|&direction| grid.convert(direction)) {
            if !grid.is_legal(&position, direction) {
                let run = grid.run_length(&position.open, position.player, direction);
                estimates.push(Estimate {
                    eaten: position.eaten + run,
                    possible: position.eaten + run,
                    is_proven: true,
                    ..Estimate::default()
                });
                break;
            }
            grid.play(&mut position, &[direction]);
            played.push(direction);
            estimates.push(Estimate {
                eaten: position.eaten,
                ..Estimate::default()
            });
        }
        let (last, line) = (played.len(), grid.finish(&position, Vec::new()));
        let mut findings = Self {
            grid,
            played,
            estimates,
            lines: BTreeMap::new(),
        };
        findings.add_line(last, line);
        findings
    }

    /// Chooses the most useful search. Returns `None` when every position is proven.
    fn next_job(&mut self) -> Option<Job> {
        let position = self.most_urgent()?;
        let estimate = &mut self.estimates[position];
        let effort = FIRST_EFFORT * EFFORT_GROWTH.powi(estimate.searches_started.into());
        estimate.searches_started = estimate.searches_started.saturating_add(1);
        let (&branch, line) = self.lines.range(position..).next()?;
        Some(Job {
            played: self.played[..position].to_vec(),
            known: [&self.played[position..branch], &line.moves].concat(),
            similar: self.similar_line(position),
            effort,
        })
    }

    /// Much of a line from just before a position is often still playable. Reusing it keeps one
    /// lucky search from making the next move look bad.
    fn similar_line(&self, position: usize) -> Vec<Step> {
        let nearby = position.saturating_sub(SIMILAR_MOVES)..position;
        let Some((&branch, line)) = self.lines.range(nearby).next_back() else {
            return Vec::new();
        };
        let start = self.grid.after(&self.grid.start, &self.played[..branch]);
        self.grid.steps(start.player, &line.moves)
    }

    fn most_urgent(&self) -> Option<usize> {
        let is_untouched =
            |estimate: &Estimate| estimate.searches_started == 0 && !estimate.is_proven;
        // The two ends come first, since everything else lies between them.
        for end in [self.played.len(), 0] {
            if is_untouched(&self.estimates[end]) {
                return Some(end);
            }
        }
        let (position, _) = (0..=self.played.len())
            .filter(|&position| !self.estimates[position].is_proven)
            .map(|position| (position, self.urgency(position)))
            .max_by(|one, other| one.1.total_cmp(&other.1))?;
        // A drop before positions that were never searched could be anywhere among them: bisect.
        let untouched = self.estimates[position..=self.played.len()]
            .iter()
            .take_while(|estimate| is_untouched(estimate))
            .count();
        Some(position + untouched / 2)
    }

    /// The drop next to a position, relative to the effort that its next search would take.
    fn urgency(&self, position: usize) -> f64 {
        let cells = self.cells();
        let drop_into = match position.checked_sub(1) {
            Some(before) => self.drop(before) as f64,
            None => START_DROP * cells,
        };
        let drop_out = (BEFORE_DROP * self.drop(position) as f64).min(MOST_BEFORE_DROP * cells);
        let drop = drop_into.max(drop_out).max(LEAST_DROP * cells);
        let searches = self.estimates[position].searches_started;
        drop.powf(FOCUS) / EFFORT_GROWTH.powi(searches.into())
    }

    fn cells(&self) -> f64 {
        (self.grid.width * self.grid.height) as f64
    }

    /// How much less is possible after the move from `position` than before it.
    fn drop(&self, position: usize) -> usize {
        let after = self.estimates.get(position + 1);
        after.map_or(0, |after| {
            self.estimates[position].possible - after.possible
        })
    }

    fn record(&mut self, position: usize, problem: Problem, is_finished: bool) {
        let estimate = &mut self.estimates[position];
        estimate.searches_finished = estimate
            .searches_finished
            .saturating_add(is_finished.into());
        estimate.is_proven |= problem.is_optimal;
        self.add_line(position, problem.best);
        // A position cannot offer more than a proven one before it.
        for next in 1..self.estimates.len() {
            if self.estimates[next - 1].is_proven && self.drop(next - 1) == 0 {
                self.estimates[next].is_proven = true;
            }
        }
    }

    /// Credits a line from `position` to every position of the game that it passes or could start at.
    fn add_line(&mut self, position: usize, mut line: Line) {
        let pairs = line.moves.iter().zip(&self.played[position..]);
        let shared = pairs.take_while(|(ours, played)| ours == played).count();
        line.moves.drain(..shared);
        let branch = position + shared;
        let known = self.lines.range(branch..).next();
        if known.is_some_and(|(_, known)| known.eaten >= line.eaten) {
            return;
        }
        for estimate in &mut self.estimates[..=branch] {
            estimate.possible = estimate.possible.max(line.eaten);
        }
        self.lines
            .retain(|&other, known| other > branch || known.eaten > line.eaten);
        self.lines.insert(branch, line);
    }

    fn is_confirmed(&self, position: usize) -> bool {
        let estimate = self.estimates[position];
        estimate.is_proven || estimate.searches_finished >= SEARCHES_TO_CONFIRM
    }

    /// Whether the drop after `position` is too large to be noise, and large enough to matter.
    fn is_significant(&self, position: usize) -> bool {
        let (before, after) = (self.estimates[position], self.estimates[position + 1]);
        let mut least = NEGLIGIBLE * self.cells();
        if !after.is_proven {
            least += NOISE * (after.possible - before.eaten) as f64;
        }
        self.drop(position) as f64 > least
    }

    fn to_review(&self) -> Review {
        let mut drops: Vec<usize> = (self.lines.keys().copied())
            .filter(|&position| self.drop(position) > 0 && self.is_significant(position))
            .collect();
        drops.sort_by_key(|&position| Reverse(self.drop(position)));
        let after_worst = drops.first().map_or(0, |&worst| worst + 1);
        let is_rough = !self.is_confirmed(0) || !self.is_confirmed(after_worst);
        drops.retain(|&position| self.is_confirmed(position + 1));
        let mistake = |position| Mistake {
            moves_before: position,
            before: self.estimates[position].possible,
            after: self.estimates[position + 1].possible,
            is_proven: self.estimates[position + 1].is_proven,
            line: self.grid.export(&self.lines[&position]),
        };
        Review {
            possible: (self.estimates.iter())
                .map(|estimate| estimate.possible)
                .collect(),
            mistakes: drops.into_iter().map(mistake).collect(),
            is_rough,
        }
    }
}
