//! Makes a new line from an old one, by keeping some of its parts and searching the gaps again.
//!
//! A move is legal whenever its cells are uneaten, whatever was played before it. So the parts that
//! are kept stay legal as long as the new sections avoid their cells, and end where they begin.

use std::ops::Range;

use super::{MOVES_PER_POSITION, Search, width_for};
use crate::beam::Goal;
use crate::bias::Edge;
use crate::grid::{Direction, Position, Step, eat, is_open};

/// The length of a section, as a number of moves for every ten columns of the board.
const SECTION_MOVES: Range<usize> = 3..24;
/// The most moves that are dropped on each side of one that has become illegal, in the same unit.
const MARGIN_MOVES: usize = 4;

impl Search<'_> {
    /// Searches a random section of `moves` again.
    pub(super) fn replace_section(
        &mut self,
        start: &Position,
        moves: &[Direction],
        effort: f64,
    ) -> Option<Vec<Direction>> {
        let tenths = SECTION_MOVES.start + self.random.below(SECTION_MOVES.len());
        let length = (tenths * self.grid.width / 10).max(2);
        let half = length.min(moves.len()).div_ceil(2);
        // A section may hang over either end of the line, so that the ends get their share.
        let middle = self.random.below(moves.len() + 1);
        let mut is_kept = vec![true; moves.len()];
        drop_around(&mut is_kept, middle, half);
        self.fill_gaps(
            start,
            &self.grid.steps(start.player, moves),
            &is_kept,
            effort,
        )
    }

    /// Adapts a line from another position, by searching again around the moves that are illegal here.
    pub(super) fn adapt(
        &mut self,
        start: &Position,
        steps: &[Step],
        effort: f64,
    ) -> Option<Vec<Direction>> {
        let margin = 1 + self.random.below(1 + MARGIN_MOVES * self.grid.width / 10);
        let mut is_kept = vec![true; steps.len()];
        drop_around(&mut is_kept, 0, margin);
        for (index, &step) in steps.iter().enumerate() {
            if !self.grid.cells(step).all(|cell| is_open(&start.open, cell)) {
                drop_around(&mut is_kept, index, margin);
            }
        }
        self.fill_gaps(start, steps, &is_kept, effort)
    }

    /// Joins the steps that are kept with new moves. Returns `None` if a gap cannot be bridged.
    fn fill_gaps(
        &mut self,
        start: &Position,
        steps: &[Step],
        is_kept: &[bool],
        effort: f64,
    ) -> Option<Vec<Direction>> {
        let dropped = (0..steps.len()).filter(|&index| !is_kept[index]);
        let gap_cells: usize = dropped
            .map(|index| self.grid.cells(steps[index]).len())
            .sum();
        self.join(start, steps, is_kept, width_for(effort, gap_cells))
    }

    /// As [`Search::fill_gaps`], with beams of a given width.
    pub(super) fn join(
        &mut self,
        start: &Position,
        steps: &[Step],
        is_kept: &[bool],
        width: usize,
    ) -> Option<Vec<Direction>> {
        let grid = self.grid;
        let kept_from = |first| (first..steps.len()).filter(|&index| is_kept[index]);
        let (mut position, mut moves) = (start.clone(), Vec::new());
        for index in kept_from(0) {
            let goal = steps[index].from;
            if position.player != goal {
                // The goal stays open. The cells of the later steps are reserved for them.
                let mut reserved = position.clone();
                for later in kept_from(index) {
                    if later > index {
                        eat(&mut reserved.open, steps[later].from);
                    }
                    for cell in grid.cells(steps[later]) {
                        eat(&mut reserved.open, cell);
                    }
                }
                self.budget.spend(steps.len() / MOVES_PER_POSITION);
                let bridge = self.bridge(&reserved, goal, width)?;
                grid.play(&mut position, &bridge);
                moves.extend(bridge);
            }
            grid.play(&mut position, &[steps[index].direction]);
            moves.push(steps[index].direction);
        }
        if is_kept.last() != Some(&true) {
            let edge = self.random_edge();
            moves.extend(self.sweep(&position, edge, width).0);
        }
        Some(moves)
    }

    /// The longest way to `goal` that a beam finds.
    fn bridge(&mut self, start: &Position, goal: usize, width: usize) -> Option<Vec<Direction>> {
        let goal_row = self.grid.row_of(goal);
        let edge = if self.grid.row_of(start.player) < goal_row {
            Edge::Top
        } else {
            Edge::Bottom
        };
        let rows = self.band(start, edge.opposite());
        if !rows.contains(&goal_row) {
            return None;
        }
        let bias = self.sweep_bias(start, edge);
        self.beam(start, rows, Goal::Cell(goal), &bias, width).moves
    }
}

fn drop_around(is_kept: &mut [bool], index: usize, margin: usize) {
    let end = (index + margin).min(is_kept.len());
    is_kept[index.saturating_sub(margin)..end].fill(false);
}
