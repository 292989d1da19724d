//! The score table of a resumed game: the player's own, or the file that the environment names.

use common::environment;
use scores::{Store, Table};

/// A game's kind of score table, for [`Program::TABLE`](crate::Program::TABLE).
#[derive(Clone, Copy, Debug)]
pub struct ScoreTable {
    variable: &'static str,
    check_named_file: fn() -> Result<(), scores::Error>,
}

impl ScoreTable {
    /// Describes the tables of type `T`.
    pub const fn of<T: Table>() -> Self {
        Self {
            variable: T::FILE_VARIABLE,
            check_named_file: || Store::<T>::open()?.check_named_file(),
        }
    }

    /// Fails if the environment names a file to which no score could be saved.
    pub(crate) fn check(self) -> Result<(), String> {
        (self.check_named_file)().map_err(|error: scores::Error| error.to_string())
    }

    /// The table in a few words, for the player.
    pub(crate) fn name(self) -> String {
        match environment::variable(self.variable) {
            Some(_) => format!("${}", self.variable),
            None => "your personal table".to_owned(),
        }
    }
}
