//! Finds the cells that can still be reached, and so those that some moves have cut off.

use crate::grid::{
    DIRECTIONS, Direction, EAST, Grid, NORTH, Position, SOUTH, Step, WEST, eat, is_open,
};

/// What some moves have done to the cells that are still uneaten.
#[derive(Default)]
pub struct Reach {
    /// The cells that the moves put out of reach, and the areas beside them that stay uneaten, as
    /// indices into the puzzle's digits, in order.
    pub cut_off: Vec<usize>,
    /// How many cells are neither among those nor [`unreachable()`].
    pub left: usize,
}

/// The reach after playing `moves` from the position `before`. `uneaten` has a set bit for each cell
/// that neither the game nor the best line after those moves eats.
pub fn after(grid: &Grid, before: &Position, moves: &[Direction], uneaten: &[u64]) -> Reach {
    let mut position = grid.after(before, moves);
    let [was_lost, is_lost] = [before, &position].map(|position| unreachable(grid, position));
    let mut unvisited: Vec<u64> = uneaten
        .iter()
        .zip(&was_lost)
        .map(|(open, lost)| open & !lost)
        .collect();
    let steps = grid.steps(before.player, moves);
    let path = steps.iter().flat_map(|&step| grid.cells(step));
    let neighbours =
        |cell| [NORTH, WEST, EAST, SOUTH].map(|direction| grid.along(cell, direction, 1));
    let mut stack: Vec<usize> = path.flat_map(neighbours).collect();
    stack.extend((0..grid.size()).filter(|&cell| is_open(&is_lost, cell)));
    let mut cut_off = Vec::new();
    while let Some(cell) = stack.pop() {
        if is_open(&unvisited, cell) {
            eat(&mut unvisited, cell);
            eat(&mut position.open, cell);
            cut_off.push(grid.index_in_puzzle(cell));
            stack.extend(neighbours(cell));
        }
    }
    cut_off.sort_unstable();
    let is_left = |&cell: &usize| is_open(&position.open, cell) && !is_open(&is_lost, cell);
    let left = (0..grid.size()).filter(is_left).count();
    Reach { cut_off, left }
}

/// A set bit for each uneaten cell that no series of moves passes, even if the moves may cross each
/// other. Only the run that ends the game could still eat such a cell.
pub fn unreachable(grid: &Grid, position: &Position) -> Vec<u64> {
    let (mut lost, mut unvisited) = (position.open.clone(), position.open.clone());
    let mut stack = vec![position.player];
    while let Some(from) = stack.pop() {
        for direction in DIRECTIONS {
            let length = grid.length(from, direction);
            if !grid.is_clear(&position.open, from, direction, length) {
                continue;
            }
            let step = Step { from, direction };
            for cell in grid.cells(step) {
                eat(&mut lost, cell);
            }
            let end = grid.end_of(step);
            if is_open(&unvisited, end) {
                eat(&mut unvisited, end);
                stack.push(end);
            }
        }
    }
    lost
}
