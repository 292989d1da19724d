//! What a game must say about how a recording drives it.

use std::time::Duration;

use common::recording::{Ending, Format};

/// All that decides a game, besides its seed and its moves.
pub trait Setup: Default {
    /// The name of each line that sets something, and whether a recording must have it.
    const NAMES: &[(&str, bool)];

    /// `name` is one of those. The error says what the value must be.
    fn set(&mut self, name: &str, value: &str) -> Result<(), String>;

    /// Games compete for a personal best if this is the same.
    fn category(&self) -> String;
}

/// A game at some point of its recording. Any recording at all may drive it.
pub trait Rules: Clone {
    type Setup: Setup;

    const FORMAT: &Format;
    /// Those that stand for moves.
    const LETTERS: &str;
    /// Whether a recording may do without its first line.
    const IS_IMPLIED: bool = false;

    fn start(setup: &Self::Setup, seed: u32) -> Self;

    /// Makes a move of a game that has not ended. The error says why it is impossible.
    fn play(&mut self, letter: char) -> Result<(), String>;

    /// Whether a watcher would see this move as a step, and not as part of the next.
    fn is_step(_letter: char) -> bool {
        true
    }

    /// How long the game stays as it is, at its natural speed.
    fn pace(&self) -> Duration;

    fn score(&self) -> i64;

    /// `None` unless the rules have ended the game.
    fn ending(&self) -> Option<Ending>;

    /// What `check` prints.
    fn verdict(&self) -> String {
        self.score().to_string()
    }
}
