//! The four ways that an arrow key points and a snake heads.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    North,
    East,
    South,
    West,
}

impl Direction {
    /// Clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub fn reverse(self) -> Self {
        match self {
            Self::North => Self::South,
            Self::East => Self::West,
            Self::South => Self::North,
            Self::West => Self::East,
        }
    }

    /// The letters of [`Direction::ALL`] in a recording.
    pub const LETTERS: &str = "nesw";

    pub fn letter(self) -> char {
        Self::LETTERS.as_bytes()[self as usize].into()
    }

    pub fn of_letter(letter: char) -> Option<Self> {
        Some(Self::ALL[Self::LETTERS.find(letter)?])
    }

    /// One step as `(dx, dy)`, with y downward.
    pub fn step(self) -> (isize, isize) {
        match self {
            Self::North => (0, -1),
            Self::East => (1, 0),
            Self::South => (0, 1),
            Self::West => (-1, 0),
        }
    }
}
