//! What a game must provide so that it can be played, recorded and replayed.

use std::time::Duration;

use common::error::Result;
use common::fail;

use crate::ending::Ending;

/// The settings that decide a game, besides its seed and its moves.
pub trait Setup: Clone + Default {
    /// The names of the settings, as a recording has them.
    const NAMES: &[&str];
    /// The setting that a recording may not leave out, if there is one.
    const REQUIRED: Option<&str> = None;

    /// The value of each setting, in the order of [`Setup::NAMES`].
    fn values(&self) -> Vec<String>;

    /// Changes the setting with one of the [`Setup::NAMES`]. The error describes the valid values.
    fn set(&mut self, name: &str, value: &str) -> Result<()>;

    /// Games of the same category compete for a personal best.
    fn category(&self) -> String;

    /// The category as a list on a terminal shows it.
    fn label(&self) -> String {
        self.category()
    }

    /// The share of the highest possible score that `score` is, if the game has such a thing.
    fn percentage(&self, _score: i64) -> Option<f32> {
        None
    }
}

/// The state of a game, which its seed, its settings and its moves decide. A move is one letter.
/// The moves may come from a file, so no sequence of them may cause a panic.
pub trait Rules: Clone {
    /// The game's settings.
    type Setup: Setup;

    /// The game's name, which also names its history folder.
    const NAME: &str;
    /// The letters that stand for moves.
    const LETTERS: &str;
    /// Whether a run of one letter is written with a count, as `12n`.
    const COUNTS_RUNS: bool;
    /// The most moves that a recording may have.
    const MOST_MOVES: u64;
    /// Whether a recording may leave out its first line, which names the game.
    const HEADER_IS_OPTIONAL: bool = false;
    /// The comments that the game's own commands write, with a `_` for each value. The parser must
    /// know them to find their end after a mail program has wrapped them.
    const COMMENTS: &[&str] = &[];
    /// Whether the game runs against a clock. `watch` then shows the time, and can jump to deaths.
    const IS_REAL_TIME: bool = false;
    /// Whether `watch` can highlight the possible moves.
    const HAS_HINTS: bool = false;

    /// The game before its first move.
    fn start(setup: &Self::Setup, seed: u32) -> Self;

    /// As [`Rules::start`], for a game that will never be drawn and so may skip work.
    fn start_headless(setup: &Self::Setup, seed: u32) -> Self {
        Self::start(setup, seed)
    }

    /// Makes a move in a game that has not ended. An illegal move changes nothing, and the error
    /// says why it is illegal.
    fn play(&mut self, letter: char) -> Result<()>;

    /// Does now what the next move would do first, such as setting up a new life, so that the player
    /// can see it. It needs no letter, because the game goes on the same either way.
    fn prepare(&mut self) {}

    /// Fails if replaying has taken so much work that a recording should be rejected.
    fn check_cost(&self) -> Result<()> {
        Ok(())
    }

    /// Whether this move is the player's own steering. A game that was never steered is not kept.
    fn is_steering(_letter: char) -> bool {
        true
    }

    /// Whether `watch` counts this move as a step. Other moves are shown with the step that follows.
    fn is_step(_letter: char) -> bool {
        true
    }

    /// How long the present position is shown at normal speed.
    fn pace(&self) -> Duration;

    /// The score so far.
    fn score(&self) -> i64;

    /// How the rules have ended the game, if they have.
    fn ending(&self) -> Option<Ending>;

    /// Whether the latest step cost a life.
    fn has_died(&self) -> bool {
        false
    }

    /// A few words on the latest step for `watch`, such as the move made or the cause of a death.
    fn last_event(&self) -> Option<String> {
        None
    }

    /// The line that `check` prints.
    fn verdict(&self) -> String {
        self.score().to_string()
    }
}

/// Makes a move, for a live game and a recorded one alike.
pub fn play_unless_over<G: Rules>(game: &mut G, letter: char) -> Result<()> {
    match game.ending() {
        Some(_) => fail!("comes after the end of the game"),
        None => game.play(letter),
    }
}
