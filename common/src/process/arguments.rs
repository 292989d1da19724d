//! Passes arguments that are not UTF-8 through getopts.
//!
//! getopts accepts only UTF-8, but the name of a file or a user can be any bytes. Each byte is
//! therefore turned into one character before parsing, and back again afterwards.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};

/// Turns each byte of `argument` into the character with the same number.
pub fn widened(argument: &OsStr) -> String {
    argument
        .as_bytes()
        .iter()
        .copied()
        .map(char::from)
        .collect()
}

/// Undoes [`widened`].
pub fn narrowed(text: &str) -> OsString {
    OsString::from_vec(text.chars().map(|character| character as u8).collect())
}

/// Undoes [`widened`] in a message, and makes the message safe to print.
pub fn shown(text: &str) -> String {
    super::output::printable(&narrowed(text).to_string_lossy())
}
