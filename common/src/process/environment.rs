//! Environment variables. An empty one counts as unset.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

use crate::day::Day;
use crate::error::{Error, Result};
use crate::number::Number;
use crate::text;

/// The value of the variable `name`, unless it is unset or empty.
pub fn variable(name: &str) -> Option<OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}

/// The error for a variable with a bad `value`.
pub fn bad_value(name: &str, value: &OsStr, expected: &str) -> Error {
    const LONGEST_QUOTE: usize = 60;
    let value = text::quoted(&value.to_string_lossy(), LONGEST_QUOTE);
    format!("{name} must be {expected}, not {value}").into()
}

/// The name of the locale that the user has chosen for character encodings, or else an empty string.
pub fn locale() -> String {
    let name = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .find_map(variable);
    name.unwrap_or_default().to_string_lossy().into_owned()
}

/// Parses the variable `name`, if it is set. `expected` describes the valid values, for the error.
pub fn parsed<T>(name: &str, expected: &str, parse: fn(&str) -> Option<T>) -> Result<Option<T>> {
    let parse = |value: OsString| {
        let parsed = value.to_str().and_then(parse);
        parsed.ok_or_else(|| bad_value(name, &value, expected))
    };
    variable(name).map(parse).transpose()
}

/// The name of the daily game, and of its seed.
pub const DAILY: &str = "daily";
/// The values that [`parse_seed`] accepts, for an error message.
pub const SEED_SYNTAX: &str = "daily or a decimal number from 0 to 4294967295";

/// The seed in the variable `name`, if it is set.
pub fn seed(name: &str) -> Result<Option<u32>> {
    parsed(name, SEED_SYNTAX, parse_seed)
}

/// Parses a decimal seed, or `daily` for today's.
pub fn parse_seed(text: &str) -> Option<u32> {
    if text == DAILY {
        return Some(Day::today().seed());
    }
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

/// The value of `LINES` or `COLUMNS`, if curses would use it.
pub(crate) fn screen_dimension(name: &str) -> Option<usize> {
    parse_dimension(variable(name)?.as_bytes())
}

/// Curses ignores anything but a positive number in C's notation, with no text after it.
fn parse_dimension(text: &[u8]) -> Option<usize> {
    let (number, rest) = Number::read_with_rest(text)?;
    let is_valid = rest.is_empty() && number.signed() > 0;
    is_valid.then(|| usize::try_from(number.unsigned()).unwrap_or(usize::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_is_decimal_and_fits_32_bits() {
        for (text, seed) in [("0", 0), ("010", 10), ("4294967295", u32::MAX)] {
            assert_eq!(parse_seed(text), Some(seed));
        }
        for text in ["4294967296", "-1", "+1", "0x10", " 1", "1x"] {
            assert_eq!(parse_seed(text), None, "{text}");
        }
    }

    #[test]
    fn a_dimension_is_read_as_curses_reads_it() {
        let read = |text: &str| parse_dimension(text.as_bytes());
        assert_eq!(["24", " +24", "030", "0x18"].map(read), [Some(24); 4]);
        assert_eq!(["", "0", "-24", "24 ", "tall"].map(read), [None; 5]);
        assert_eq!(read(&"9".repeat(30)), Some(usize::MAX));
    }

    #[test]
    fn an_error_message_is_one_short_line() {
        let line = bad_value("X", "a\n\x1b".repeat(1000).as_ref(), "good").to_string();
        assert!(
            line.len() < 300 && !line.contains(char::is_control),
            "{line}"
        );
    }
}
