//! The interface between a table format and the code that stores it.

use crate::disk::lock::LockKind;

/// A game's score table: its entries, where its files are, and how it converts to and from bytes.
pub trait Table: Clone + Default {
    /// One game in the table.
    type Entry: PartialEq;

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

    /// The entries, best first.
    fn entries(&self) -> &[Self::Entry];

    /// Removes the entry in `row`, counted from 0, which must exist.
    fn remove(&mut self, row: usize);

    /// Adds `other`'s entries, and returns whether the table changed.
    ///
    /// The earlier game wins a tie, so two tables that merge each other end up with the same entries.
    fn merge(&mut self, other: &Self) -> bool;

    /// The table as the game lists it.
    fn listing(&self) -> Vec<u8>;

    /// The line for `entry` in a listing, after its rank.
    fn listing_line(entry: &Self::Entry) -> Vec<u8>;

    /// Recovers every good entry, even from a part of the file that parsing leaves unread.
    fn salvage(bytes: &[u8]) -> Self {
        Self::parse(bytes).table
    }

    /// Describes the damage if the file has been cut short, and the format can show that.
    fn truncation(_bytes: &[u8]) -> Option<String> {
        None
    }
}

/// The result of [`Table::parse`].
#[derive(Debug, Default, PartialEq)]
pub struct Parsed<T> {
    /// The entries that could be read.
    pub table: T,
    /// Something unusual that does not prevent the file from being rewritten.
    pub warning: Option<String>,
    /// Describes any part of the file that was not understood. Such a file can be listed, but must
    /// not be rewritten.
    pub unread: Option<String>,
    /// Why the file must not be rewritten, and its listing is incomplete.
    pub damage: Option<String>,
}
