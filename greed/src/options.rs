//! The command line, which is nothing or a dash and one other byte, and `GREED_BOARD`.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;

use common::error::Result;
use common::process::environment;
use common::size::Size;

use crate::game::Board;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Play { highlight: bool },
    ListScores,
    Usage,
}

/// `arguments` is without the program's name.
pub fn parse(arguments: &[OsString]) -> Request {
    match arguments {
        [] => Request::Play { highlight: false },
        [option] => match option.as_bytes() {
            b"-s" => Request::ListScores,
            // The original ignores an unknown letter, and plays.
            [b'-', letter] => Request::Play {
                highlight: *letter == b'p',
            },
            _ => Request::Usage,
        },
        _ => Request::Usage,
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
    pub fn from_environment() -> Result<Self> {
        let expected = format!("full or {}", Board::SYNTAX);
        let choice = environment::parsed("GREED_BOARD", &expected, Self::parse)?;
        Ok(choice.unwrap_or(Self::Fixed(Board::default())))
    }

    fn parse(text: &str) -> Option<Self> {
        let (size, largest_digit) = Board::split_largest_digit(text)?;
        if size.trim().eq_ignore_ascii_case("full") {
            Some(Self::Full { largest_digit })
        } else {
            Board::parse(text).map(Self::Fixed)
        }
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
    fn any_two_byte_option_but_s_plays() {
        let request = |option: &str| parse(&[option.into()]);
        assert_eq!(request("-s"), Request::ListScores);
        assert_eq!(request("-p"), Request::Play { highlight: true });
        assert_eq!(request("--"), Request::Play { highlight: false });
        assert_eq!(request("-é"), Request::Usage);
    }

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
