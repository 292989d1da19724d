//! The four directions of an arrow key or a snake, and the eight of a move in greed.

/// One step to each of a cell's eight neighbours, in reading order, as `(dx, dy)` with y downward.
pub const STEPS: [(isize, isize); 8] = [
    (-1, -1),
    (0, -1),
    (1, -1),
    (-1, 0),
    (1, 0),
    (-1, 1),
    (0, 1),
    (1, 1),
];

/// A direction on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Up.
    North,
    /// Right.
    East,
    /// Down.
    South,
    /// Left.
    West,
}

impl Direction {
    /// Every direction, clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The opposite direction.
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

    /// The letter for this direction in a recording.
    pub fn letter(self) -> char {
        Self::LETTERS.as_bytes()[self as usize].into()
    }

    /// The direction that `letter` stands for in a recording.
    pub fn of_letter(letter: char) -> Option<Self> {
        Some(Self::ALL[Self::LETTERS.find(letter)?])
    }

    /// One step as `(dx, dy)`, where y increases downward.
    pub fn step(self) -> (isize, isize) {
        match self {
            Self::North => (0, -1),
            Self::East => (1, 0),
            Self::South => (0, 1),
            Self::West => (-1, 0),
        }
    }
}
