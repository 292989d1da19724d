//! How one thread spends its budget on one position.
//!
//! It first plays whole games with ever wider beams, so that there is a good line almost at once.
//! Then it improves the best of them, with detours and one section at a time.

mod detours;
mod sections;
mod ways;
mod whole_game;

use std::ops::Range;

use crate::beam::{Beam, BeamResult, Goal, Task};
use crate::bias::{Bias, Edge};
use crate::budget::Budget;
use crate::evaluation::Evaluation;
use crate::grid::{Direction, Grid, Line, Position, Step};
use crate::random::Random;

/// A share of the effort that is left, and how many tries it should pay for.
struct Share {
    of_effort: f64,
    tries: f64,
}

/// For adapting a similar line, if there is one.
const ADAPTING: Share = Share {
    of_effort: 0.2,
    tries: 16.0,
};
/// For whole games, whose tries count from when the beam has reached its full width.
const WHOLE_GAMES: Share = Share {
    of_effort: 0.5,
    tries: 3.5,
};
/// On a large board luck evens out, so one wide game is better than several narrow ones.
const STAGED_GAMES: Share = Share {
    of_effort: 0.5,
    tries: 1.0,
};
/// In the middle of a game, the route between the open areas matters more than the beam's width.
const MID_GAMES: Share = Share {
    of_effort: 0.3,
    tries: 8.0,
};
const DETOURS: Share = Share {
    of_effort: 0.45,
    tries: 10.0,
};
const SECTIONS: Share = Share {
    of_effort: 1.0,
    tries: 24.0,
};
/// Until this share of the board is eaten, nothing can be in the player's way.
const OPENING_SHARE: f64 = 0.02;
/// Replaying this many moves takes about as long as searching one position.
pub const MOVES_PER_POSITION: usize = 8;
/// The beam width of the first game, and the least for a section.
const NARROWEST: usize = 8;
/// Each later game's beam is at most this many times as wide as the one before.
const WIDTH_GROWTH: usize = 6;

/// A beam's positions hold a band of this many cells, or this many rows if that is more. A larger
/// board is played in stages, so that a position costs no more there.
const BAND_CELLS: usize = 6000;
const BAND_ROWS: usize = 24;

pub struct Search<'a> {
    grid: &'a Grid,
    evaluation: &'a Evaluation,
    pub budget: Budget<'a>,
    random: Random,
    /// How many rows a beam's positions hold.
    band_rows: usize,
    /// The greatest beam width that fits in memory.
    widest: usize,
}

/// The beam width at which searching through `cells` cells takes about `effort` positions.
fn width_for(effort: f64, cells: usize) -> usize {
    ((effort / (cells + 1) as f64) as usize).max(NARROWEST)
}

/// A position to search, and the best line that is known from it.
pub struct Problem {
    start: Position,
    pub best: Line,
    /// Whether no line is better.
    pub is_optimal: bool,
}

impl Problem {
    /// `known` are legal moves from `start`, which need not reach the end of the game.
    pub fn new(grid: &Grid, start: Position, known: Vec<Direction>) -> Self {
        Self {
            best: grid.finish(&start, known),
            start,
            is_optimal: false,
        }
    }
}

impl<'a> Search<'a> {
    /// `memory` is how many bytes its beams may use.
    pub fn new(
        grid: &'a Grid,
        evaluation: &'a Evaluation,
        budget: Budget<'a>,
        memory: usize,
        seed: u64,
    ) -> Self {
        let band_rows = (BAND_CELLS / grid.width).max(BAND_ROWS).min(grid.height);
        Self {
            grid,
            evaluation,
            budget,
            random: Random::new(seed),
            band_rows,
            widest: Beam::widest(grid, band_rows, memory),
        }
    }

    /// Searches about `effort` positions, or until the budget ends, for a better line. `similar` is a
    /// good line from a nearby position, or empty.
    pub fn improve(&mut self, problem: &mut Problem, similar: &[Step], effort: f64) {
        let end = self.budget.spent as f64 + effort;
        if !similar.is_empty() {
            self.repeat(problem, end, ADAPTING, |search, problem, effort| {
                search.adapt(&problem.start, similar, effort)
            });
        }
        if self.is_staged() {
            self.play_whole_games(problem, end, STAGED_GAMES);
        } else if self.is_mid_game(&problem.start) {
            self.play_whole_games(problem, end, MID_GAMES);
            self.repeat(problem, end, DETOURS, |search, problem, effort| {
                search.detour(&problem.start, &problem.best.moves, effort)
            });
        } else {
            self.play_whole_games(problem, end, WHOLE_GAMES);
        }
        self.repeat(problem, end, SECTIONS, |search, problem, effort| {
            search.replace_section(&problem.start, &problem.best.moves, effort)
        });
    }

