//! Offers to take over a game that is still running, as it is for hours after a link has dropped.

use std::ops::ControlFlow;

use common::error::{Error, Result};
use common::process::output;
use common::sys::clock;
use common::terminal::prompt;
use common::text;

use crate::history::running::RunningGame;
use crate::program::{Program, warn};
use crate::source::Source;

/// Asks about each of the running `games` until the player accepts one. It then ends that game,
/// and returns its recording. A game that could not go on here is not offered, and keeps running.
pub fn offer<G: Program>(mut games: Vec<RunningGame>) -> Result<Option<Source>> {
    games.retain(|game| {
        check::<G>(game)
            .inspect_err(|error| warn::<G>(error))
            .is_ok()
    });
    match games.len() {
        0 => return Err(Error::silent(1)),
        1 => output::print(format!("A game of {} is still running.\n", G::NAME))?,
        count => output::print(format!("{count} games of {} are still running.\n", G::NAME))?,
    }
    output::print("Taking a game over saves its score, ends it there and resumes it here.\n")?;
    for game in games {
        if prompt::confirm(&format!("Take over {}?", describe(&game)), None)?
            == ControlFlow::Continue(true)
        {
            // The disk may have filled, or the terminal shrunk, while the question waited.
            check::<G>(&game)?;
            return Ok(Some(Source::File(game.end()?)));
        }
    }
    Ok(None)
}

/// The message for a game that cannot be signalled from here.
pub fn out_of_reach(game: &RunningGame) -> String {
    format!(
        "{}, is still running out of reach, on another host or in a container; quit it there to resume it here",
        describe(game)
    )
}

fn check<G: Program>(game: &RunningGame) -> Result<()> {
    G::check_screen(&game.setup())
        .and_then(|()| G::check_table())
        .and_then(|()| game.check_room())
        .map_err(|error| {
            format!(
                "{}, keeps running and cannot be taken over: {error}",
                describe(game)
            )
            .into()
        })
}

fn describe(game: &RunningGame) -> String {
    let subject = game
        .process_id()
        .map_or("a game".to_owned(), |id| format!("process {id}"));
    let place = game.terminal().map_or(String::new(), |terminal| {
        format!(" on {}", text::printable(terminal))
    });
    format!(
        "{subject}{place}, playing since {:.16}",
        clock::local_time(game.since, ' ')
    )
}
