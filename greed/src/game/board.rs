//! The size of a board and its largest digit.

use std::fmt;
use std::ops::RangeInclusive;

use scores::format::greed::Board as TableBoard;

const SHORTEST_SIDE: usize = 2;
/// With its status line, the largest board fills the largest screen.
const LONGEST_SIDE: usize = 999;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board(TableBoard);

impl Default for Board {
    /// The only board of greed 4.2.
    fn default() -> Self {
        Self(TableBoard::STANDARD)
    }
}

impl Board {
    pub const SYNTAX: &str =
        "WIDTHxHEIGHT, each from 2 to 999, optionally with :LARGEST, a digit from 1 to 9";

    /// As in greed's later releases, no digit is more than half of the shorter side, rounded up.
    pub fn new(width: usize, height: usize, largest_digit: u8) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(SHORTEST_SIDE, LONGEST_SIDE));
        let largest_digit = usize::from(largest_digit).min(width.min(height).div_ceil(2));
        Self(TableBoard {
            width: width as i32,
            height: height as i32,
            largest_digit: largest_digit as i32,
        })
    }

    /// Parses text of the form [`Board::SYNTAX`].
    pub fn parse(text: &str) -> Option<Self> {
        let (size, largest_digit) = Self::split_largest_digit(text)?;
        let (width, height) = size.split_once(['x', 'X'])?;
        let side = |digits| parse_number(digits, SHORTEST_SIDE..=LONGEST_SIDE);
        Some(Self::new(side(width)?, side(height)?, largest_digit))
    }

    /// Splits `SIZE:LARGEST` into the size's text and the digit, which is 9 if it is left out.
    pub fn split_largest_digit(text: &str) -> Option<(&str, u8)> {
        let (size, digit) = text.split_once(':').unwrap_or((text, "9"));
        Some((size, parse_number(digit, 1..=9)? as u8))
    }

    pub fn width(self) -> usize {
        self.0.width as usize
    }

    pub fn height(self) -> usize {
        self.0.height as usize
    }

    pub fn largest_digit(self) -> u8 {
        self.0.largest_digit as u8
    }

    /// The same board, as the score table describes it.
    pub fn in_table(self) -> TableBoard {
        self.0
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}x{}:{}",
            self.0.width, self.0.height, self.0.largest_digit
        )
    }
}

fn parse_number(digits: &str, range: RangeInclusive<usize>) -> Option<usize> {
    let digits = digits.trim();
    let number = digits.parse().ok()?;
    (range.contains(&number) && !digits.starts_with('+')).then_some(number)
}
