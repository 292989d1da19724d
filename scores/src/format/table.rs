//! The interface between a table format and the code that stores it.

use crate::disk::lock::LockKind;

/// A game's score table: where its files are, and how it converts to and from bytes.
pub trait Table: Default {
    /// The site-wide file's path, relative to the site's score folder.
    const SITE_FILE: &str;
    /// The personal file's path, relative to the home folder.
    const PERSONAL_FILE: &str;
    /// The environment variable that names a file to use instead of those two.
    const FILE_VARIABLE: &str;
    /// The game's name as `gamescores` takes it, for messages that suggest a command.
    const GAME: &str;
    /// How the file is locked.
    const LOCK: LockKind;

    /// Reads as much of a table as possible. Problems are reported in the result.
    fn parse(bytes: &[u8]) -> Parsed<Self>;

    /// The bytes of a file that holds this table.
    fn encode(&self) -> Vec<u8>;

    /// Describes any part of the file that parsing did not understand. Such a file can be listed,
    /// but must not be overwritten.
    fn unread(&self) -> Option<&str> {
        None
    }

    /// Recovers every good entry from a damaged file.
    fn salvage(bytes: &[u8]) -> Self {
        Self::parse(bytes).table
    }
}

/// The result of [`Table::parse`].
#[derive(Debug, Default, PartialEq)]
pub struct Parsed<T> {
    /// The entries that could be read.
    pub table: T,
    /// Something unusual that does not prevent the file from being rewritten.
    pub warning: Option<String>,
    /// Why the file must not be rewritten.
    pub damage: Option<String>,
}
