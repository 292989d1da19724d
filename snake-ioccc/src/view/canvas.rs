//! What is drawn on each cell. The canvas is never cleared, so shed skin stays where it fell.

use common::direction::Direction;

use crate::game::{Cell, Game, Grid, Vacated};

/// The status line is always shorter than this, so on a wider screen it cannot wrap.
const LONGEST_STATUS: usize = 60;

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

/// Row 0 stays blank here, because the status line is drawn there straight from the game.
#[derive(Clone)]
pub struct Canvas {
    marks: Grid<Mark>,
    /// The cells that the latest move has changed.
    changed: Vec<Cell>,
    /// The cells that have been drawn with something other than the body since it was last restored.
    overdrawn: Vec<Cell>,
    /// How many rows from the top need their walls drawn: all at first, then those under the status line.
    rows_needing_walls: usize,
}

impl Canvas {
    /// The picture of a game before its first move.
    pub fn new(game: &Game) -> Self {
        let size = game.screen_size();
        let mut canvas = Self {
            marks: Grid::new(size, Mark::Blank),
            changed: Vec::new(),
            overdrawn: Vec::new(),
            rows_needing_walls: size.rows,
        };
        if game.ending().is_none() {
            canvas.draw(game.head(), Mark::Head(None));
        }
        canvas.draw_frame(game);
        canvas
    }

    pub fn get(&self, cell: Cell) -> Mark {
        self.marks.get(cell)
    }

    pub fn changed(&self) -> &[Cell] {
        &self.changed
    }

    /// Draws the move that `game` has just made. As in the original, a move that ends the game only erases.
    pub fn draw_move(&mut self, game: &Game, vacated: Vacated) {
        self.changed.clear();
        for cell in vacated.into_iter().flatten() {
            self.draw(cell, Mark::Blank);
        }
        if game.ending().is_some() {
            return;
        }
        // The original draws the whole body again, which covers anything that was drawn over it.
        while let Some(cell) = self.overdrawn.pop() {
            if game.is_snake(cell) {
                self.draw(cell, Mark::Body);
            }
        }
        self.draw(game.head(), Mark::Head(game.facing()));
        self.draw_frame(game);
    }

    /// Draws the walls, the bug, and then any part of the status line that wraps below row 0.
    fn draw_frame(&mut self, game: &Game) {
        let columns = game.screen_size().columns;
        let cell_at = |index| Cell {
            row: index / columns,
            column: index % columns,
        };
        for cell in (columns..self.rows_needing_walls * columns).map(cell_at) {
            if game.is_wall(cell) {
                self.draw(cell, Mark::Wall);
            }
        }
        self.rows_needing_walls = 0;
        self.draw(game.bug(), Mark::Bug);
        if columns < LONGEST_STATUS {
            // As curses prints it, its newline blanks the rest of the row where it ends.
            let status = game.status();
            self.rows_needing_walls = status.len() / columns + 1;
            let blanks = std::iter::repeat_n(Mark::Blank, columns - status.len() % columns);
            let marks = status.bytes().map(Mark::Text).chain(blanks);
            for (index, mark) in marks.enumerate().skip(columns) {
                self.draw(cell_at(index), mark);
            }
        }
    }

    fn draw(&mut self, cell: Cell, mark: Mark) {
        if std::mem::replace(self.marks.get_mut(cell), mark) != mark {
            self.changed.push(cell);
        }
        if mark != Mark::Body {
            self.overdrawn.push(cell);
        }
    }
}
