//! The rules.

mod grid;
mod occupancy;
mod snake;

use std::ops::ControlFlow::{self, Break, Continue};

use common::direction::Direction;
use common::random::{Generator, GlibcRandom};
use common::size::Size;
use replay::Ending;

pub use grid::{Cell, Grid};
pub use snake::SEGMENT_SIZE;

use crate::settings::Settings;
use snake::Snake;

pub const SMALLEST: Size = Size {
    rows: 10,
    columns: 10,
};
/// Row 0 has the status line.
const TOP_WALL: usize = 1;

/// The cells that the bug and the tail have left in one move. Shed skin is never among them.
pub type Vacated = [Option<Cell>; 2];

/// The largest winning size that fits on a screen.
pub fn largest_size(screen: Size) -> u64 {
    (screen.rows as u64 - 3) * (screen.columns as u64 - 3)
}

/// The size at which the game is won: the one in `settings`, unless that does not fit on the screen.
pub fn winning_size(settings: Settings, screen: Size) -> u64 {
    settings.max_size.min(largest_size(screen))
}

#[derive(Clone)]
pub struct Game {
    settings: Settings,
    /// The winning size, which the screen may have lowered.
    max_size: u64,
    random: GlibcRandom,
    /// The last column and row of the screen, which are walls.
    right: usize,
    bottom: usize,
    snake: Snake,
    head: Cell,
    facing: Option<Direction>,
    size: u64,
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
            max_size: winning_size(settings, screen),
            random: GlibcRandom::new(seed),
            right,
            bottom,
            snake: Snake::new(screen),
            head,
            facing: None,
            size: settings.size,
            bug: head,
            bugs_eaten: 0,
            bug_retries: 0,
            moves_since_bug: 0,
            moves_since_shed: 0,
            ending: None,
        };
        game.ending = game.advance(0, &mut None).break_value();
        game.place_bug();
        game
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
        matches!(self.ending, Some(Ending::Wall | Ending::Bite))
    }

    pub fn bug(&self) -> Cell {
        self.bug
    }

    pub fn is_snake(&self, cell: Cell) -> bool {
        self.snake.is_on(cell)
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
    pub fn step(&mut self, direction: Direction) -> Vacated {
        let mut vacated = Vacated::default();
        self.ending = self.try_step(direction, &mut vacated).break_value();
        vacated
    }

    fn try_step(
        &mut self,
        direction: Direction,
        [old_bug, old_tail]: &mut Vacated,
    ) -> ControlFlow<Ending> {
        self.move_head(direction)?;
        if !self.settings.cannibal && self.snake_covers(self.head) {
            return Break(Ending::Bite);
        }
        if self.head == self.bug {
            self.bugs_eaten += 1;
            self.advance(self.settings.grow, old_tail)?;
            self.place_bug();
        } else {
            if count_move(&mut self.moves_since_bug, self.settings.evade) {
                *old_bug = Some(self.bug);
                self.place_bug();
            }
            let sheds = count_move(&mut self.moves_since_shed, self.settings.shed);
            self.advance(if sheds { self.settings.sheds } else { 0 }, old_tail)?;
        }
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
                return Break(Ending::Wall);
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
    fn advance(&mut self, change: u64, old_tail: &mut Option<Cell>) -> ControlFlow<Ending> {
        *old_tail = self.snake.tail();
        self.size = self.size.wrapping_add(change).min(self.max_size);
        if self.size == self.max_size {
            return Break(Ending::Won);
        }
        self.snake.drop_tail(self.size);
        self.snake.add_head(self.head);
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

    pub fn is_wall(&self, Cell { row, column }: Cell) -> bool {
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
