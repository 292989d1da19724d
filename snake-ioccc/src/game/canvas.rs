//! The picture, which is part of the rules: it is never cleared, so shed skin stays where it fell.

use common::direction::Direction;
use common::screen::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Blank,
    Wall,
    Bug,
    Body,
    /// Facing this way, once it has moved.
    Head(Option<Direction>),
    Text(u8),
}

/// Something for each cell of the screen.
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

#[derive(Clone)]
pub struct Canvas {
    marks: Grid<Mark>,
    /// For the screen.
    changed: Vec<Cell>,
    /// For the snake: cells that have been given something other than its body.
    overdrawn: Vec<Cell>,
}

impl Canvas {
    pub fn new(size: Size) -> Self {
        Self {
            marks: Grid::new(size, Mark::Blank),
            changed: Vec::new(),
            overdrawn: Vec::new(),
        }
    }

    pub fn get(&self, cell: Cell) -> Mark {
        self.marks.get(cell)
    }

    pub fn draw(&mut self, cell: Cell, mark: Mark) {
        if std::mem::replace(self.marks.get_mut(cell), mark) != mark {
            self.changed.push(cell);
        }
        if mark != Mark::Body {
            self.overdrawn.push(cell);
        }
    }

    pub fn take_changed(&mut self) -> Vec<Cell> {
        std::mem::take(&mut self.changed)
    }

    pub fn take_overdrawn(&mut self) -> Vec<Cell> {
        std::mem::take(&mut self.overdrawn)
    }
}
