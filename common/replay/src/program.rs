//! What a game adds to its rules to get a replay program.

use std::ffi::OsString;

use common::{output, terminfo};
use getopts::Matches;

use crate::replay::{Position, Replay};
use crate::rules::Rules;
use crate::score_table::ScoreTable;

/// The parts of a replay program that need the game's own screen.
///
/// Implement [`watch_or_retry`](Program::watch_or_retry) and [`play_on`](Program::play_on), or else
/// their simpler forms `watch` and `resume`. Each pair's defaults call the other pair.
pub trait Program: Rules {
    /// The commands that only this game has.
    const EXTRAS: &[Extra] = Self::EXTRA.as_slice();
    /// A simpler form of [`Program::EXTRAS`], for a single command.
    const EXTRA: Option<Extra> = None;
    /// The table that takes a resumed game's score, if the game has tables.
    const TABLE: Option<ScoreTable> = None;

    /// Whether [`Program::TABLE`] is sure to take games with these settings.
    fn fits_table(_setup: &Self::Setup) -> bool {
        true
    }

    /// Fails if the game's screen is sure not to open. This must not open it.
    fn check_screen() -> Result<(), String> {
        terminfo::check_usable()
    }

    /// Opens the game's screen, and returns the result of [`play_back`](crate::play_back) on it.
    fn watch_or_retry(replay: &Replay<Self>) -> Result<Option<Position<Self>>, String> {
        Self::watch(replay).map(|()| None)
    }

    /// Lets the player go on from [`Replay::end`]. `notice` is one line to show until they move.
    fn play_on(replay: Replay<Self>, _notice: &str) -> Result<Outcome, String> {
        Self::resume(replay).map(|succeeded| Outcome::Reported { succeeded })
    }

    /// Shows the replay, with no way to play on from it.
    fn watch(replay: &Replay<Self>) -> Result<(), String> {
        Self::watch_or_retry(replay).map(drop)
    }

    /// Lets the player go on from [`Replay::end`], and returns whether that succeeded.
    fn resume(replay: Replay<Self>) -> Result<bool, String> {
        let outcome = Self::play_on(replay, "")?;
        Ok(!matches!(outcome, Outcome::Reported { succeeded: false }))
    }
}

/// What became of a game that was resumed or retried.
#[derive(Debug)]
#[non_exhaustive]
pub enum Outcome {
    /// The player made no new move, so nothing was saved.
    NoNewMove,
    /// The game reached this score, which was not offered to any table.
    Scored(i64),
    /// The score was offered to [`Program::TABLE`].
    Offered {
        /// The final score.
        score: i64,
        /// Whether it was good enough to enter.
        entered: bool,
    },
    /// The game has already said all that there is to say.
    Reported {
        /// Whether the program should exit with status 0.
        succeeded: bool,
    },
}

/// A command that only one game has.
pub struct Extra {
    /// The word that chooses it on the command line.
    pub name: &'static str,
    /// Its long options. Each takes a value, except for `all` and `json`.
    pub options: &'static [&'static str],
    /// The text that it adds to `--help`.
    pub usage: &'static str,
    /// Runs it with the parsed options and the `GAME` argument, if there is one.
    pub run: fn(&Matches, Option<OsString>) -> Result<(), Failure>,
}

/// Why a command failed, with the message to print.
#[derive(Debug)]
#[non_exhaustive]
pub enum Failure {
    /// A usage error, which gives exit status 2.
    WrongCall(String),
    /// Any other error, which gives exit status 1.
    Failed(String),
}

impl From<String> for Failure {
    fn from(error: String) -> Self {
        Self::Failed(error)
    }
}

pub fn program_name<G: Rules>() -> String {
    format!("{}-replay", G::FORMAT.game)
}

/// Prints a message on standard error, after the program's name.
pub fn warn<G: Rules>(message: &str) {
    let (name, message) = (program_name::<G>(), output::printable(message));
    output::warn(format_args!("{name}: {message}"));
}
