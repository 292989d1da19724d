//! The size of a board and its largest digit, and `GREED_BOARD`, which chooses them.

use std::fmt;

use common::environment;
use common::screen::Size;
use scores::greed::Board as TableBoard;

const VARIABLE: &str = "GREED_BOARD";
const SHORTEST_SIDE: usize = 2;
/// With its status line, the largest board fills the largest screen.
const LONGEST_SIDE: usize = 999;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    width: usize,
    height: usize,
    largest_digit: u8,
}

impl Default for Board {
    /// The only board of greed 4.2.
    fn default() -> Self {
        let TableBoard {
            width,
            height,
            largest_digit,
        } = TableBoard::STANDARD;
        Self::new(width as usize, height as usize, largest_digit as u8)
    }
}

impl Board {
    pub const SYNTAX: &str =
        "WIDTHxHEIGHT, each from 2 to 999, optionally with :LARGEST, a digit from 1 to 9";

    /// As in greed's later releases, no digit is more than half of the shorter side, rounded up.
    fn new(width: usize, height: usize, largest_digit: u8) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(SHORTEST_SIDE, LONGEST_SIDE));
        let largest_digit = usize::from(largest_digit).min(width.min(height).div_ceil(2)) as u8;
        Self {
            width,
            height,
            largest_digit,
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        match BoardChoice::parse(text)? {
            BoardChoice::Fixed(board) => Some(board),
            BoardChoice::Full { .. } => None,
        }
    }

    pub fn width(self) -> usize {
        self.width
    }

    pub fn height(self) -> usize {
        self.height
    }

    pub fn largest_digit(self) -> u8 {
        self.largest_digit
    }

    /// The same board, as the score table describes it.
    pub fn in_table(self) -> TableBoard {
        TableBoard {
            width: self.width as i32,
            height: self.height as i32,
            largest_digit: self.largest_digit.into(),
        }
    }

    /// Each board has a personal best of its own.
    pub fn category(self) -> String {
        format!("board {self}")
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}:{}", self.width, self.height, self.largest_digit)
    }
}

/// The value of `GREED_BOARD`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardChoice {
    Fixed(Board),
    /// As large as the screen allows.
    Full {
        largest_digit: u8,
    },
}

impl BoardChoice {
    pub fn from_environment() -> Result<Self, String> {
        let Some(value) = environment::variable(VARIABLE) else {
            return Ok(Self::Fixed(Board::default()));
        };
        (value.to_str().and_then(Self::parse)).ok_or_else(|| {
            environment::bad_value(VARIABLE, &value, &format!("full or {}", Board::SYNTAX))
        })
    }

    fn parse(text: &str) -> Option<Self> {
        let number = |digits: &str, least: usize, most: usize| {
            let digits = Some(digits.trim()).filter(|digits| !digits.starts_with('+'))?;
            digits
                .parse()
                .ok()
                .filter(|number| (least..=most).contains(number))
        };
        let (size, largest_digit) = text.split_once(':').unwrap_or((text, "9"));
        let largest_digit = number(largest_digit, 1, 9)? as u8;
        if size.trim().eq_ignore_ascii_case("full") {
            return Some(Self::Full { largest_digit });
        }
        let (width, height) = size.split_once(['x', 'X'])?;
        let side = |digits: &str| number(digits, SHORTEST_SIDE, LONGEST_SIDE);
        Some(Self::Fixed(Board::new(
            side(width)?,
            side(height)?,
            largest_digit,
        )))
    }

    /// The board to play on a screen of this size.
    pub fn on(self, screen: Size) -> Board {
        match self {
            Self::Fixed(board) => board,
            Self::Full { largest_digit } => Board::new(
                screen.columns.saturating_sub(1),
                screen.rows.saturating_sub(3),
                largest_digit,
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_choice_gives_its_board_with_the_digit_capped_by_both_sides() {
        for (choice, board) in [
            ("79x22", "79x22:9"),
            ("full", "99x37:9"),
            ("full:4", "99x37:4"),
            ("2x2", "2x2:1"),
            ("30X7:5", "30x7:4"),
            ("8x999", "8x999:4"),
        ] {
            let screen = Size {
                rows: 40,
                columns: 100,
            };
            assert_eq!(
                BoardChoice::parse(choice).unwrap().on(screen).to_string(),
                board
            );
        }
    }

    #[test]
    fn nonsense_is_refused() {
        for choice in [
            "1x9", "9x1000", "9x9:0", "9x9:10", "9x9:", "9", "x", ":5", "-9x9", "9x9x9", "fuller",
        ] {
            assert_eq!(BoardChoice::parse(choice), None, "{choice}");
        }
    }
}
