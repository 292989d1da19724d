//! Hands a continuation or a retry to the game's own screen.

use common::error::Result;
use common::process::output;

use crate::history;
use crate::program::Program;
use crate::replay::Replay;
use crate::round::{Kind, Round, Summary};
use crate::timeline::Timeline;

/// A round of this `kind` that starts where the unfinished game `replay` goes on.
pub fn resumed<G: Program>(replay: &Replay<G>, kind: Kind) -> Round<G> {
    let mut timeline = Timeline::new(replay);
    match replay.end.abandoned_at() {
        Some(step) => timeline.go_to(step),
        None => timeline.go_to_end(),
    }
    timeline.round(kind, history::folder::<G>())
}

/// Prints `notice` and plays `round`. Returns `None`, and says so, if no new move was made.
pub fn with_notice<G: Program>(round: Round<G>, notice: &str) -> Result<Option<Summary>> {
    output::print(format!("{notice}\n"))?;
    let summary = G::play_on(round, notice)?.filter(|summary| summary.has_new_move);
    if summary.is_none() {
        output::print("No new move was made, so nothing was saved.\n")?;
    }
    Ok(summary)
}
