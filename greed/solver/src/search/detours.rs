//! Leads a line into an area that it has left uneaten, just before it cuts that area off.

use std::ops::Range;

use super::{Search, width_for};
use crate::grid::{DIRECTIONS, Direction, Position, is_open};
use crate::reach::unreachable;

/// The goal is chosen from this many random cells: the one with the most uneaten cells around it.
const GOAL_SAMPLES: usize = 4;
/// Those are counted up to this distance in each direction.
const ROOM_DISTANCE: usize = 3;
/// A detour starts up to this many moves before its goal is cut off.
const MOST_MOVES_BACK: usize = 30;

impl Search<'_> {
    /// Keeps the beginning of `moves`, heads for a cell that they miss, and plays on from there.
    pub(super) fn detour(
        &mut self,
        start: &Position,
        moves: &[Direction],
        effort: f64,
    ) -> Option<Vec<Direction>> {
        let grid = self.grid;
        // The flood fills count as one position for each uneaten cell.
        self.budget.spend(start.open_cells());
        let goal = self.missed_cell(start, moves)?;
        let can_reach_after = |&count: &usize| {
            !is_open(
                &unreachable(grid, &grid.after(start, &moves[..count])),
                goal,
            )
        };
        let cut_off_after = Vec::from_iter(0..moves.len()).partition_point(can_reach_after);
        // Drawing twice favours a late start, which keeps more of the line.
        let most_back = 1 + self.random.below(MOST_MOVES_BACK);
        let kept = cut_off_after.saturating_sub(1 + self.random.below(most_back));

        let mut line = moves[..kept].to_vec();
        line.extend(self.way_out(&grid.after(start, &line), Some(goal))?);
        let (way, position) = (kept..line.len(), grid.after(start, &line));
        let width = width_for(effort, position.open_cells());
        let edge = self.random_edge();
        line.extend(self.sweep(&position, edge, width).0);
        Some(self.fill_in_way(start, line, way, width))
    }

    /// Searches the beginning of a short `way` in `moves` again, for one that eats more as it goes.
    pub(super) fn fill_in_way(
        &mut self,
        start: &Position,
        moves: Vec<Direction>,
        way: Range<usize>,
        width: usize,
    ) -> Vec<Direction> {
        let grid = self.grid;
        let mut is_kept = vec![true; moves.len()];
        is_kept[way.start..=way.start + self.random.below(way.len())].fill(false);
        let eaten = |moves: &[Direction]| grid.after(start, moves).eaten;
        let filled = self.join(start, &grid.steps(start.player, &moves), &is_kept, width);
        filled
            .filter(|filled| eaten(filled) > eaten(&moves))
            .unwrap_or(moves)
    }

    /// A random cell that can be reached from `start`, and that `moves` leave uneaten. It tends to
    /// be in a large area of such cells.
    fn missed_cell(&mut self, start: &Position, moves: &[Direction]) -> Option<usize> {
        let grid = self.grid;
        let (end, lost) = (grid.after(start, moves), unreachable(grid, start));
        let missed: Vec<usize> = (0..grid.size())
            .filter(|&cell| is_open(&end.open, cell) && !is_open(&lost, cell))
            .collect();
        let room = |&cell: &usize| -> usize {
            let run = |direction| {
                grid.run_length(&end.open, cell, direction)
                    .min(ROOM_DISTANCE)
            };
            DIRECTIONS.map(run).sum()
        };
        (0..GOAL_SAMPLES.min(missed.len()))
            .map(|_| missed[self.random.below(missed.len())])
            .max_by_key(room)
    }
}
