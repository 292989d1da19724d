//! The strict reading of a score file, which every command of `gamescores` goes by.
//!
//! The games are more lenient, as their originals are. They stop at greed's first score of 0, and
//! they save to a table that has been cut short or has too low a count.

use std::io::Read;
use std::path::{Path, PathBuf};

use crate::disk::{open_file, rewrite};
use crate::{Error, Table};

/// What a score file holds, and what is wrong with it.
#[derive(Debug)]
pub struct Verdict<T> {
    /// Every good entry. This is the table that a repair would leave.
    pub table: T,
    /// The most serious fault, if the table has any.
    pub damage: Option<String>,
    /// Whether an interrupted save has left its recovery copy. That is not damage: the table is whole.
    was_interrupted: bool,
    path: PathBuf,
}

impl<T: Table> Verdict<T> {
    /// Reads a table from a stream such as a pipe. Messages refer to the stream as `name`.
    pub fn on_stream(stream: impl Read, name: &Path) -> Result<Self, Error> {
        Ok(Self::on(&open_file::read_bounded(stream, name)?, name))
    }

    pub(crate) fn on(contents: &[u8], path: &Path) -> Self {
        let bytes = rewrite::table_in(contents);
        let parsed = T::parse(bytes);
        Self {
            table: match parsed.unread {
                Some(_) => T::salvage(bytes),
                None => parsed.table,
            },
            damage: (parsed.damage.or(parsed.unread))
                .or_else(|| T::truncation(bytes))
                .or(parsed.warning),
            was_interrupted: bytes.len() != contents.len(),
            path: path.into(),
        }
    }

    /// What a repair would put right, if anything.
    pub fn fault(&self) -> Option<&str> {
        const INTERRUPTED: &str =
            "a save was interrupted, and the original game would misread the file";
        let interrupted = self.was_interrupted.then_some(INTERRUPTED);
        self.damage.as_deref().or(interrupted)
    }

    /// Returns the table. A damaged file is an error.
    pub fn require_undamaged(self) -> Result<T, Error> {
        match self.damage {
            Some(damage) => Err(Error::Damaged(self.path, damage)),
            None => Ok(self.table),
        }
    }
}
