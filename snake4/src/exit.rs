//! The last words of a run, and its exit status.

use std::fmt::Display;
use std::process::ExitCode;

use common::output;

/// The original's exit status for every error of its own.
pub const FAILURE: u8 = 99;

pub fn fail(message: impl Display) -> ExitCode {
    output::warn(message);
    ExitCode::from(FAILURE)
}

pub fn print(text: impl AsRef<[u8]>) -> ExitCode {
    output::print(text).map_or_else(fail, |()| ExitCode::SUCCESS)
}
