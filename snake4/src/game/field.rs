//! The board and what is on each cell of it.

use common::direction::Direction;
use common::random::Generator;

use super::fruit::Fruit;
use super::mushroom::Mushroom;

/// With the fence.
pub const WIDTH: usize = 61;
pub const HEIGHT: usize = 47;
/// The least squared distance from the head at which a deadly thing appears.
const FAR: usize = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub x: usize,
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

    /// Only what is inside the fence moves, so this never leaves the board.
    pub(super) fn moved(self, (dx, dy): (isize, isize)) -> Self {
        Self {
            x: self.x.wrapping_add_signed(dx),
            y: self.y.wrapping_add_signed(dy),
        }
    }

    fn is_far_from(self, other: Self) -> bool {
        self.x.abs_diff(other.x).pow(2) + self.y.abs_diff(other.y).pow(2) >= FAR
    }

    fn index(self) -> usize {
        self.y * WIDTH + self.x
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Free,
    Fence,
    /// With the head's heading as it entered this cell, and as it left.
    Snake {
        entered: Direction,
        left: Option<Direction>,
    },
    Fruit(Fruit),
    Mushroom(Mushroom),
    Skull,
    Pill,
    Headbanger,
}

impl Content {
    fn perishes(self) -> bool {
        matches!(self, Self::Fruit(_) | Self::Mushroom(_))
    }
}

#[derive(Clone)]
pub struct Field {
    cells: Vec<Content>,
    /// Where the fruit and mushrooms are, so that a tick need not search the board.
    perishables: Vec<Position>,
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
        }
    }

    pub fn get(&self, position: Position) -> Content {
        self.cells[position.index()]
    }

    pub fn is_free(&self, position: Position) -> bool {
        self.get(position) == Content::Free
    }

    /// Replaces what is on a cell. Nothing replaces the fence.
    pub fn set(&mut self, position: Position, content: Content) {
        if position.is_fence() {
            return;
        }
        if self.get(position).perishes() {
            self.perishables.retain(|&other| other != position);
        }
        if content.perishes() {
            self.perishables.push(position);
        }
        self.cells[position.index()] = content;
    }

    pub fn perishables(&self) -> &[Position] {
        &self.perishables
    }

    pub fn count_perishables(&self, counts: impl Fn(Content) -> bool) -> usize {
        self.perishables
            .iter()
            .filter(|&&position| counts(self.get(position)))
            .count()
    }

    /// Puts `successor(content)`, where there is one, in place of each fruit and mushroom.
    pub fn replace_perishables(&mut self, successor: impl Fn(Content) -> Option<Content>) {
        // From the end, because replacing one takes it off the list.
        for index in (0..self.perishables.len()).rev() {
            let position = self.perishables[index];
            if let Some(content) = successor(self.get(position)) {
                self.set(position, content);
            }
        }
    }

    pub fn random_free_cell(&self, random: &mut impl Generator) -> Option<Position> {
        random_cell(random, |cell| self.is_free(cell))
    }

    pub fn far_free_cell(&self, random: &mut impl Generator, head: Position) -> Option<Position> {
        random_cell(random, |cell| self.is_free(cell) && cell.is_far_from(head))
    }
}

fn random_cell(random: &mut impl Generator, suits: impl Fn(Position) -> bool) -> Option<Position> {
    // With no such cell the original draws for ever.
    Position::all().find(|&cell| suits(cell))?;
    let draw = || Position {
        x: random.below(WIDTH - 2) + 1,
        y: random.below(HEIGHT - 2) + 1,
    };
    std::iter::repeat_with(draw).find(|&cell| suits(cell))
}
