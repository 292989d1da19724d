//! How one thread spends its budget on one position.
//!
//! It first plays whole games with ever wider beams, so that there is a good line almost at once.
//! Then it improves the best of them, one section at a time.

mod sections;
mod whole_game;

use std::ops::Range;

use crate::beam::{Beam, BeamResult, Goal, Task};
use crate::bias::{Bias, Edge};
use crate::budget::Budget;
use crate::evaluation::Evaluation;
use crate::grid::{Direction, Grid, Line, Position, Step};
use crate::random::Random;

/// The share of the effort for adapting a similar line, if there is one, and how many tries it pays for.
const ADAPTING_SHARE: f64 = 0.3;
const ADAPTING_TRIES: f64 = 4.0;
/// The share of the remaining effort for whole games. The rest goes to sections.
const WHOLE_GAME_SHARE: f64 = 0.5;
/// How many whole games that share should pay for, once the beam has reached its full width.
const WHOLE_GAMES: f64 = 3.5;
/// The beam width of the first game, and the least for a section.
const NARROWEST: usize = 8;
/// Each later game's beam is at most this many times as wide as the one before.
const WIDTH_GROWTH: usize = 6;
/// How many sections the rest of the effort should pay for.
const SECTIONS: f64 = 24.0;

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
            let share = self.left_until(end) * ADAPTING_SHARE;
            self.repeat(
                problem,
                self.budget.spent as f64 + share,
                |search, problem| search.adapt(&problem.start, similar, share / ADAPTING_TRIES),
            );
        }
        self.play_whole_games(problem, end);
        let effort_of_each = self.left_until(end) / SECTIONS;
        self.repeat(problem, end, |search, problem| {
            search.replace_section(&problem.start, &problem.best.moves, effort_of_each)
        });
    }

    fn play_whole_games(&mut self, problem: &mut Problem, end: f64) {
        // On a large board luck evens out, so one wide game is better than several narrow ones.
        let games = if self.is_staged() { 1.0 } else { WHOLE_GAMES };
        let mut width = NARROWEST;
        let mut spent = 0.0;
        while !problem.is_optimal && !self.budget.is_over() {
            let before = self.budget.spent;
            let (moves, is_exhaustive) = self.play_whole_game(&problem.start, width);
            self.offer(problem, moves);
            problem.is_optimal |= is_exhaustive;

            let cost = (self.budget.spent - before) as f64;
            spent += cost;
            let share = (spent + self.left_until(end)) * WHOLE_GAME_SHARE;
            let affordable = ((share - spent).min(share / games) / cost * width as f64) as usize;
            if affordable <= width / 2 {
                break;
            }
            width = affordable.min(width * WIDTH_GROWTH).min(self.widest);
        }
    }

    /// Offers the moves that `attempt` finds, again and again, until `end` positions have been searched.
    fn repeat(
        &mut self,
        problem: &mut Problem,
        end: f64,
        attempt: impl Fn(&mut Self, &Problem) -> Option<Vec<Direction>>,
    ) {
        while !problem.is_optimal && !self.budget.is_over() && self.left_until(end) > 0.0 {
            // Even an attempt that gives up at once has to cost something.
            self.budget.spend(1);
            if let Some(moves) = attempt(self, problem) {
                self.offer(problem, moves);
            }
        }
    }

    /// Keeps `moves` unless they are worse. An equal line is a fresh start for later sections.
    fn offer(&self, problem: &mut Problem, moves: Vec<Direction>) {
        let line = self.grid.finish(&problem.start, moves);
        if line.eaten >= problem.best.eaten {
            self.budget.progress.note_line(&line);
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
