//! The commands of `greed-replay` that search a board.

mod solve;

use replay::Extra;

pub const COMMANDS: &[Extra] = &[solve::COMMAND];
