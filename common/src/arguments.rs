//! getopts takes only UTF-8, and the name of a file or a user can be any bytes. So arguments go
//! through it with one character for each byte.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};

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

/// Undoes [`widened`] in a message, and makes it safe to show.
pub fn shown(text: &str) -> String {
    crate::output::printable(&narrowed(text).to_string_lossy())
}
