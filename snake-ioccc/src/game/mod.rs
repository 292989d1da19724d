//! The rules.

mod canvas;
mod snake;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow::{self, Break, Continue};

use common::direction::Direction;
use common::random::{Generator, GlibcRandom};
use common::screen::Size;

pub use canvas::{Canvas, Cell, Mark};

use crate::settings::Settings;
use snake::Snake;

pub const SMALLEST: Size = Size {
    rows: 10,
    columns: 10,
};
/// Row 0 has the status line.
const TOP_WALL: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won,
    HitWall,
    BitItself,
}

/// The winning size that a screen allows at most.
pub fn largest_size(screen: Size) -> u64 {
    (screen.rows as u64 - 3) * (screen.columns as u64 - 3)
}

#[derive(Clone)]
pub struct Game {
    settings: Settings,
    random: GlibcRandom,
    pub canvas: Canvas,
    /// The last column and row of the screen, which are walls.
    right: usize,
    bottom: usize,
    snake: Snake,
    head: Cell,
    facing: Option<Direction>,
    size: u64,
    /// From the top, the rows whose walls are yet to be drawn or were last drawn over.
    spoiled_rows: usize,
    bug: Cell,
    bugs_eaten: u64,
    moves_since_bug: u64,
    moves_since_shed: u64,
}

impl Game {
    /// `screen` must hold [`SMALLEST`]. A game may be won before it has begun.
    pub fn start(settings: Settings, screen: Size, seed: u32) -> (Self, ControlFlow<Ending>) {
        let (right, bottom) = (screen.columns - 1, screen.rows - 1);
        let head = Cell {
            row: bottom / 2,
            column: right / 2,
        };
        let mut game = Self {
            settings: Settings {
                max_size: settings.max_size.min(largest_size(screen)),
                ..settings
            },
            random: GlibcRandom::new(seed),
            canvas: Canvas::new(screen),
            right,
            bottom,
            snake: Snake::new(screen),
            head,
            facing: None,
            size: settings.size,
            spoiled_rows: screen.rows,
            bug: head,
            bugs_eaten: 0,
            moves_since_bug: 0,
            moves_since_shed: 0,
        };
        let flow = game.advance(0);
        game.place_bug();
        game.draw_frame();
        (game, flow)
    }

    pub fn bugs_eaten(&self) -> u64 {
        self.bugs_eaten
    }

    pub fn status(&self) -> String {
        let Self {
            head: Cell { row, column },
            right,
            bottom,
            size,
            bugs_eaten,
            ..
        } = self;
        format!(
            "X:{column}/{right} Y:{row}/{bottom} S:{size}/{} B:{bugs_eaten}",
            self.settings.max_size
        )
    }

    pub fn step(&mut self, direction: Direction) -> ControlFlow<Ending> {
        self.move_head(direction)?;
        if !self.settings.cannibal && self.is_alive_on(self.head) {
            return Break(Ending::BitItself);
        }
        if self.head == self.bug {
            self.bugs_eaten += 1;
            self.advance(self.settings.grow)?;
            self.place_bug();
        } else {
            if has_come_round(&mut self.moves_since_bug, self.settings.evade) {
                self.canvas.draw(self.bug, Mark::Blank);
                self.place_bug();
            }
            let sheds = has_come_round(&mut self.moves_since_shed, self.settings.shed);
            self.advance(if sheds { self.settings.sheds } else { 0 })?;
        }
        self.draw_frame();
        Continue(())
    }

    fn move_head(&mut self, direction: Direction) -> ControlFlow<Ending> {
        let (dx, dy) = direction.step();
        self.facing = Some(direction);
        self.head = Cell {
            row: self.head.row.wrapping_add_signed(dy),
            column: self.head.column.wrapping_add_signed(dx),
        };
        if self.is_wall(self.head) {
            if !self.settings.passable_walls {
                return Break(Ending::HitWall);
            }
            match direction {
                Direction::North => self.head.row = self.bottom - 1,
                Direction::South => self.head.row = TOP_WALL + 1,
                Direction::West => self.head.column = self.right - 1,
                Direction::East => self.head.column = 1,
            }
        }
        Continue(())
    }

    fn advance(&mut self, change: u64) -> ControlFlow<Ending> {
        self.snake.erase_tail(&mut self.canvas);
        self.size = self.size.wrapping_add(change).min(self.settings.max_size);
        if self.size == self.settings.max_size {
            return Break(Ending::Won);
        }
        self.snake.advance(self.size, self.head, &mut self.canvas);
        self.canvas.draw(self.head, Mark::Head(self.facing));
        Continue(())
    }

    /// There is always room: the largest size leaves a column of the field free.
    fn place_bug(&mut self) {
        self.moves_since_bug = 0;
        loop {
            let column = self.random.below(self.right - 1) + 1;
            self.bug = Cell {
                row: self.random.below(self.bottom - 2) + 2,
                column,
            };
            if !self.is_alive_on(self.bug) {
                return;
            }
        }
    }

    /// Draws the walls, the bug, and then the status line.
    fn draw_frame(&mut self) {
        let columns = self.right + 1;
        let cell_at = |index: usize| Cell {
            row: index / columns,
            column: index % columns,
        };
        for cell in (TOP_WALL * columns..self.spoiled_rows * columns).map(cell_at) {
            if self.is_wall(cell) {
                self.canvas.draw(cell, Mark::Wall);
            }
        }
        self.canvas.draw(self.bug, Mark::Bug);

        // As curses prints it: on a narrow screen it wraps, and its newline blanks the rest of a row.
        let status = self.status();
        self.spoiled_rows = status.len() / columns + 1;
        let blanks = std::iter::repeat_n(Mark::Blank, columns - status.len() % columns);
        for (index, mark) in status.bytes().map(Mark::Text).chain(blanks).enumerate() {
            self.canvas.draw(cell_at(index), mark);
        }
    }

    fn is_wall(&self, Cell { row, column }: Cell) -> bool {
        row == TOP_WALL || row == self.bottom || column == 0 || column == self.right
    }

    fn is_alive_on(&self, cell: Cell) -> bool {
        self.size > 0 && self.snake.is_on(cell)
    }
}

/// Counts a move, and says whether that makes `period` of them. A period of 0 never comes round.
fn has_come_round(count: &mut u64, period: u64) -> bool {
    if period > 0 {
        *count = (*count + 1) % period;
    }
    period > 0 && *count == 0
}
