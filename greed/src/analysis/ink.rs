//! Colour for the report, on a terminal that has it.

use std::fmt::Display;
use std::io::{self, IsTerminal};

use common::process::environment;
use common::terminal::terminfo::Capabilities;

use crate::mark::Mark;

/// Parameters of the ANSI escape sequence for text attributes (SGR). The colours are the theme's own.
pub const BOLD: &str = "1";
pub const RED: &str = "31";
pub const GREEN: &str = "32";

/// Wraps text in ANSI escape sequences, or leaves it plain.
#[derive(Clone, Copy)]
pub struct Ink {
    pub has_colour: bool,
}

impl Ink {
    pub fn for_stdout() -> Self {
        Self {
            has_colour: io::stdout().is_terminal()
                && environment::variable("NO_COLOR").is_none()
                && Capabilities::probe().is_ok_and(|terminal| terminal.colours),
        }
    }

    pub fn paint(self, rendition: &str, text: impl Display) -> String {
        if self.has_colour {
            format!("\x1b[{rendition}m{text}\x1b[m")
        } else {
            text.to_string()
        }
    }

    /// A mark's symbol, on a background that sets it apart from the digits on any theme.
    pub fn mark(self, mark: Mark) -> String {
        let rendition = match mark {
            Mark::Played => "1;37;41",
            Mark::Better => "30;42",
            Mark::CutOff => "30;43",
        };
        self.paint(rendition, mark.symbol())
    }
}

/// How many columns a line of ASCII takes, without the sequences of [`Ink::paint`].
pub fn width(line: &str) -> usize {
    let sequences = line.split('\x1b').skip(1).filter_map(|rest| rest.find('m'));
    line.len() - sequences.map(|end| end + "\x1bm".len()).sum::<usize>()
}
