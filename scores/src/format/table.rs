//! What the file handling needs to know of a table format.

use crate::lock::LockKind;

pub trait Table: Default {
    /// Relative to the site-wide score folder.
    const SITE_FILE: &str;
    /// Relative to the home folder.
    const PERSONAL_FILE: &str;
    /// The environment variable that names a file to use instead of those two.
    const FILE_VARIABLE: &str;
    const LOCK: LockKind;

    fn parse(bytes: &[u8]) -> Parsed<Self>;

    fn encode(&self) -> Vec<u8>;

    /// What the file had besides this table. It does not spoil a listing, but must not be overwritten.
    fn unread(&self) -> Option<&str> {
        None
    }

    /// Every good entry of a damaged file.
    fn salvage(bytes: &[u8]) -> Self {
        Self::parse(bytes).table
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Parsed<T> {
    /// All that could be read.
    pub table: T,
    /// Something odd that loses nothing when the file is rewritten.
    pub warning: Option<String>,
    /// Why the file must not be rewritten.
    pub damage: Option<String>,
}
