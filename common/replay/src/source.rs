//! Finds and loads a recording: among the kept games, in a file, or on standard input.

use std::ffi::{OsStr, OsString};
use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use common::recording::LARGEST;
use common::{input, output};

use crate::history::History;
use crate::parse::{self, Depth, ParsedRecording};
use crate::program::warn;
use crate::replay::Replay;
use crate::rules::Rules;

/// A `GAME` argument.
#[derive(Clone, Debug)]
pub enum GameName {
    /// A number from the list, as it was typed.
    Number(String),
    Best,
    Direct(Source),
}

impl GameName {
    pub fn parse(argument: OsString) -> Self {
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

/// Where a recording's text comes from. The errors of all its methods name it.
#[derive(Clone, Debug)]
pub enum Source {
    File(PathBuf),
    Stdin,
}

impl Source {
    /// The path without control characters, or `-`.
    pub fn file_name(&self) -> String {
        match self {
            Self::File(path) => output::printable(&path.to_string_lossy()),
            Self::Stdin => "-".to_owned(),
        }
    }

    pub fn read(&self) -> Result<Vec<u8>, String> {
        // Room for any ordinary recording, so that one call reads it.
        let mut bytes = Vec::with_capacity(16 << 10);
        let limit = LARGEST as u64 + 1;
        let read = match self {
            Self::File(path) => {
                File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes))
            }
            Self::Stdin => io::stdin().take(limit).read_to_end(&mut bytes),
        };
        read.map_err(|error| self.blame(error))?;
        if bytes.len() > LARGEST {
            return Err(self.blame(format_args!(
                "it is too large for a recording (over {} MiB)",
                LARGEST >> 20
            )));
        }
        Ok(bytes)
    }

    pub fn parse<G: Rules>(&self, depth: Depth) -> Result<ParsedRecording<G>, String> {
        parse::text_of(&self.read()?)
            .and_then(|text| ParsedRecording::parse(&text, depth))
            .map_err(|error| self.blame(error))
    }

    /// Plays `bytes`, which were read from this source.
    pub fn play<G: Rules>(&self, bytes: &[u8]) -> Result<Replay<G>, String> {
        parse::text_of(bytes)
            .and_then(|text| Replay::read(&text))
            .map_err(|error| self.blame(error))
    }

    pub fn load<G: Rules>(&self) -> Result<Replay<G>, String> {
        self.play(&self.read()?)
    }

    fn blame(&self, error: impl Display) -> String {
        match self {
            Self::File(path) => format!("{}: {error}", path.display()),
            Self::Stdin => format!("standard input: {error}"),
        }
    }
}

/// Turns names into sources. It reads the history folder when it is first needed, and only once.
pub struct Finder<G: Rules> {
    history: Option<History<G>>,
}

impl<G: Rules> Finder<G> {
    pub fn new() -> Self {
        Self { history: None }
    }

    /// The first call prints the history's warnings.
    pub fn history(&mut self) -> Result<&History<G>, String> {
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

    pub fn find(&mut self, game: &GameName) -> Result<Source, String> {
        let number = match game {
            GameName::Direct(source) => return Ok(source.clone()),
            GameName::Number(number) => Some(number),
            GameName::Best => None,
        };
        let history = self.history()?;
        let count = history.games.len();
        if count == 0 {
            return Err(History::<G>::why_empty());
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
    pub fn load_for_screen(&mut self, game: &GameName) -> Result<Replay<G>, String> {
        let source = self.find(game)?;
        let replay = source.load::<G>()?;
        if let Some(claim) = replay.false_claim() {
            warn::<G>(&claim);
        }
        if let Source::Stdin = source {
            input::return_to_terminal();
        }
        Ok(replay)
    }
}

/// Reads and plays `game`: a number from the list, `best`, a file, or `-`. Also returns its text.
pub fn load<G: Rules>(game: &OsStr) -> Result<(Replay<G>, String), String> {
    let source = Finder::<G>::new().find(&GameName::parse(game.into()))?;
    let bytes = source.read()?;
    Ok((source.play(&bytes)?, parse::text_of(&bytes)?))
}
