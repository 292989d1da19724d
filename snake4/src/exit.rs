//! Helpers that print a final message and return the matching exit status.

use std::fmt::Display;
use std::process::ExitCode;

use common::output;

/// The original's exit status for every error except a display that cannot be opened.
pub const FAILURE: u8 = 99;

/// Prints `message` on standard error, and returns [`FAILURE`].
pub fn fail(message: impl Display) -> ExitCode {
    output::warn(message);
    ExitCode::from(FAILURE)
}

/// Prints `text` on standard output. Returns success, or [`FAILURE`] if the write fails.
pub fn print(text: impl AsRef<[u8]>) -> ExitCode {
    output::print(text).map_or_else(fail, |()| ExitCode::SUCCESS)
}
