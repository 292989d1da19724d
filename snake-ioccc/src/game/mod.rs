//! The rules.

mod canvas;
mod occupancy;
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
/// The status line is always shorter than this, so on a wider screen it cannot wrap.
const LONGEST_STATUS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won,
    HitWall,
    BitItself,
}

/// The largest winning size that fits on a screen.
pub fn largest_size(screen: Size) -> u64 {
    (screen.rows as u64 - 3) * (screen.columns as u64 - 3)
}

#[derive(Clone)]
pub struct Game {
    settings: Settings,
    /// The winning size, which the screen may have lowered.
    max_size: u64,
    random: GlibcRandom,
    /// `None` in a headless game. No rule depends on what is drawn.
    canvas: Option<Canvas>,
    /// The last column and row of the screen, which are walls.
    right: usize,
    bottom: usize,
    snake: Snake,
    head: Cell,
    facing: Option<Direction>,
    size: u64,
    /// How many rows from the top need their walls drawn: all at first, then those under the status line.
    rows_needing_walls: usize,
    bug: Cell,
    bugs_eaten: u64,
    /// How often the bug has landed on the snake and has had to be placed again.
    bug_retries: u64,
    moves_since_bug: u64,
    moves_since_shed: u64,
    ending: Option<Ending>,
}

impl Game {
    /// `screen` must be at least [`SMALLEST`]. A game that starts at the winning size has already ended.
    pub fn new(settings: Settings, screen: Size, seed: u32) -> Self {
        let (right, bottom) = (screen.columns - 1, screen.rows - 1);
        let head = Cell {
            row: bottom / 2,
            column: right / 2,
        };
        let mut game = Self {
            settings,
            max_size: settings.max_size.min(largest_size(screen)),
            random: GlibcRandom::new(seed),
            canvas: Some(Canvas::new(screen)),
            right,
            bottom,
            snake: Snake::new(screen),
            head,
            facing: None,
            size: settings.size,
            rows_needing_walls: screen.rows,
            bug: head,
            bugs_eaten: 0,
            bug_retries: 0,
            moves_since_bug: 0,
            moves_since_shed: 0,
            ending: None,
        };
        game.ending = game.advance(0).break_value();
        game.place_bug();
        game.draw_frame();
        game
    }

    /// The same game without its canvas, which makes each move much faster.
    pub fn headless(self) -> Self {
        Self {
            canvas: None,
            ..self
        }
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The size of the screen at the start, which the field keeps.
    pub fn screen_size(&self) -> Size {
        Size {
            rows: self.bottom + 1,
            columns: self.right + 1,
        }
    }

    pub fn head(&self) -> Cell {
        self.head
    }

    /// The direction of the last move.
    pub fn facing(&self) -> Option<Direction> {
        self.facing
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub fn is_dead(&self) -> bool {
        matches!(self.ending, Some(Ending::HitWall | Ending::BitItself))
    }

    /// What is drawn on a cell below row 0.
    pub fn mark(&self, cell: Cell) -> Mark {
        self.canvas
            .as_ref()
            .map_or(Mark::Blank, |canvas| canvas.get(cell))
    }

    /// A cell whose mark has changed and that has not been returned yet.
    pub fn next_changed(&mut self) -> Option<Cell> {
        self.canvas.as_mut()?.next_changed()
    }

    /// For a caller that draws every cell, or none, so that the changes do not pile up.
    pub fn forget_changes(&mut self) {
        if let Some(canvas) = &mut self.canvas {
            canvas.forget_changes();
        }
    }

    pub fn bugs_eaten(&self) -> u64 {
        self.bugs_eaten
    }

    pub fn bug_retries(&self) -> u64 {
        self.bug_retries
    }

    pub fn status(&self) -> String {
        let Self {
            head: Cell { row, column },
            right,
            bottom,
            size,
            bugs_eaten,
            max_size,
            ..
        } = self;
        format!("X:{column}/{right} Y:{row}/{bottom} S:{size}/{max_size} B:{bugs_eaten}")
    }

    /// Makes one move. The game must not have ended.
    pub fn step(&mut self, direction: Direction) {
        self.ending = self.try_step(direction).break_value();
    }

    fn try_step(&mut self, direction: Direction) -> ControlFlow<Ending> {
        self.move_head(direction)?;
        if !self.settings.cannibal && self.snake_covers(self.head) {
            return Break(Ending::BitItself);
        }
        if self.head == self.bug {
            self.bugs_eaten += 1;
            self.advance(self.settings.grow)?;
            self.place_bug();
        } else {
            if count_move(&mut self.moves_since_bug, self.settings.evade) {
                self.draw(self.bug, Mark::Blank);
                self.place_bug();
            }
            let sheds = count_move(&mut self.moves_since_shed, self.settings.shed);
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

    /// Adds `change` to the size, and moves the body up to the head.
    fn advance(&mut self, change: u64) -> ControlFlow<Ending> {
        if let Some(tail) = self.snake.tail() {
            self.draw(tail, Mark::Blank);
        }
        self.size = self.size.wrapping_add(change).min(self.max_size);
        if self.size == self.max_size {
            return Break(Ending::Won);
        }
        self.snake.drop_tail(self.size);
        if let Some(canvas) = &mut self.canvas {
            canvas.restore_body(|cell| self.snake.is_on(cell));
        }
        self.snake.add_head(self.head);
        self.draw(self.head, Mark::Head(self.facing));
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
            if !self.snake_covers(self.bug) {
                return;
            }
            self.bug_retries += 1;
        }
    }

    fn draw(&mut self, cell: Cell, mark: Mark) {
        if let Some(canvas) = &mut self.canvas {
            canvas.draw(cell, mark);
        }
    }

    /// Draws the walls, the bug, and then any part of the status line that wraps below row 0.
    fn draw_frame(&mut self) {
        if self.canvas.is_none() {
            return;
        }
        let columns = self.right + 1;
        let cell_at = |index: usize| Cell {
            row: index / columns,
            column: index % columns,
        };
        for cell in (TOP_WALL * columns..self.rows_needing_walls * columns).map(cell_at) {
            if self.is_wall(cell) {
                self.draw(cell, Mark::Wall);
            }
        }
        self.rows_needing_walls = 0;
        self.draw(self.bug, Mark::Bug);
        if columns < LONGEST_STATUS {
            // As curses prints it, its newline blanks the rest of the row where it ends.
            let status = self.status();
            self.rows_needing_walls = status.len() / columns + 1;
            let blanks = std::iter::repeat_n(Mark::Blank, columns - status.len() % columns);
            let marks = status.bytes().map(Mark::Text).chain(blanks);
            for (index, mark) in marks.enumerate().skip(columns) {
                self.draw(cell_at(index), mark);
            }
        }
    }

    fn is_wall(&self, Cell { row, column }: Cell) -> bool {
        row == TOP_WALL || row == self.bottom || column == 0 || column == self.right
    }

    fn snake_covers(&self, cell: Cell) -> bool {
        self.size > 0 && self.snake.is_on(cell)
    }
}

/// Counts a move. On reaching `period`, it resets the count and returns true. A period of 0 means never.
fn count_move(count: &mut u64, period: u64) -> bool {
    *count += 1;
    let is_due = *count == period;
    if is_due {
        *count = 0;
    }
    is_due
}
