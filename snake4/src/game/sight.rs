//! What a front end is to show on a cell: meanings, which it turns into glyphs or pictures.

use common::direction::Direction;

use super::field::{Content, HEIGHT, Position, WIDTH};
use super::fruit::{FruitKind, Ripeness};
use super::mushroom::Growth;
use super::{Game, Status, Tick};

const PULSE_TIME: Tick = 12;
const SWING_TIME: Tick = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    Nothing,
    Fence,
    /// Facing this way.
    Head(Direction),
    /// Joined to the neighbours on these two sides.
    Body(Direction, Direction),
    /// Joined to the neighbour on this side.
    Tail(Direction),
    Splat,
    Fruit(FruitKind, Ripeness),
    Mushroom(Growth),
    Skull {
        glowing: bool,
    },
    Pill,
    Headbanger(Swing),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swing {
    Raised,
    Midway,
    Striking,
}

impl Game {
    /// Where the headbanger, the pill, and then the fruit and mushrooms are.
    pub(crate) fn places_of_interest(&self) -> impl Iterator<Item = Position> {
        let visitors = [self.headbanger.visitor.position, self.pill.visitor.position];
        visitors
            .into_iter()
            .flatten()
            .chain(self.field.perishables().iter().copied())
    }

    // Front ends ask for every cell on every tick.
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
