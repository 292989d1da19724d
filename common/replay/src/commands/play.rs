//! Hands a continuation or a retry to the game's own screen.

use common::error::Result;
use common::process::output;

use crate::history;
use crate::program::Program;
use crate::round::{Round, Summary};

/// Prints `notice` and plays `round`. Returns `None`, and says so, if no new move was made.
pub fn with_notice<G: Program>(round: Round<G>, notice: &str) -> Result<Option<Summary>> {
    output::print(format!("{notice}\n"))?;
    let summary = quietly(round, notice)?.filter(|summary| summary.has_new_move);
    if summary.is_none() {
        output::print("No new move was made, so nothing was saved.\n")?;
    }
    Ok(summary)
}

/// Plays `round`, with `notice` only on the screen.
pub fn quietly<G: Program>(mut round: Round<G>, notice: &str) -> Result<Option<Summary>> {
    round.history = history::folder::<G>();
    G::play_on(round, notice)
}
