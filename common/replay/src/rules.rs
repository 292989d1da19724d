//! What a game must provide so that a recording can drive it.

use std::time::Duration;

use common::recording::{Ending, Format};

/// The settings that decide a game, besides its seed and its moves.
pub trait Setup: Default {
    /// The name of each setting's line in a recording, and whether that line is required.
    const NAMES: &[(&str, bool)];
    /// A setting that `check` can insist on, through an option of the same name.
    const CHECK_OPTION: Option<&str> = None;

    /// Applies one of the settings in [`Setup::NAMES`]. The error describes the valid values.
    fn set(&mut self, name: &str, value: &str) -> Result<(), String>;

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

/// The state of a game at some point in a recording. The moves come from a file, so no sequence of
/// them may cause a panic.
pub trait Rules: Clone {
    /// The game's settings.
    type Setup: Setup;

    /// The game's name, and the limits of its recordings.
    const FORMAT: &Format;
    /// The letters that stand for moves.
    const LETTERS: &str;
    /// Whether a recording may leave out its first line, which names the game.
    const IS_IMPLIED: bool = false;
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

    /// Makes a move in a game that has not ended. The error says why the move is illegal.
    fn play(&mut self, letter: char) -> Result<(), String>;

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
