//! Offers to take over a game that is still running, as it is for hours after a link has dropped.

use std::ops::ControlFlow;

use common::error::Result;
use common::process::output;
use common::sys::clock;
use common::terminal::prompt;
use common::text;

use crate::history::running::RunningGame;
use crate::program::Program;
use crate::source::Source;

/// Asks about each of the running `games` until the player accepts one. It then ends that game,
/// and returns its recording.
pub fn offer<G: Program>(games: Vec<RunningGame>) -> Result<Option<Source>> {
    let name = G::NAME;
    // A game that is taken over can no longer set a best, so it must not be ended for nothing.
    G::check_screen()?;
    G::check_table()?;
    match games.len() {
        1 => output::print(format!("A game of {name} is still running.\n"))?,
        count => output::print(format!("{count} games of {name} are still running.\n"))?,
    }
    output::print("Taking a game over saves its score, ends it there and resumes it here.\n")?;
    for game in games {
        let place = match game.terminal() {
            Some(terminal) => format!(" on {}", text::printable(terminal)),
            None => String::new(),
        };
        let since = clock::local_time(game.since, ' ');
        let id = game.process_id;
        let question = format!("Take over process {id}{place}, playing since {since:.16}?");
        if prompt::confirm(&question, None)? == ControlFlow::Continue(true) {
            return Ok(Some(Source::File(game.end()?)));
        }
    }
    Ok(None)
}
