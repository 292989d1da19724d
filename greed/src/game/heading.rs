//! The eight directions in which the player can move.

use common::direction::{Direction, STEPS};
use strum::{Display, VariantArray};

/// The eight directions of a move, in the order of [`STEPS`], by which the solver numbers them.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Heading {
    NorthWest,
    North,
    NorthEast,
    West,
    East,
    SouthWest,
    South,
    SouthEast,
}

impl Heading {
    pub const ALL: &[Self] = Self::VARIANTS;
    /// The keys for [`Heading::ALL`]. Recordings use the letters.
    pub const LETTERS: &str = "ykuhlbjn";
    const DIGITS: &str = "78946123";

    pub fn of_key(key: char) -> Option<Self> {
        let place = Self::LETTERS
            .find(key.to_ascii_lowercase())
            .or_else(|| Self::DIGITS.find(key))?;
        Some(Self::ALL[place])
    }

    pub fn letter(self) -> char {
        Self::LETTERS.as_bytes()[self as usize].into()
    }

    /// One step as `(dx, dy)`, with y downward.
    pub fn step(self) -> (isize, isize) {
        STEPS[self as usize]
    }
}

impl From<Direction> for Heading {
    fn from(arrow: Direction) -> Self {
        match arrow {
            Direction::North => Self::North,
            Direction::East => Self::East,
            Direction::South => Self::South,
            Direction::West => Self::West,
        }
    }
}
