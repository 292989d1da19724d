//! What eating a cell does to the rest of the game, as a number to rank positions by.
//!
//! The main cost is the moves that are no longer possible: those that begin on the cell or cross it.
//! Along one axis that depends only on how far the way is open each side, so it is looked up.
//! The weights were tuned together, on seeds from 1000 up.

use crate::layout::{AXES, LONGEST_MOVE, Layout, axis_of};

/// For a move of one cell that is lost: along the board's longer side, along its shorter, and diagonally.
const MOVE_ALONG: f32 = 55.0;
const MOVE_ACROSS: f32 = 55.0;
const MOVE_DIAGONAL: f32 = 55.0;
/// Each further cell makes a move less likely to be of use.
const FURTHER_CELL: f32 = 0.885;
/// For each open neighbour. Cells are wasted mostly where the player turns, so what is left should
/// be a few long strips along the board.
const EDGE_ALONG: f32 = 135.0;
const EDGE_ACROSS: f32 = 135.0;
const EDGE_DIAGONAL: f32 = 12.0;
/// For each move that could eat the cell: one that few can is best taken while the chance is there.
const CHANCE: f32 = 6.5;
/// A larger board has one table for all its cells, to save memory.
const MOST_TABLES: usize = 1 << 16;

/// By how many cells are open backward and forward.
type Table<T> = [[[T; LONGEST_MOVE + 1]; LONGEST_MOVE + 1]; AXES];

pub struct Worth {
    tables: Vec<Table<i16>>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    /// By how many cells a move needs backward and forward.
    moves: Table<f32>,
    chances: f32,
}

impl Worth {
    pub fn new(layout: &Layout) -> Self {
        let count = if layout.cells.len() <= MOST_TABLES {
            layout.cells.len()
        } else {
            1
        };
        let mut tallies = vec![Tally::default(); count];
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
                    let tally = &mut tallies[layout.along(from, direction, step).min(count - 1)];
                    let (backward, forward) = if is_backward {
                        (length - step, step)
                    } else {
                        (step, length - step)
                    };
                    tally.moves[axis][backward][forward] += weight;
                    tally.chances += if step > 0 { weight } else { 0.0 };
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
            tables: tallies.iter().map(|tally| tally.table(weights)).collect(),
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

impl Tally {
    /// For each axis, the weights of a move and of an open neighbour.
    fn table(&self, weights: [(f32, f32); AXES]) -> Table<i16> {
        let own = CHANCE * self.chances / AXES as f32;
        std::array::from_fn(|axis| {
            let (lost_move, edge) = weights[axis];
            let mut above = [0.0; LONGEST_MOVE + 1];
            std::array::from_fn(|backward| {
                let mut before = 0.0;
                std::array::from_fn(|forward| {
                    before += self.moves[axis][backward][forward];
                    above[forward] += before;
                    let open_neighbours = (backward.min(1) + forward.min(1)) as f32;
                    -(lost_move * above[forward] + edge * open_neighbours + own) as i16
                })
            })
        })
    }
}
