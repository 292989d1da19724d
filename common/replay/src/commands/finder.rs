//! Finds the recording that a `GAME` argument names.

use std::ffi::OsString;
use std::fmt::{self, Display};

use common::error::Result;
use common::terminal::prompt;

use crate::history::listing::History;
use crate::program::{Program, warn};
use crate::recording::parse;
use crate::replay::Replay;
use crate::source::Source;

/// A `GAME` argument.
#[derive(Clone, Debug)]
pub enum GameName {
    /// A number from the list, as it was typed.
    Number(String),
    /// The personal best with the highest score.
    Best,
    /// A file, or standard input.
    Direct(Source),
}

impl From<OsString> for GameName {
    fn from(argument: OsString) -> Self {
        let is_number =
            |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        match argument.to_str() {
            Some("-") => Self::Direct(Source::Stdin),
            Some("best") => Self::Best,
            Some(text) if is_number(text) => Self::Number(text.to_owned()),
            _ => Self::Direct(Source::File(argument.into())),
        }
    }
}

impl Default for GameName {
    /// The newest game.
    fn default() -> Self {
        Self::Number("1".to_owned())
    }
}

impl Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => f.write_str(number),
            Self::Best => f.write_str("best"),
            Self::Direct(source) => f.write_str(&source.file_name()),
        }
    }
}

/// Turns names into sources. It reads the history folder when it is first needed, and only once.
pub struct Finder<G: Program> {
    history: Option<History<G>>,
}

impl<G: Program> Finder<G> {
    pub fn new() -> Self {
        Self { history: None }
    }

    /// The first call prints the history's warnings.
    pub fn history(&mut self) -> Result<&History<G>> {
        let history = match self.history.take() {
            Some(history) => history,
            None => {
                let history = History::read()?;
                for warning in &history.warnings {
                    warn::<G>(warning);
                }
                history
            }
        };
        Ok(self.history.insert(history))
    }

    pub fn find(&mut self, game: &GameName) -> Result<Source> {
        let number = match game {
            GameName::Direct(source) => return Ok(source.clone()),
            GameName::Number(number) => Some(number),
            GameName::Best => None,
        };
        let history = self.history()?;
        let count = history.games.len();
        if count == 0 {
            return Err(History::<G>::why_empty().into());
        }
        let index = match number {
            Some(number) => {
                parse::number(number, 1..=count).map_err(|_| {
                    format!("there is no game {number}; the kept games are 1 to {count}")
                })? - 1
            }
            None => {
                let best = history
                    .bests()
                    .into_values()
                    .max_by_key(|&index| history.score(index));
                best.ok_or(
                    "there is no best yet: seeded and resumed games, and a score of 0, set none",
                )?
            }
        };
        Ok(Source::File(history.games[index].path.clone()))
    }

    /// Loads a game that is about to be shown. A false claim is only a warning here.
    pub fn load_for_screen(&mut self, game: &GameName) -> Result<Replay<G>> {
        let source = self.find(game)?;
        let replay = source.load::<G>()?;
        replay
            .check_claims()
            .unwrap_or_else(|error| warn::<G>(error));
        if let Source::Stdin = source {
            prompt::return_to_terminal();
        }
        Ok(replay)
    }
}

/// Finds, reads and plays `game`.
pub fn load<G: Program>(game: &GameName) -> Result<Replay<G>> {
    Finder::<G>::new().find(game)?.load()
}
