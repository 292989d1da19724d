//! The size of a screen, which comes from the terminal, `LINES` and `COLUMNS`.

use std::io;
use std::os::fd::AsFd;

use crate::error::Result;
use crate::process::environment;
use crate::size::Size;
use crate::sys::tty;

/// The most rows, and the most columns, that a screen may have. Curses needs over 100 bytes a cell.
pub const LARGEST_SIDE: usize = 1000;

/// The size of the terminal on standard output or, as in curses, on standard error.
pub fn terminal_size() -> Option<Size> {
    let (rows, columns) =
        tty::size(io::stdout().as_fd()).or_else(|| tty::size(io::stderr().as_fd()))?;
    Some(Size { rows, columns })
}

/// Which of the two decides a screen's size, if the terminal and a variable both give one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizing {
    /// `LINES` and `COLUMNS` do, as in curses and therefore in the originals.
    Variables,
    /// The terminal does. The variables are often stale.
    Terminal,
}

/// What decides the height, or the width, of a screen.
#[derive(Clone, Copy, Debug)]
pub struct Dimension {
    /// `LINES` or `COLUMNS`.
    variable: &'static str,
    /// The variable's value, if it is set and applies.
    requested: Option<usize>,
    /// The terminal's own size when the screen was opened, if it was known.
    at_start: Option<usize>,
}

impl Dimension {
    /// Returns the height and the width, or an error if a variable asks for too much.
    pub fn both(terminal: Option<Size>, sizing: Sizing) -> Result<[Self; 2]> {
        Ok([
            Self::read("LINES", terminal.map(|size| size.rows), sizing)?,
            Self::read("COLUMNS", terminal.map(|size| size.columns), sizing)?,
        ])
    }

    fn read(variable: &'static str, at_start: Option<usize>, sizing: Sizing) -> Result<Self> {
        let applies = sizing == Sizing::Variables || at_start.is_none();
        let requested = environment::screen_dimension(variable).filter(|_| applies);
        if requested > Some(LARGEST_SIDE) {
            let value = environment::variable(variable).unwrap_or_default();
            let expected = format!("at most {LARGEST_SIDE}");
            return Err(environment::bad_value(variable, &value, &expected));
        }
        Ok(Self {
            variable,
            requested,
            at_start,
        })
    }

    /// The size that curses would choose by itself, or 0 if it would have to ask terminfo.
    pub fn unlimited(self) -> usize {
        let requested = environment::screen_dimension(self.variable);
        requested.or(self.at_start).unwrap_or(0)
    }

    /// The screen's size on a terminal whose own is `actual`. As in curses the variable takes
    /// precedence, but not if the terminal has shrunk below it since the start.
    pub fn on_terminal(self, actual: usize) -> usize {
        match self.requested {
            Some(requested) if actual >= requested.min(self.at_start.unwrap_or(actual)) => {
                requested
            }
            _ => actual.min(LARGEST_SIDE),
        }
    }

    /// The setting, such as `LINES=20`, that keeps the screen under `needed` on any terminal.
    pub fn limiting_setting(self, needed: usize) -> Option<String> {
        let requested = self.requested?;
        (requested < needed).then(|| format!("{}={requested}", self.variable))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variable_takes_precedence_until_the_terminal_shrinks_below_it() {
        let rows = |requested| {
            let height = Dimension {
                variable: "LINES",
                requested,
                at_start: Some(24),
            };
            [19, 20, 24, 30, 32768].map(|actual| height.on_terminal(actual))
        };
        assert_eq!(rows(None), [19, 20, 24, 30, 1000]);
        assert_eq!(rows(Some(20)), [19, 20, 20, 20, 20]);
        assert_eq!(rows(Some(25)), [19, 20, 25, 25, 25]);
    }
}
