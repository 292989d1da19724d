//! The score table on standard output. Nothing here needs curses or X, so `snake4scores` links neither.

use std::path::Path;
use std::process::ExitCode;

use common::output;
use scores::snake4::Snake4Table;
use scores::{Error, Notice, Patience, Store};

use crate::exit;

pub fn list(store: &Store<Snake4Table>) -> ExitCode {
    let mut is_unreadable = false;
    let tables = store.read_all(Patience::Wait, &mut |notice| {
        is_unreadable |= matches!(notice, Notice::Unlisted(Error::Open(..)));
        output::warn(notice);
    });
    match tables {
        // What is left would pass for the whole table.
        Ok(_) if is_unreadable => exit::FAILURE.into(),
        Ok(tables) => exit::print(Snake4Table::from_iter(tables).listing()),
        Err(error) => exit::fail(error),
    }
}

pub fn merge(store: &Store<Snake4Table>, source: &Path) -> ExitCode {
    store
        .merge(source, Snake4Table::absorb, &mut output::warn)
        .map_or_else(exit::fail, |()| list(store))
}
