//! Offers to take over a game that is still running, as it is for hours after a link has dropped.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;

use common::history::{self, RunningGame};
use common::output;

use crate::rules::Rules;
use crate::source::Source;

pub enum Takeover {
    NothingRunning,
    Declined,
    /// The game has been ended, and this is its recording.
    Accepted(Source),
}

/// Asks about each running game, the newest first, until the player accepts one.
pub fn offer<G: Rules>() -> Result<Takeover, String> {
    let name = G::FORMAT.game;
    let games = history::folder(name).map_or(Vec::new(), |folder| RunningGame::all_in(&folder));
    match games.len() {
        0 => return Ok(Takeover::NothingRunning),
        1 => output::print(format!("A game of {name} is still running.\n"))?,
        count => output::print(format!("{count} games of {name} are still running.\n"))?,
    }
    output::print("Taking over saves its score so far, ends it there and resumes it here.\n")?;
    for game in games {
        let place = match game.terminal() {
            Some(terminal) => format!(" on {}", output::printable(&terminal)),
            None => String::new(),
        };
        let since = scores::local_time(game.since, ' ');
        output::print(format!(
            "Take over process {}{place}, playing since {since:.16}? [y/N] ",
            game.process_id
        ))?;
        if answer_is_yes()? {
            return Ok(Takeover::Accepted(Source::File(game.end()?)));
        }
    }
    Ok(Takeover::Declined)
}

/// Reads one line. No signal is caught yet, so Ctrl-C ends the program here as usual.
fn answer_is_yes() -> Result<bool, String> {
    let stdin = io::stdin().as_fd().try_clone_to_owned();
    let mut stdin =
        File::from(stdin.map_err(|error| format!("cannot read standard input: {error}"))?);
    let (mut first, mut byte) = (None, [0]);
    // Without a buffer, so that the keys after the answer are left for the game.
    while stdin.read_exact(&mut byte).is_ok() {
        if byte == *b"\n" {
            return Ok(matches!(first, Some(b'y' | b'Y')));
        }
        if first.is_none() && !byte[0].is_ascii_whitespace() {
            first = Some(byte[0]);
        }
    }
    output::print("\n")?;
    Ok(matches!(first, Some(b'y' | b'Y')))
}
