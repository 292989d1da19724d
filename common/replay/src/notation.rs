//! How a recording spells a game: its name, its moves and its settings.

use common::error::Result;

/// A game's part of the syntax of its recordings. A move is one letter.
pub trait Notation {
    /// The game's name, which also names its history folder.
    const NAME: &str;
    /// The letters that stand for moves.
    const LETTERS: &str;
    /// Whether a run of one letter is written with a count, as `12n`.
    const COUNTS_RUNS: bool;
    /// The most moves that a recording may have.
    const MOST_MOVES: u64;
    /// The fields that a recording may not leave out.
    const REQUIRED: &[&str];
}

/// The settings that decide a game, besides its seed and its moves.
pub trait Setup: Clone + Default + Send + 'static {
    /// The names of the settings, as a recording has them.
    const NAMES: &[&str];
    /// A list's heading for [`Setup::percentage`].
    const PERCENTAGE_HEADING: &str = "";

    /// The settings of the daily game.
    fn daily() -> Self {
        Self::default()
    }

    /// Whether these are the settings of the daily game.
    fn is_daily(&self) -> bool {
        self.values() == Self::daily().values()
    }

    /// The value of each setting, in the order of [`Setup::NAMES`].
    fn values(&self) -> Vec<String>;

    /// Changes the setting with one of the [`Setup::NAMES`]. The error describes the valid values.
    fn set(&mut self, name: &str, value: &str) -> Result<()>;

    /// Games of the same category compete for a personal best.
    fn category(&self) -> String;

    /// The category as the end of a sentence, such as `at level 3`.
    fn in_words(&self) -> String;

    /// The name and the value of a setting that changes the game but not its category, if there is one.
    fn setting_outside_category(&self) -> Option<(&'static str, String)> {
        None
    }

    /// [`Setup::in_words`], followed by any setting outside the category.
    fn in_full(&self) -> String {
        match self.setting_outside_category() {
            Some((name, value)) => format!("{}, {name} {value}", self.in_words()),
            None => self.in_words(),
        }
    }

    /// The category as a list on a terminal shows it.
    fn label(&self) -> String {
        self.category()
    }

    /// The share of the highest possible score that `score` is, if the game has such a thing.
    fn percentage(&self, _score: i64) -> Option<f32> {
        None
    }
}

/// What every message calls the position that `--from-move` reaches with this `step`.
pub fn position_name(step: u64) -> String {
    match step {
        0 => "the start".to_owned(),
        _ => format!("after move {step}"),
    }
}
