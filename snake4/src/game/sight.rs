//! What to show on each cell. The front ends turn these meanings into characters or pictures.

use common::direction::Direction;

use super::field::{Content, HEIGHT, Position, WIDTH};
use super::fruit::{FruitKind, Ripeness};
use super::level::Tick;
use super::mushroom::Growth;
use super::{Game, Status};

/// How long a skull's eyes stay lit, and then dark.
const PULSE_TIME: Tick = 12;
/// How long the headbanger's hammer stays in each position.
const SWING_TIME: Tick = 4;

/// What the player sees on a cell, including the current frame of any animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    /// An empty cell.
    Nothing,
    /// The fence around the field.
    Fence,
    /// The snake's head, facing in this direction.
    Head(Direction),
    /// A part of the body, joined to its neighbours towards the tail and towards the head.
    Body(Direction, Direction),
    /// The tip of the tail, joined to the neighbour in this direction.
    Tail(Direction),
    /// The place where the snake has just died.
    Splat,
    /// A fruit.
    Fruit(FruitKind, Ripeness),
    /// A mushroom.
    Mushroom(Growth),
    /// The skull that a rotten fruit leaves.
    Skull {
        /// Whether its eyes are lit at this moment.
        glowing: bool,
    },
    /// The slim-pill.
    Pill,
    /// The headbanger.
    Headbanger(Swing),
}

/// The position of the headbanger's hammer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swing {
    /// At the top of the swing.
    Raised,
    /// On the way down or up.
    Midway,
    /// At the bottom of the swing.
    Striking,
}

impl Game {
    /// The positions of the headbanger, the pill, and then the fruit and mushrooms.
    pub(crate) fn places_of_interest(&self) -> impl Iterator<Item = Position> {
        let visitors = [self.headbanger.visitor.position, self.pill.visitor.position];
        visitors
            .into_iter()
            .flatten()
            .chain(self.field.perishables().iter().copied())
    }

    /// Every cell that may show something other than bare floor or fence.
    pub fn occupied_cells(&self) -> impl Iterator<Item = Position> {
        let skulls = self.field.skulls().iter().copied();
        (self.snake.cells().chain(skulls)).chain(self.places_of_interest())
    }

    /// What to show on `cell`. A position outside the board shows [`Sight::Nothing`].
    // Inlined because the terminal calls it for every cell on every tick.
    #[inline(always)]
    pub fn sight(&self, cell: Position) -> Sight {
        if cell.x >= WIDTH || cell.y >= HEIGHT {
            return Sight::Nothing;
        }
        if self.status == Status::Dead && cell == self.snake.head {
            return Sight::Splat;
        }
        match self.field.get(cell) {
            Content::Free => Sight::Nothing,
            Content::Fence => Sight::Fence,
            Content::Snake {
                entered,
                left: None,
            } => Sight::Head(entered),
            Content::Snake {
                left: Some(left), ..
            } if cell == self.snake.tail() => Sight::Tail(left),
            Content::Snake {
                entered,
                left: Some(left),
            } => Sight::Body(entered.reverse(), left),
            Content::Fruit(fruit) => Sight::Fruit(fruit.kind, fruit.ripeness(self.now)),
            Content::Mushroom(mushroom) => Sight::Mushroom(mushroom.growth(self.now)),
            Content::Skull => Sight::Skull {
                glowing: self.now / PULSE_TIME % 2 == 1,
            },
            Content::Pill => Sight::Pill,
            Content::Headbanger => Sight::Headbanger(match self.now / SWING_TIME % 4 {
                0 => Swing::Raised,
                2 => Swing::Striking,
                _ => Swing::Midway,
            }),
        }
    }
}
