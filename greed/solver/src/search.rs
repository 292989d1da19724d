//! How one thread spends its budget on one position.
//!
//! It first plays whole games with ever wider beams, so that there is a good line almost at once.
//! Then it improves the best of them, by searching one section of it after another again.

use std::ops::Range;

use crate::beam::{Beam, Goal, Outcome, Task};
use crate::bias::{Bias, Edge};
use crate::budget::Budget;
use crate::evaluation::Evaluation;
use crate::grid::{DIRECTIONS, Direction, Grid, Line, Position};
use crate::random::Random;

/// The share of the budget for whole games. The rest goes to sections.
const WHOLE_GAME_SHARE: f64 = 0.6;
/// How many whole games that share should pay for, once the beam has reached its full width.
const WHOLE_GAMES: f64 = 4.0;
/// The first game's beam is within this range, and each later one grows by at most the factor.
const FIRST_WIDTH: Range<usize> = 6..16;
const WIDTH_GROWTH: usize = 6;
/// How many sections the rest of the budget should pay for.
const SECTIONS: f64 = 20.0;
/// The length of a section, as a number of moves for every ten columns of the board.
const SECTION_MOVES: Range<usize> = 6..26;

/// A beam's positions hold a band of this many cells, or this many rows if that is more. A larger
/// board is played in stages, so that a position costs no more there.
const BAND_CELLS: usize = 6000;
const BAND_ROWS: usize = 24;
/// How many rows' worth of cells a stage of a sweep searches. Its last quarter is only lookahead.
const STAGE_ROWS: usize = 6;
/// How many cells a stage on the way to a corner searches, and how many moves of that it keeps.
const CORNER_DEPTH: usize = 40;
const CORNER_MOVES: usize = 2;
const CORNER_WIDTH: usize = 40;
/// How many times in a row a sweep backs out of a dead end before it gives up.
const RETRIES: usize = 5;
/// How many cells the search for a way out visits.
const ESCAPE_CELLS: usize = 2000;

pub struct Search<'a> {
    grid: &'a Grid,
    evaluation: &'a Evaluation,
    pub budget: Budget<'a>,
    random: Random,
    /// How many rows a beam's positions hold.
    band_rows: usize,
    widest: usize,
}

/// The best line that is known from a position.
#[derive(Clone)]
pub struct Best {
    pub line: Line,
    /// Whether no line is better.
    pub is_optimal: bool,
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

    /// Searches about `effort` positions, or until the budget ends, for a better line than `known`.
    pub fn improve(&mut self, start: &Position, known: Line, effort: f64) -> Best {
        let spent_before = self.budget.spent;
        let left = |budget: &Budget| {
            let spent = (budget.spent - spent_before) as f64;
            (effort - spent).min(budget.positions_left())
        };
        let everything = start.eaten + start.open_cells();
        let mut best = Best {
            is_optimal: known.eaten == everything,
            line: known,
        };
        let progress = self.budget.progress;
        let offer = |best: &mut Best, line: Line| {
            if line.eaten >= best.line.eaten {
                progress.note_line(&line);
                best.is_optimal |= line.eaten == everything;
                best.line = line;
            }
        };

        // On a large board luck evens out, so one wide game is better than several narrow ones.
        let games = if self.is_staged() { 1.0 } else { WHOLE_GAMES };
        let affordable = left(&self.budget) * WHOLE_GAME_SHARE / start.open_cells().max(1) as f64;
        let mut width = (affordable as usize).clamp(FIRST_WIDTH.start, FIRST_WIDTH.end);
        while !best.is_optimal && !self.budget.is_over() {
            let before = self.budget.spent;
            let (moves, is_exhaustive) = self.play_whole_game(start, width);
            offer(&mut best, self.grid.finish(start, moves));
            best.is_optimal |= is_exhaustive;

            let cost_of_width = (self.budget.spent - before) as f64 / width as f64;
            let spent = (self.budget.spent - spent_before) as f64;
            let share = (spent + left(&self.budget)) * WHOLE_GAME_SHARE;
            let affordable = ((share - spent).min(share / games) / cost_of_width) as usize;
            if affordable < width / 2 {
                break;
            }
            width = affordable.min(width * WIDTH_GROWTH).min(self.widest).max(2);
        }

        let effort_of_section = left(&self.budget) / SECTIONS;
        while !best.is_optimal && !self.budget.is_over() && left(&self.budget) > 0.0 {
            if let Some(moves) = self.replace_section(start, &best.line.moves, effort_of_section) {
                offer(&mut best, self.grid.finish(start, moves));
            }
        }
        best
    }

