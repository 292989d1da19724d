//! Reads a recording from a file or from standard input, and warns of what is odd about it.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal};
use std::path::PathBuf;

use common::error::{Error, Result};
use common::process::output;
use common::text;

use crate::program::{Program, warn};
use crate::recording::{Recording, read_bounded, running_copy};
use crate::replay::Replay;

pub const NO_SUCH_GAME: &str = "there is no such game or file";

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

    /// A running copy is read as the recording that it holds.
    pub(crate) fn read<G: Program>(&self) -> Result<Vec<u8>> {
        let read = match self {
            Self::File(path) => match File::open(path) {
                // A mistyped id or date is taken for a file's name.
                Err(error) if error.kind() == ErrorKind::NotFound => Err(NO_SUCH_GAME.into()),
                opened => read_bounded(opened),
            },
            Self::Stdin => {
                if io::stdin().is_terminal() {
                    output::warn("Paste the recording, and then press Ctrl-D on a new line.");
                }
                read_bounded(Ok(io::stdin()))
            }
        };
        let read = read.and_then(|bytes| match running_copy::recording::<G>(&bytes) {
            Some(text) => text.map(String::into_bytes),
            None => Ok(bytes),
        });
        read.map_err(|error| self.blame(error))
    }

    /// Plays `bytes`, which were read from this source, and names any lines that were skipped.
    pub(crate) fn play<G: Program>(&self, bytes: &[u8]) -> Result<Replay<G>> {
        let replay = Recording::parse(bytes).and_then(|recording| {
            (recording.skipped_note()).inspect(|note| warn::<G>(self.blame(note)));
            Replay::play(recording)
        });
        replay.map_err(|error| self.blame(error))
    }

    pub(crate) fn load<G: Program>(&self) -> Result<Replay<G>> {
        self.play(&self.read::<G>()?)
    }

    /// Says so if `replay`, which came from this source, claims what its moves do not give.
    pub(crate) fn warn_of_false_claim<G: Program>(&self, replay: &Replay<G>) {
        if let Err(error) = replay.check_claims() {
            warn::<G>(self.blame(format_args!(
                "{error}; the file may have been cut short or edited"
            )));
        }
    }

    fn blame(&self, error: impl Display) -> Error {
        match self {
            Self::File(path) => format!("{}: {error}", path.display()).into(),
            Self::Stdin => format!("standard input: {error}").into(),
        }
    }
}
