//! Colour for the report, on a terminal that has it.

use std::fmt::Display;

use common::terminal::terminfo::Capabilities;

use crate::mark::{self, Mark};

/// Parameters of the ANSI escape sequence for text attributes (SGR). The colours are the theme's own.
pub const BOLD: &str = "1";
pub const RED: &str = "31";
pub const CYAN: &str = "36";

/// Wraps text in ANSI escape sequences, or leaves it plain.
#[derive(Clone, Copy)]
pub struct Ink {
    pub has_colour: bool,
}

impl Ink {
    pub fn for_stdout() -> Self {
        Self {
            has_colour: mark::is_colour_wanted()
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

    /// Paints `text` in the colours that `mark` has in `watch`.
    pub fn mark(self, mark: Mark, text: impl Display) -> String {
        let style = mark.style();
        let [foreground, background] =
            [style.foreground, style.background].map(|colour| colour.among(8));
        let bold = if style.bold { "1;" } else { "" };
        self.paint(&format!("{bold}3{foreground};4{background}"), text)
    }
}

/// How many columns a line of ASCII takes, without the sequences of [`Ink::paint`].
pub fn width(line: &str) -> usize {
    let sequences = line.split('\x1b').skip(1).filter_map(|rest| rest.find('m'));
    line.len() - sequences.map(|end| end + "\x1bm".len()).sum::<usize>()
}
