//! Reads a recording from a file or from standard input.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use common::error::{Error, Result};
use common::process::output;
use common::text;

use crate::program::{Program, warn};
use crate::recording::parse::Depth;
use crate::recording::{Id, LARGEST, Recording};
use crate::replay::Replay;
use crate::rules::Rules;

/// Where a recording's text comes from. The errors of all its methods name it.
#[derive(Clone, Debug)]
pub enum Source {
    /// A file, which may be in the history folder.
    File(PathBuf),
    /// Standard input.
    Stdin,
}

impl Source {
    /// The path without control characters, or `-`.
    pub(crate) fn file_name(&self) -> String {
        match self {
            Self::File(path) => text::printable(path.display()),
            Self::Stdin => "-".to_owned(),
        }
    }

    pub(crate) fn read(&self) -> Result<Vec<u8>> {
        // Room for any ordinary recording, so that one call reads it.
        let mut bytes = Vec::with_capacity(16 << 10);
        let limit = LARGEST as u64 + 1;
        let read = match self {
            Self::File(path) => {
                File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes))
            }
            Self::Stdin => {
                if io::stdin().is_terminal() {
                    output::warn("Paste the recording, and then press Ctrl-D on a new line.");
                }
                io::stdin().take(limit).read_to_end(&mut bytes)
            }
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

    pub(crate) fn parse<G: Rules>(&self, depth: Depth) -> Result<(Id, Recording<G>)> {
        Recording::parse(&self.read()?, depth).map_err(|error| self.blame(error))
    }

    /// Plays `bytes`, which were read from this source.
    pub(crate) fn play<G: Rules>(&self, bytes: &[u8]) -> Result<Replay<G>> {
        Replay::read(bytes).map_err(|error| self.blame(error))
    }

    pub(crate) fn load<G: Rules>(&self) -> Result<Replay<G>> {
        self.play(&self.read()?)
    }

    /// Says so if `replay`, which came from this source, claims what its moves do not give.
    pub(crate) fn warn_of_false_claim<G: Program>(&self, replay: &Replay<G>) {
        if let Err(error) = replay.check_claims() {
            warn::<G>(self.blame(format_args!(
                "{error}; the file may have been cut short or edited"
            )));
        }
    }

    pub(crate) fn blame(&self, error: impl Display) -> Error {
        match self {
            Self::File(path) => format!("{}: {error}", path.display()).into(),
            Self::Stdin => format!("standard input: {error}").into(),
        }
    }
}
