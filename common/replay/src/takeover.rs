//! Offers to take over a game that is still running, as it is for hours after a link has dropped.

use common::history::{self, RunningGame};
use common::{input, output};

use crate::program::Program;
use crate::source::Source;

pub enum Takeover {
    NothingRunning,
    Declined,
    /// The game has been ended, and this is its recording.
    Accepted(Source),
}

/// Asks about each running game, the newest first, until the player accepts one.
pub fn offer<G: Program>() -> Result<Takeover, String> {
    let name = G::FORMAT.game;
    let games = history::folder(name).map_or(Vec::new(), |folder| RunningGame::all_in(&folder));
    if games.is_empty() {
        return Ok(Takeover::NothingRunning);
    }
    // A game that is taken over can no longer set a best, so it must not be ended for nothing.
    G::check_screen()?;
    if let Some(table) = G::TABLE {
        table.check()?;
    }
    match games.len() {
        1 => output::print(format!("A game of {name} is still running.\n"))?,
        count => output::print(format!("{count} games of {name} are still running.\n"))?,
    }
    output::print("Taking a game over saves its score, ends it there and resumes it here.\n")?;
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
        match input::read_line_without_signals() {
            Some(answer) if answer.starts_with(['y', 'Y']) => {
                return Ok(Takeover::Accepted(Source::File(game.end()?)));
            }
            Some(_) => {}
            None => output::print("\n")?,
        }
    }
    Ok(Takeover::Declined)
}
