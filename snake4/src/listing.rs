//! The score table on standard output. Nothing here needs curses or X, so `snake4scores` links neither.

use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

use common::output;
use scores::snake4::Snake4Table;
use scores::{Patience, Store};

/// The original's exit status for every error of its own.
pub const FAILURE: u8 = 99;

pub fn fail(message: impl Display) -> ExitCode {
    output::warn(message);
    ExitCode::from(FAILURE)
}

pub fn print(text: impl AsRef<[u8]>) -> ExitCode {
    output::print(text).map_or_else(fail, |()| ExitCode::SUCCESS)
}

pub fn list(store: &Store<Snake4Table>) -> ExitCode {
    let tables = store.read_all(Patience::Wait, &mut output::warn);
    tables.map_or_else(fail, |tables| {
        print(Snake4Table::from_iter(tables).listing())
    })
}

pub fn merge(store: &Store<Snake4Table>, source: &Path) -> ExitCode {
    store
        .merge(source, Snake4Table::absorb, &mut output::warn)
        .map_or_else(fail, |()| list(store))
}
