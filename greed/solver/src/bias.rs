//! A bonus for eating some parts of the board before others.
//!
//! The evaluation sees only nearby cells, so on its own it would wall the player in. A line that
//! sweeps the board from one edge to the other cannot cut much off, and needs no flood fill to know it.

use crate::evaluation::CELL;
use crate::grid::Grid;

/// In a sweep, the cost of eating a cell one row too early.
const ROW_TOO_EARLY: f32 = 0.07 * CELL;
/// The order matters less in the last rows of a sweep.
const LAST_ROWS: usize = 11;
const LAST_ROW_TOO_EARLY: f32 = 0.01 * CELL;
/// In a sweep, the bonus for each column between a cell and the nearer side, up to a limit. It saves
/// the sides for the turns.
const COLUMN_FROM_SIDE: f32 = 0.016 * CELL;
const SIDE_COLUMNS: usize = 39;
/// The cost of eating a cell at a side that is being saved, in cells, from the outermost column in.
const SAVED_SIDE: [f32; 6] = [0.65, 0.42, 0.29, 0.2, 0.13, 0.07];
/// On the way to a corner, the cost of a cell for each row and each column that it is away.
/// Columns cost more, so that the line goes to the side first and does not divide the board.
const ROW_FROM_CORNER: f32 = 1.0 * CELL;
const COLUMN_FROM_CORNER: f32 = 3.0 * CELL;

/// One of the two long edges of the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Top,
    Bottom,
}

impl Edge {
    pub fn opposite(self) -> Self {
        match self {
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
        }
    }

    /// How many rows lie between this edge and `row`.
    pub fn distance(self, grid: &Grid, row: usize) -> usize {
        match self {
            Self::Top => row,
            Self::Bottom => grid.height - 1 - row,
        }
    }
}

pub struct Bias {
    rows: Vec<i32>,
    /// For each column, the total bonus of the columns before it.
    columns_before: Vec<i32>,
}

impl Bias {
    /// Favours eating the rows in order, starting at `edge`. The cells next to the column
    /// `saved_side` are left for the way back.
    pub fn sweep(grid: &Grid, edge: Edge, saved_side: Option<usize>) -> Self {
        let of_row = |row| {
            let rows_left = edge.opposite().distance(grid, row);
            LAST_ROW_TOO_EARLY * rows_left.min(LAST_ROWS) as f32
                + ROW_TOO_EARLY * rows_left.saturating_sub(LAST_ROWS) as f32
        };
        let of_column = |column: usize| {
            let from_side = column.min(grid.width - 1 - column);
            let saved = saved_side.and_then(|side| SAVED_SIDE.get(column.abs_diff(side)));
            COLUMN_FROM_SIDE * from_side.min(SIDE_COLUMNS) as f32 - saved.unwrap_or(&0.0) * CELL
        };
        Self::new(grid, of_row, of_column)
    }

    /// Favours going straight to the end of `edge` that is in the column `side`.
    pub fn corner(grid: &Grid, edge: Edge, side: usize) -> Self {
        Self::new(
            grid,
            |row| -ROW_FROM_CORNER * edge.distance(grid, row) as f32,
            |column| -COLUMN_FROM_CORNER * column.abs_diff(side) as f32,
        )
    }

    fn new(grid: &Grid, of_row: impl Fn(usize) -> f32, of_column: impl Fn(usize) -> f32) -> Self {
        let mut columns_before = vec![0i32];
        for column in 0..grid.width {
            columns_before.push(columns_before[column].wrapping_add(of_column(column) as i32));
        }
        Self {
            rows: (0..grid.height).map(|row| of_row(row) as i32).collect(),
            columns_before,
        }
    }

    /// The bonus for eating `length` cells of `row`, from `column` on.
    pub fn of_eating(&self, row: usize, column: usize, length: usize) -> i32 {
        self.rows[row] * length as i32
            + self.columns_before[column + length].wrapping_sub(self.columns_before[column])
    }
}
