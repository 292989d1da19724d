//! How a review shows a mistake on the board, both in its report and in `watch`.
//!
//! With colour, a marked cell keeps its digit and gets a background. Without colour, a symbol takes the digit's place.

use std::io::{self, IsTerminal};

use common::process::environment;
use common::terminal::style::{Colour, Style};

use crate::game::Cell;

/// The marked cells of one mistake. If a cell has two marks, the later one shows.
pub type Marks = Vec<(Cell, Mark)>;

/// What a review shows on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The player's moves ate it.
    Played,
    /// The better move would have eaten it.
    Better,
    /// The player's moves cut it off.
    CutOff,
}

impl Mark {
    /// Red, cyan and blue differ even for a player who cannot tell red from green.
    pub fn style(self) -> Style {
        match self {
            Self::Played => Style::PLAIN.on(Colour::RED).bold(),
            Self::Better => Style::new(Colour::BLACK).on(Colour::CYAN),
            Self::CutOff => Style::PLAIN.on(Colour::BLUE),
        }
    }

    /// The character for a marked cell that holds `digit`.
    pub fn character(self, digit: Option<u8>, has_colour: bool) -> char {
        match digit {
            Some(digit) if has_colour => char::from(b'0' + digit),
            _ => self.symbol_and_meaning().0,
        }
    }

    fn symbol_and_meaning(self) -> (char, &'static str) {
        match self {
            Self::Played => ('x', "played"),
            Self::Better => ('o', "better"),
            Self::CutOff => ('#', "cut off"),
        }
    }
}

/// A label for each kind of mark among `marks`. With colour, it must be drawn in the mark's style.
pub fn legend(marks: &[(Cell, Mark)], has_colour: bool) -> Vec<(Mark, String)> {
    let label = |mark: Mark| match mark.symbol_and_meaning() {
        (_, meaning) if has_colour => (mark, meaning.to_owned()),
        (symbol, meaning) => (mark, format!("{symbol} {meaning}")),
    };
    [Mark::Played, Mark::Better, Mark::CutOff]
        .into_iter()
        .filter(|&kind| marks.iter().any(|&(_, mark)| mark == kind))
        .map(label)
        .collect()
}

/// Whether a review should use colour, provided that the terminal has it.
pub fn is_colour_wanted() -> bool {
    io::stdout().is_terminal() && environment::variable("NO_COLOR").is_none()
}
