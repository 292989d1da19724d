//! The cells of the screen.

use common::size::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

/// One value for each cell of the screen.
#[derive(Clone)]
pub struct Grid<T> {
    columns: usize,
    items: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn new(size: Size, item: T) -> Self {
        Self {
            columns: size.columns,
            items: vec![item; size.rows * size.columns],
        }
    }

    pub fn get(&self, cell: Cell) -> T {
        self.items[cell.row * self.columns + cell.column]
    }

    pub fn get_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.items[cell.row * self.columns + cell.column]
    }
}
