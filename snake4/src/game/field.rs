//! The board and what is on each cell of it.

use common::direction::Direction;
use common::random::Generator;

use super::fruit::Fruit;
use super::level::Tick;
use super::mushroom::Mushroom;

/// The number of cells across the board, including the fence.
pub const WIDTH: usize = 61;
/// The number of cells down the board, including the fence.
pub const HEIGHT: usize = 47;
/// Mushrooms and the headbanger never appear closer to the snake's head than this.
const SAFE_DISTANCE_SQUARED: usize = 150;

/// A cell of the board. The top left corner of the fence is (0, 0).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The column, from 0 at the left to 60.
    pub x: usize,
    /// The row, from 0 at the top to 46.
    pub y: usize,
}

impl Position {
    /// Every cell of the board, row by row.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| Self { x, y }))
    }

    pub(crate) fn is_fence(self) -> bool {
        self.x == 0 || self.y == 0 || self.x == WIDTH - 1 || self.y == HEIGHT - 1
    }

    /// The cell one step away. Only things inside the fence move, so it is always on the board.
    pub(super) fn moved(self, (dx, dy): (isize, isize)) -> Self {
        Self {
            x: self.x.wrapping_add_signed(dx),
            y: self.y.wrapping_add_signed(dy),
        }
    }

    fn is_far_from(self, other: Self) -> bool {
        self.x.abs_diff(other.x).pow(2) + self.y.abs_diff(other.y).pow(2) >= SAFE_DISTANCE_SQUARED
    }

    /// The cell's place in [`Position::all`].
    pub(crate) fn index(self) -> usize {
        self.y * WIDTH + self.x
    }
}

/// What occupies a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Free,
    Fence,
    Snake {
        /// The snake's heading when its head entered this cell.
        entered: Direction,
        /// Its heading when the head left, or `None` if the head is still here.
        left: Option<Direction>,
    },
    Fruit(Fruit),
    Mushroom(Mushroom),
    Skull,
    Pill,
    Headbanger,
}

impl Content {
    /// When this rots or vanishes, if it does so with age.
    fn expiry(self) -> Option<Tick> {
        match self {
            Self::Fruit(fruit) => Some(fruit.rots_at()),
            Self::Mushroom(mushroom) => Some(mushroom.vanishes),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub struct Field {
    cells: Vec<Content>,
    /// Where the fruit and mushrooms are, so that a tick need not search the board.
    perishables: Vec<Position>,
    /// Where the skulls are, so that a frame need not search the board.
    skulls: Vec<Position>,
    /// No perishable expires before this, so most ticks need not look at them. That makes checking
    /// an idle game about 40% quicker.
    next_expiry: Tick,
}

impl Field {
    pub fn new() -> Self {
        let cells = Position::all().map(|cell| {
            if cell.is_fence() {
                Content::Fence
            } else {
                Content::Free
            }
        });
        Self {
            cells: cells.collect(),
            perishables: Vec::new(),
            skulls: Vec::new(),
            next_expiry: Tick::MAX,
        }
    }

    pub fn get(&self, position: Position) -> Content {
        self.cells[position.index()]
    }

    pub fn is_free(&self, position: Position) -> bool {
        self.get(position) == Content::Free
    }

    /// Replaces the content of a cell, unless the cell is part of the fence.
    pub fn set(&mut self, position: Position, content: Content) {
        if position.is_fence() {
            return;
        }
        if self.get(position).expiry().is_some() {
            self.perishables.retain(|&other| other != position);
        }
        if let Some(expiry) = content.expiry() {
            self.next_expiry = self.next_expiry.min(expiry);
            self.perishables.push(position);
        }
        match (self.get(position), content) {
            (_, Content::Skull) => self.skulls.push(position),
            (Content::Skull, _) => self.skulls.retain(|&other| other != position),
            _ => {}
        }
        self.cells[position.index()] = content;
    }

    pub fn skulls(&self) -> &[Position] {
        &self.skulls
    }

    pub fn perishables(&self) -> &[Position] {
        &self.perishables
    }

    pub fn count_perishables(&self, predicate: impl Fn(Content) -> bool) -> usize {
        self.perishables
            .iter()
            .filter(|&&position| predicate(self.get(position)))
            .count()
    }

    /// Turns the fruit that has rotted by `now` into skulls, and takes away the mushrooms that have vanished.
    pub fn age(&mut self, now: Tick) {
        if now < self.next_expiry {
            return;
        }
        self.replace_perishables(|content| match content {
            _ if now < content.expiry()? => None,
            Content::Fruit(_) => Some(Content::Skull),
            _ => Some(Content::Free),
        });
        let expiries = (self.perishables.iter()).filter_map(|&cell| self.get(cell).expiry());
        self.next_expiry = expiries.min().unwrap_or(Tick::MAX);
    }

    /// Calls `replacement` on each fruit and mushroom, and replaces those for which it returns `Some`.
    pub fn replace_perishables(&mut self, replacement: impl Fn(Content) -> Option<Content>) {
        // Iterate backwards, because replacing an item removes it from the list.
        for index in (0..self.perishables.len()).rev() {
            let position = self.perishables[index];
            if let Some(content) = replacement(self.get(position)) {
                self.set(position, content);
            }
        }
    }

    pub fn random_free_cell(&self, random: &mut impl Generator) -> Option<Position> {
        random_cell(random, |cell| self.is_free(cell))
    }

    /// Picks a random free cell at a safe distance from `head`.
    pub fn far_free_cell(&self, random: &mut impl Generator, head: Position) -> Option<Position> {
        random_cell(random, |cell| self.is_free(cell) && cell.is_far_from(head))
    }
}

/// Draws cells inside the fence until `accept` returns true. Returns `None` if it never would.
fn random_cell(random: &mut impl Generator, accept: impl Fn(Position) -> bool) -> Option<Position> {
    // The original lacks this check, and hangs on a full board.
    Position::all().find(|&cell| accept(cell))?;
    let draw = || Position {
        x: random.below(WIDTH - 2) + 1,
        y: random.below(HEIGHT - 2) + 1,
    };
    std::iter::repeat_with(draw).find(|&cell| accept(cell))
}
