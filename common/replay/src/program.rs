//! What a game adds to its rules to get a replay program.

use std::fmt::Display;

use clap::{Args, Subcommand};
use common::error::Result;
use common::process::companion;

use crate::replay::Replay;
use crate::round::{Round, Summary};
use crate::rules::Replayable;
use crate::watch::{Exit, Reviewer, Viewer};

/// The parts of a replay program that differ between the games.
pub trait Program: Replayable {
    /// The commands that only this game has, or `()`.
    type Commands: Subcommand;
    /// The options of `check` that only this game has, or `()`.
    type CheckOptions: Args;
    /// The options of `watch` that only this game has, or `()`.
    type WatchOptions: Args;

    /// The name of the program.
    const PROGRAM: &'static str;
    /// Whether `watch` has the option `--review`.
    const HAS_REVIEW: bool = false;

    /// Opens the game's screen, and returns the result of [`Viewer::show`] on it.
    fn watch(viewer: &mut Viewer<Self>) -> Result<Exit>;

    /// Returns the [`Reviewer`] that finds the mistakes of `replay` for `watch`, if the game can be reviewed.
    fn reviewer(
        _replay: &Replay<Self>,
        _options: Self::WatchOptions,
    ) -> Option<Box<dyn Reviewer<Self>>> {
        None
    }

    /// Lets the player go on with `round`, and returns the result of [`Round::finish`].
    /// `notice` is one line to show until they move. Returns `None` if they decline to start.
    fn play_on(round: Round<Self>, notice: &str) -> Result<Option<Summary>>;

    /// Runs one of the game's own commands.
    fn run(_command: Self::Commands) -> Result<()> {
        Ok(())
    }

    /// The category on which `check` must insist, if its options name one.
    fn required_category(_options: Self::CheckOptions) -> Option<String> {
        None
    }

    /// Fails if a game with these settings could not be played on here at once: because of a bad
    /// variable, or a screen that is missing or too small. This must not open the screen.
    fn check_screen(setup: &Self::Setup) -> Result<()>;

    /// Fails if the environment names a score file to which no score could be saved.
    fn check_table() -> Result<()> {
        Ok(())
    }
}

/// Prints a message on standard error, after the program's name.
pub fn warn<G: Program>(message: impl Display) {
    companion::warn(G::PROGRAM, message);
}