    /// Returns the moves, and whether every line was tried.
    fn play_whole_game(&mut self, start: &Position, width: usize) -> (Vec<Direction>, bool) {
        let is_mid_game = start.open_cells() * 50 < self.grid.width * self.grid.height * 49;
        let mut moves = Vec::new();
        if is_mid_game && self.random.one_in(3) {
            moves = self.escape(start);
        }
        let mut position = self.grid.after(start, &moves);
        let edge = self.choose_edge(&position, is_mid_game);
        if self.is_staged() || self.random.one_in(CORNER_ONE_IN) {
            moves.extend(self.go_to_corner(&mut position, edge));
        }
        let (rest, is_exhaustive) = self.sweep(&position, edge, width);
        let is_exhaustive = is_exhaustive && moves.is_empty();
        moves.extend(rest);
        (moves, is_exhaustive)
    }

    /// The edge to sweep from: usually the nearer one.
    fn choose_edge(&mut self, position: &Position, is_mid_game: bool) -> Edge {
        let nearer = if self.grid.row_of(position.player) < self.grid.height / 2 {
            Edge::Top
        } else {
            Edge::Bottom
        };
        if self
            .random
            .one_in(if is_mid_game { 2 } else { FARTHER_ONE_IN })
        {
            nearer.opposite()
        } else {
            nearer
        }
    }

    /// A short way to a random cell that the player can reach, found breadth first.
    ///
    /// A beam fills the space around the player, and can miss a narrow way out of it. If more lies
    /// outside than inside, this usually takes that way.
    fn escape(&mut self, start: &Position) -> Vec<Direction> {
        let mut ways: Vec<Vec<Direction>> = vec![Vec::new()];
        let mut reached = std::collections::HashSet::new();
        let mut next = 0;
        while next < ways.len() && ways.len() < ESCAPE_CELLS {
            let position = self.grid.after(start, &ways[next]);
            for direction in DIRECTIONS {
                let length = self.grid.length(position.player, direction);
                if self.grid.is_legal(&position, direction)
                    && reached.insert(self.grid.along(position.player, direction, length))
                {
                    ways.push([&ways[next][..], &[direction]].concat());
                }
            }
            next += 1;
        }
        self.budget.spend(ways.len());
        let index = self.random.below(ways.len());
        let mut way = ways.swap_remove(index);
        way.truncate(1 + self.random.below(way.len().max(1)).max(way.len() / 2));
        way
    }

    /// Moves `position` to the nearer end of `edge`, as far as that is possible.
    fn go_to_corner(&mut self, position: &mut Position, edge: Edge) -> Vec<Direction> {
        let grid = self.grid;
        let is_on_left = grid.column_of(position.player) < grid.width / 2;
        let bias = Bias::corner(grid, edge, if is_on_left { 0 } else { grid.width - 1 });
        let give_up_at = position.eaten + grid.width + 2 * grid.height;
        let mut moves = Vec::new();
        while edge.distance(grid, grid.row_of(position.player)) > CORNER_MOVES * 4
            && position.eaten < give_up_at
        {
            let rows = self.band(position, edge);
            let goal = Goal::Depth(CORNER_DEPTH);
            let outcome = self.beam(position, rows, goal, &bias, CORNER_WIDTH);
            let Some(found) = outcome.moves.filter(|_| outcome.reached_depth) else {
                break;
            };
            grid.play(position, &found[..CORNER_MOVES]);
            moves.extend(&found[..CORNER_MOVES]);
        }
        moves
    }

