//! What eating a cell does to the rest of the game, as a number to rank positions by.
//!
//! The main cost is the moves that are no longer possible: those that begin on the cell or cross it.
//! Along one axis that depends only on how far the way is open each side, so it is looked up.
//! The weights were tuned together, on seeds from 1000 up.

use crate::layout::{AXES, LONGEST_MOVE, Layout, axis_of};

/// For a move of one cell that is lost: along the board's longer side, along its shorter, and diagonally.
const MOVE_ALONG: f32 = 160.0;
const MOVE_ACROSS: f32 = 10.0;
const MOVE_DIAGONAL: f32 = 6.0;
/// Each further cell makes a move less likely to be of use.
const FURTHER_CELL: f32 = 0.92;
/// For each open neighbour. Cells are wasted mostly where the player turns, so what is left should
/// be a few long strips along the board.
const EDGE_ALONG: f32 = 500.0;
const EDGE_ACROSS: f32 = 65.0;
const EDGE_DIAGONAL: f32 = 15.0;
/// A larger board has one table for all its cells, to save memory.
const MOST_TABLES: usize = 1 << 16;

/// By how many cells are open backward and forward.
type Table<T> = [[[T; LONGEST_MOVE + 1]; LONGEST_MOVE + 1]; AXES];

pub struct Worth {
    tables: Vec<Table<i16>>,
}

impl Worth {
    pub fn new(layout: &Layout) -> Self {
        let count = if layout.cells.len() <= MOST_TABLES {
            layout.cells.len()
        } else {
            1
        };
        // The moves through each cell, by how many cells they need backward and forward.
        let mut moves = vec![Table::<f32>::default(); count];
        let share = count as f32 / layout.cells.len() as f32;
        let by_length: [f32; LONGEST_MOVE] =
            std::array::from_fn(|further| share * FURTHER_CELL.powi(further as i32));
        for from in (0..layout.cells.len()).filter(|&from| layout.cells[from].digit > 0) {
            for (direction, open) in layout
                .open_ways(&layout.start, from)
                .into_iter()
                .enumerate()
            {
                let Some(length) = layout.move_length(from, direction, open) else {
                    continue;
                };
                let ((axis, is_backward), weight) = (axis_of(direction), by_length[length - 1]);
                for step in 0..=length {
                    let cell = layout.along(from, direction, step).min(count - 1);
                    let (backward, forward) = if is_backward {
                        (length - step, step)
                    } else {
                        (step, length - step)
                    };
                    moves[cell][axis][backward][forward] += weight;
                }
            }
        }
        let (along, across) = ((MOVE_ALONG, EDGE_ALONG), (MOVE_ACROSS, EDGE_ACROSS));
        let (rows, columns) = if layout.width >= layout.height {
            (along, across)
        } else {
            (across, along)
        };
        let diagonals = (MOVE_DIAGONAL, EDGE_DIAGONAL);
        let weights = [rows, diagonals, columns, diagonals];
        Self {
            tables: moves.iter().map(|moves| table(moves, weights)).collect(),
        }
    }

    /// Of eating `cell`, from which the way is open this far along each axis.
    #[inline(always)]
    pub fn of(&self, cell: usize, runs: [[usize; 2]; AXES]) -> i32 {
        let table = &self.tables[cell.min(self.tables.len() - 1)];
        (0..AXES)
            .map(|axis| i32::from(table[axis][runs[axis][0]][runs[axis][1]]))
            .sum()
    }
}

/// `weights` has for each axis that of a move and that of an open neighbour.
fn table(moves: &Table<f32>, weights: [(f32, f32); AXES]) -> Table<i16> {
    std::array::from_fn(|axis| {
        let (lost_move, edge) = weights[axis];
        // Running sums, over the moves that need no more room than there is.
        let mut possible = [0.0; LONGEST_MOVE + 1];
        std::array::from_fn(|backward| {
            let mut with_this_room_behind = 0.0;
            std::array::from_fn(|forward| {
                with_this_room_behind += moves[axis][backward][forward];
                possible[forward] += with_this_room_behind;
                let open_neighbours = (backward.min(1) + forward.min(1)) as f32;
                -(lost_move * possible[forward] + edge * open_neighbours) as i16
            })
        })
    })
}
