//! Offers to take over a game that is still running, as it is for hours after a link has dropped.

use std::ops::ControlFlow;

use common::error::{Error, Result};
use common::process::output;
use common::sys::clock;
use common::terminal::prompt;
use common::text;

use crate::history::{self, RunningCopy};
use crate::program::{Program, warn};

/// Asks about each of the running `games` until the player accepts one, and returns that.
/// A game that could not go on here is not offered, and keeps running.
pub fn offer<G: Program>(mut games: Vec<&RunningCopy>) -> Result<Option<&RunningCopy>> {
    let out_of_reach = games.extract_if(.., |game| game.process_id().is_none());
    out_of_reach.for_each(warn_out_of_reach::<G>);
    games.retain(|game| check::<G>(game).map_err(warn::<G>).is_ok());
    match games.len() {
        0 => return Err(Error::silent(1)),
        1 => output::print(format!("A game of {} is still running.\n", G::NAME))?,
        count => output::print(format!("{count} games of {} are still running.\n", G::NAME))?,
    }
    output::print("Taking a game over saves its score, ends it there and resumes it here.\n")?;
    for game in games {
        let question = format!("Take over {}?", describe(game));
        if prompt::confirm(&question, None)? == ControlFlow::Continue(true) {
            // The disk may have filled, or the terminal shrunk, while the question waited.
            check::<G>(game)?;
            return Ok(Some(game));
        }
    }
    Ok(None)
}

/// Tells the player about a running game that cannot be signalled from here.
pub fn warn_out_of_reach<G: Program>(game: &RunningCopy) {
    let game = describe(game);
    warn::<G>(format_args!(
        "{game}, is still running out of reach, on another host or in a container; quit it there first"
    ));
}

fn check<G: Program>(game: &RunningCopy) -> Result<()> {
    let checked = G::check_screen(&game.setup())
        .and_then(|()| G::check_table())
        .and_then(|()| history::check_room::<G>(game.room_needed()));
    let game = describe(game);
    checked
        .map_err(|error| format!("{game}, keeps running and cannot be taken over: {error}").into())
}

fn describe(game: &RunningCopy) -> String {
    let subject = game
        .process_id()
        .map_or("a game".to_owned(), |id| format!("process {id}"));
    let place = game.terminal().map_or(String::new(), |terminal| {
        format!(" on {}", text::printable(terminal))
    });
    format!(
        "{subject}{place}, playing since {}",
        clock::local_minute(game.since())
    )
}
