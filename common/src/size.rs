//! The size of a screen, and the rule that gets it from the terminal, `LINES` and `COLUMNS`.

use std::ffi::OsStr;

use crate::environment;

/// The most rows, and the most columns. Curses takes over 100 bytes for each cell.
pub(crate) const LARGEST_SIDE: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    pub fn holds(self, other: Self) -> bool {
        self.rows >= other.rows && self.columns >= other.columns
    }
}

/// The rows or the columns of a screen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Side {
    pub variable: &'static str,
    pub chosen: Option<usize>,
    /// The terminal's own, where it is known.
    pub at_start: Option<usize>,
}

impl Side {
    /// Rows, then columns.
    pub fn both(terminal: Option<Size>) -> Result<[Self; 2], String> {
        Ok([
            Self::read("LINES", terminal.map(|size| size.rows))?,
            Self::read("COLUMNS", terminal.map(|size| size.columns))?,
        ])
    }

    fn read(variable: &'static str, at_start: Option<usize>) -> Result<Self, String> {
        let value = environment::variable(variable).unwrap_or_default();
        let chosen = number(&value);
        if chosen > Some(LARGEST_SIDE) {
            let expected = format!("at most {LARGEST_SIDE}");
            return Err(environment::bad_value(variable, &value, &expected));
        }
        Ok(Self {
            variable,
            chosen,
            at_start,
        })
    }

    /// The variable rules, as in curses, unless the terminal has since shrunk below it.
    pub fn on_terminal(self, now: usize) -> usize {
        match self.chosen {
            Some(chosen) if now >= chosen.min(self.at_start.unwrap_or(now)) => chosen,
            _ => now.min(LARGEST_SIDE),
        }
    }

    /// The setting that keeps this side under `needed` however the terminal grows, as `LINES=20`.
    pub fn obstacle(self, needed: usize) -> Option<String> {
        let chosen = self.chosen.filter(|&chosen| chosen < needed)?;
        Some(format!("{}={chosen}", self.variable))
    }
}

/// As curses reads it: a positive number in C's notation, or else no choice at all.
fn number(value: &OsStr) -> Option<usize> {
    let text = value.to_str()?.trim_start().to_ascii_lowercase();
    let text = text.strip_prefix('+').unwrap_or(&text);
    let (digits, base) = match text.strip_prefix("0x") {
        Some(digits) => (digits, 16),
        None if text.starts_with('0') => (text, 8),
        None => (text, 10),
    };
    let add = |sum: usize, digit: char| {
        let digit = digit.to_digit(base)? as usize;
        Some(sum.saturating_mul(base as usize).saturating_add(digit))
    };
    digits.chars().try_fold(0, add).filter(|&side| side > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variable_rules_until_the_terminal_shrinks_below_it() {
        let rows = |chosen, now| {
            let side = Side {
                variable: "LINES",
                chosen,
                at_start: Some(24),
            };
            side.on_terminal(now)
        };
        let terminals = [19, 20, 24, 30, 32768];
        assert_eq!(terminals.map(|now| rows(None, now)), [19, 20, 24, 30, 1000]);
        assert_eq!(
            terminals.map(|now| rows(Some(20), now)),
            [19, 20, 20, 20, 20]
        );
        assert_eq!(
            terminals.map(|now| rows(Some(25), now)),
            [19, 20, 25, 25, 25]
        );
    }

    #[test]
    fn a_side_is_read_as_curses_reads_it() {
        let read = |text: &str| number(text.as_ref());
        assert_eq!(["24", " +24", "030", "0x18"].map(read), [Some(24); 4]);
        assert_eq!(["", "0", "-24", "24 ", "tall"].map(read), [None; 5]);
        assert_eq!(read(&"9".repeat(30)), Some(usize::MAX));
    }
}
