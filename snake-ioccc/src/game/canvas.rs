//! What is drawn on each cell. The canvas is never cleared, so shed skin stays where it fell.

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
    /// With the direction of its last move, if it has moved.
    Head(Option<Direction>),
    Text(u8),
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

/// Row 0 stays blank here, because the status line is drawn there straight from the game.
#[derive(Clone)]
pub struct Canvas {
    marks: Grid<Mark>,
    /// The cells that the terminal has yet to show.
    changed: Vec<Cell>,
    /// The cells that have been drawn with something other than the body since it was last restored.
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

    /// Draws the body again wherever something has been drawn over it.
    pub fn restore_body(&mut self, is_body: impl Fn(Cell) -> bool) {
        while let Some(cell) = self.overdrawn.pop() {
            if is_body(cell) {
                self.draw(cell, Mark::Body);
            }
        }
    }

    /// A cell that has changed and that the terminal has yet to show.
    pub fn next_changed(&mut self) -> Option<Cell> {
        self.changed.pop()
    }

    pub fn forget_changes(&mut self) {
        self.changed.clear();
    }
}
