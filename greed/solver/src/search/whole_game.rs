//! Plays one game from a position to its end: in one beam search, or on a large board in stages.

use super::Search;
use crate::beam::Goal;
use crate::bias::{Bias, Edge};
use crate::grid::{Direction, Position};

/// In the middle of a game, one in this many tries starts by looking for a way out.
const ESCAPE_ONE_IN: usize = 2;

/// A stage on the way to a corner searches this many cells ahead, with a beam of this width, and
/// keeps this many moves.
const CORNER_DEPTH: usize = 40;
const CORNER_WIDTH: usize = 40;
const CORNER_MOVES: usize = 2;
/// Within this many rows of the edge, a sweep finds the rest of the way by itself.
const NEAR_EDGE: usize = 8;

/// How many rows' worth of cells a stage of a sweep searches. Its last quarter is only lookahead.
const STAGE_ROWS: usize = 6;
/// How many times in a row a sweep backs out of a dead end before it gives up.
const RETRIES: usize = 5;

impl Search<'_> {
    /// Plays one game with a beam of this width. Returns the moves, and whether every line was tried.
    pub(super) fn play_whole_game(
        &mut self,
        start: &Position,
        width: usize,
    ) -> (Vec<Direction>, bool) {
        let is_mid_game = self.is_mid_game(start);
        let mut moves = Vec::new();
        if is_mid_game && self.random.one_in(ESCAPE_ONE_IN) {
            moves = self.way_out(start, None).unwrap_or_default();
        }
        let mut position = self.grid.after(start, &moves);
        let edge = self.random_edge();
        if self.is_staged() && (!is_mid_game || self.random.one_in(2)) {
            moves.extend(self.go_to_corner(&mut position, edge));
        }
        let (rest, is_exhaustive) = self.sweep(&position, edge, width);
        let way = 0..moves.len();
        moves.extend(rest);
        if way.is_empty() || self.is_staged() {
            return (moves, is_exhaustive && way.is_empty());
        }
        (self.fill_in_way(start, moves, way, width), false)
    }

    /// Moves `position` to the nearer end of `edge`, as far as that is possible.
    fn go_to_corner(&mut self, position: &mut Position, edge: Edge) -> Vec<Direction> {
        let grid = self.grid;
        let bias = Bias::corner(grid, edge, grid.nearer_side(position.player));
        let give_up_at = position.eaten + grid.width + 2 * grid.height;
        let mut moves = Vec::new();
        while edge.distance(grid, grid.row_of(position.player)) > NEAR_EDGE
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
    pub(super) fn sweep(
        &mut self,
        start: &Position,
        edge: Edge,
        width: usize,
    ) -> (Vec<Direction>, bool) {
        let (grid, bias) = (self.grid, self.sweep_bias(start, edge));
        let goal = if self.is_staged() {
            Goal::Depth(STAGE_ROWS * grid.width)
        } else {
            Goal::GameOver
        };
        let (mut position, mut moves) = (start.clone(), Vec::new());
        // How many moves had been made before each stage that has been kept.
        let mut stages = Vec::new();
        // The line to the furthest dead end, and how many dead ends have come since it was passed.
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
}
