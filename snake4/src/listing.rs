//! Lists and merges the score table.
//!
//! Nothing here uses curses or X, so that `snake4scores` links neither.

use std::path::Path;
use std::process::ExitCode;

use common::output;
use scores::snake4::Snake4Table;
use scores::{Error, Notice, Patience, Store};

use crate::exit;

/// Prints the site-wide and personal tables as one.
pub fn list(store: &Store<Snake4Table>) -> ExitCode {
    let mut is_unreadable = false;
    let tables = store.read_all(Patience::Wait, &mut |notice: Notice| {
        is_unreadable |= matches!(notice, Notice::Unlisted(Error::Open(..)));
        output::warn(notice);
    });
    match tables {
        // Print nothing, because a partial listing could be mistaken for the whole table.
        Ok(_) if is_unreadable => exit::FAILURE.into(),
        Ok(tables) => exit::print(Snake4Table::from_iter(tables).listing()),
        Err(error) => exit::fail(error),
    }
}

/// Adds the entries of the file `source` to the score table, and prints the result.
pub fn merge(store: &Store<Snake4Table>, source: &Path) -> ExitCode {
    match store.merge(source, Snake4Table::absorb, &mut output::warn) {
        Ok(()) => list(store),
        Err(error) => exit::fail(error),
    }
}