    /// Plays to the end of the game, eating the rows in order from `edge`. Returns the moves, and
    /// whether every line was tried.
    fn sweep(&mut self, start: &Position, edge: Edge, width: usize) -> (Vec<Direction>, bool) {
        let (grid, bias) = (self.grid, Bias::sweep(self.grid, edge));
        let goal = if self.is_staged() {
            Goal::Depth(STAGE_ROWS * grid.width)
        } else {
            Goal::GameOver
        };
        let (mut position, mut moves) = (start.clone(), Vec::new());
        // How many moves had been made before each stage that has been kept.
        let mut stages = Vec::new();
        let (mut longest, mut most_eaten, mut retries) = (Vec::new(), 0, 0);
        loop {
            let rows = self.band(&position, edge.opposite());
            let stage_width = width << retries.min(3);
            let outcome = self.beam(&position, rows.clone(), goal, &bias, stage_width);
            let found = outcome.moves.unwrap_or_default();
            if outcome.reached_depth {
                let kept = &found[..found.len() * 3 / 4];
                stages.push(moves.len());
                moves.extend(kept);
                grid.play(&mut position, kept);
                if position.eaten > most_eaten {
                    retries = 0;
                }
                continue;
            }

            let is_exhaustive = outcome.is_exhaustive && moves.is_empty();
            let eaten = grid.after(&position, &found).eaten;
            if eaten >= most_eaten {
                (longest, most_eaten) = ([&moves[..], &found].concat(), eaten);
            }
            let last_row = if edge == Edge::Top {
                rows.end - 1
            } else {
                rows.start
            };
            let has_swept_all = edge.opposite().distance(grid, last_row) < self.band_rows / 3;
            if is_exhaustive || has_swept_all || retries == RETRIES || self.budget.is_over() {
                return (longest, is_exhaustive);
            }
            // A dead end: take back more stages each time, and try again with a wider beam.
            for _ in 0..retries {
                moves.truncate(stages.pop().unwrap_or(0));
            }
            position = grid.after(start, &moves);
            retries += 1;
        }
    }

    /// Searches a random section of `moves` again, for a line that ends on the same cell.
    ///
    /// A move is legal as long as its cells are uneaten, so the moves after the section stay legal
    /// if the new section avoids their cells.
    fn replace_section(
        &mut self,
        start: &Position,
        moves: &[Direction],
        effort: f64,
    ) -> Option<Vec<Direction>> {
        let grid = self.grid;
        let tenths = SECTION_MOVES.start + self.random.below(SECTION_MOVES.len());
        let length = (tenths * grid.width / 10).min(moves.len()).max(1);
        // Sections may hang over either end of the line, so that the ends get their share.
        let middle = self.random.below(moves.len() + 1);
        let (before, rest) = moves.split_at(middle.saturating_sub(length / 2));
        let (section, after) = rest.split_at((middle + length / 2).min(moves.len()) - before.len());

        let mut from = grid.after(start, before);
        let to = grid.after(&from, section);
        let width = (effort / (to.eaten - from.eaten + 1) as f64) as usize;
        let width = width.max(FIRST_WIDTH.start);
        if after.is_empty() {
            let edge = self.choose_edge(&from, true);
            return Some([before, &self.sweep(&from, edge, width).0].concat());
        }

        let end = grid.after(&to, after);
        for (open, (to, end)) in from.open.iter_mut().zip(to.open.iter().zip(&end.open)) {
            *open &= !(to ^ end);
        }
        let (from_row, to_row) = (grid.row_of(from.player), grid.row_of(to.player));
        let edge = if from_row < to_row {
            Edge::Top
        } else {
            Edge::Bottom
        };
        let rows = self.band(&from, edge.opposite());
        if !rows.contains(&to_row) {
            self.budget.spend(1);
            return None;
        }
        let bias = Bias::sweep(grid, edge);
        let outcome = self.beam(&from, rows, Goal::Cell(to.player), &bias, width);
        Some([before, &outcome.moves?, after].concat())
    }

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
    ) -> Outcome {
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
const CORNER_ONE_IN: usize = 1000;
const FARTHER_ONE_IN: usize = 4;
