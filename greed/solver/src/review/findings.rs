//! What the searches have found so far about each position of a game.

use std::collections::BTreeMap;

use crate::grid::{Direction, Grid, Line, Position, Step};
use crate::search::Problem;

/// A line is worth adapting to positions up to this many moves after its own.
const SIMILAR_MOVES: usize = 10;
/// A loss counts only when the position after it has been searched this many times.
const SEARCHES_TO_CONFIRM: u32 = 2;

/// What is known about one position of the game.
#[derive(Clone, Copy, Default)]
pub struct Estimate {
    /// How many cells had been eaten.
    pub eaten: usize,
    pub possible: usize,
    pub is_proven: bool,
    pub searches_finished: u32,
}

/// What is known about the whole game. Positions are numbered by the moves made before them.
pub struct Findings<'a> {
    pub grid: &'a Grid,
    /// The game's moves, without its last run.
    pub played: Vec<Direction>,
    pub estimates: Vec<Estimate>,
    /// The best lines, each under the position where it leaves the game. The best line from any
    /// position follows the game up to the next of these.
    pub lines: BTreeMap<usize, Line>,
}

impl<'a> Findings<'a> {
    pub fn new(grid: &'a Grid, moves: &[u8]) -> Self {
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

    pub fn position(&self, number: usize) -> Position {
        self.grid.after(&self.grid.start, &self.played[..number])
    }

    /// A position, with the best line that is known from it.
    pub fn problem(&self, position: usize) -> Problem {
        let known = (self.lines.range(position..).next())
            .map(|(&branch, line)| [&self.played[position..branch], &line.moves].concat());
        Problem::new(
            self.grid,
            self.position(position),
            known.unwrap_or_default(),
        )
    }

    /// Much of a line from just before a position is often still playable. Reusing it keeps one
    /// lucky search from making the next move look bad.
    pub fn similar_line(&self, position: usize) -> Vec<Step> {
        let nearby = position.saturating_sub(SIMILAR_MOVES)..position;
        let Some((&branch, line)) = self.lines.range(nearby).next_back() else {
            return Vec::new();
        };
        self.grid.steps(self.position(branch).player, &line.moves)
    }

    pub fn cells(&self) -> f64 {
        self.grid.cell_count() as f64
    }

    /// How much less is possible after the move from `position` than before it.
    pub fn loss_after(&self, position: usize) -> usize {
        let after = self.estimates.get(position + 1);
        after.map_or(0, |after| {
            self.estimates[position].possible - after.possible
        })
    }

    pub fn record(&mut self, position: usize, problem: Problem, is_finished: bool) {
        let estimate = &mut self.estimates[position];
        estimate.searches_finished += u32::from(is_finished);
        estimate.is_proven |= problem.is_optimal;
        self.add_line(position, problem.best);
        // A position cannot offer more than a proven one before it.
        for next in 1..self.estimates.len() {
            if self.estimates[next - 1].is_proven && self.loss_after(next - 1) == 0 {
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

    pub fn is_confirmed(&self, position: usize) -> bool {
        let estimate = self.estimates[position];
        estimate.is_proven || estimate.searches_finished >= SEARCHES_TO_CONFIRM
    }
}
