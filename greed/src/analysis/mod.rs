//! The commands of `greed-replay` that search a board. The search itself is in the crate `greed-solver`.

mod chart;
mod excerpt;
mod foreground;
mod input;
mod report;
mod review;
mod solve;

use replay::Extra;

/// The commands that greed adds to those that every replay program has.
pub const COMMANDS: &[Extra] = &[review::COMMAND, solve::COMMAND];