    fn play_whole_games(&mut self, problem: &mut Problem, end: f64, games: Share) {
        let mut width = NARROWEST;
        let mut spent = 0.0;
        while !problem.is_optimal && !self.budget.is_over() {
            let before = self.budget.spent;
            let (moves, is_exhaustive) = self.play_whole_game(&problem.start, width);
            self.offer(problem, moves);
            problem.is_optimal |= is_exhaustive;

            let cost = (self.budget.spent - before) as f64;
            spent += cost;
            let share = (spent + self.left_until(end)) * games.of_effort;
            let affordable =
                ((share - spent).min(share / games.tries) / cost * width as f64) as usize;
            if affordable <= width / 2 {
                break;
            }
            width = affordable.min(width * WIDTH_GROWTH).min(self.widest);
        }
    }

    /// Offers the moves that `attempt` finds with the effort of one try, again and again, for a
    /// `share` of the effort that is left before `end`.
    fn repeat(
        &mut self,
        problem: &mut Problem,
        end: f64,
        share: Share,
        attempt: impl Fn(&mut Self, &Problem, f64) -> Option<Vec<Direction>>,
    ) {
        let effort = self.left_until(end) * share.of_effort;
        // Under a time limit, `effort` is only an estimate, so the last share runs until `end` instead.
        let end = if share.of_effort < 1.0 {
            self.budget.spent as f64 + effort
        } else {
            end
        };
        while !problem.is_optimal && !self.budget.is_over() && self.left_until(end) > 0.0 {
            // Even an attempt that gives up at once has replayed the line.
            self.budget
                .spend(1 + problem.best.moves.len() / MOVES_PER_POSITION);
            if let Some(moves) = attempt(self, problem, effort / share.tries) {
                self.offer(problem, moves);
            }
        }
    }

    /// Keeps `moves` unless they are worse. An equal line is a fresh start for later sections.
    fn offer(&self, problem: &mut Problem, moves: Vec<Direction>) {
        let line = self.grid.finish(&problem.start, moves);
        if line.eaten >= problem.best.eaten {
            self.budget.meter.progress.note_line(&line);
            problem.is_optimal |= line.eaten == problem.start.eaten + problem.start.open_cells();
            problem.best = line;
        }
    }

    /// How many positions can be searched before `end` have been in all, or the budget ends.
    fn left_until(&self, end: f64) -> f64 {
        (end - self.budget.spent as f64).min(self.budget.positions_left())
    }

    fn random_edge(&mut self) -> Edge {
        if self.random.one_in(2) {
            Edge::Top
        } else {
            Edge::Bottom
        }
    }

    /// Half of all sweeps save one side of the board for the way back.
    fn sweep_bias(&mut self, start: &Position, edge: Edge) -> Bias {
        let side = self.grid.nearer_side(start.player);
        Bias::sweep(self.grid, edge, self.random.one_in(2).then_some(side))
    }

    fn is_mid_game(&self, position: &Position) -> bool {
        let cells = self.grid.cell_count() as f64;
        (position.open_cells() as f64) < cells * (1.0 - OPENING_SHARE)
    }

    /// Whether the board is larger than a band.
    fn is_staged(&self) -> bool {
        self.band_rows < self.grid.height
    }

    /// The rows around the player, two thirds of them toward `ahead`.
    fn band(&self, position: &Position, ahead: Edge) -> Range<usize> {
        let above = match ahead {
            Edge::Top => self.band_rows * 2 / 3,
            Edge::Bottom => self.band_rows / 3,
        };
        let first = self.grid.row_of(position.player).saturating_sub(above);
        let first = first.min(self.grid.height - self.band_rows);
        first..first + self.band_rows
    }

    fn beam(
        &mut self,
        start: &Position,
        rows: Range<usize>,
        goal: Goal,
        bias: &Bias,
        width: usize,
    ) -> BeamResult {
        let task = Task {
            start,
            rows,
            goal,
            bias,
            width: width.min(self.widest),
            seed: self.random.next(),
        };
        Beam::new(self.grid, self.evaluation, task).search(&mut self.budget)
    }
}
