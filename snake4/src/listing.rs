//! Lists and merges the score table.
//!
//! Nothing here uses curses or X, so that `snake4scores` links neither.

use std::path::Path;

use common::error::Result;
use common::process::output;
use scores::format::snake4::Snake4Table;
use scores::{Error, LockWait, Notice, Store, Table};

/// Prints the site-wide and personal tables as one.
pub fn list(store: &Store<Snake4Table>) -> Result<()> {
    let mut unopened = Vec::new();
    let tables = store.read_all(LockWait::Briefly, &mut |notice| match notice {
        Notice::Unlisted(error @ Error::Open(..)) => unopened.push(error.to_string()),
        _ => output::warn(notice),
    });
    if !unopened.is_empty() {
        // A partial listing could be mistaken for the whole table.
        return Err(unopened.join("\n").into());
    }
    output::print(Snake4Table::from_iter(tables?).listing())
}

/// Adds the entries of the file `source` to the score table, and prints the result.
pub fn merge(store: &Store<Snake4Table>, source: &Path) -> Result<()> {
    store.merge(source, Snake4Table::offer_table, &mut output::warn)?;
    list(store)
}
