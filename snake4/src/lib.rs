//! snake4: eat fruit, dodge mushrooms and outrun the headbanger, in a window or a terminal.
//!
//! A clone of version 1.0.14 of the game by Sverre H. Huseby. [`game`] is the rules, `round` a game
//! with its moves, and `app` the state machine from the title screen to the end. `session` runs that
//! on one of the two front ends in `ui`, and saves each round.

#![forbid(unsafe_code)]

mod app;
#[cfg(any(test, fuzzing))]
pub mod invariants;
#[cfg(fuzzing)]
pub use invariants as checks;
mod exit;
pub mod game;
mod guide;
mod listing;
mod options;
mod replay;
mod round;
mod session;
mod standings;
mod ui;
mod x_options;

use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::process::ExitCode;

use common::output;
use scores::Store;

use crate::options::Request;
use crate::x_options::XOptions;

const VERSION: &str = concat!(
    "snake4 1.0.14, by Sverre H. Huseby (Rust clone ",
    env!("CARGO_PKG_VERSION"),
    ")\n"
);

/// The program `snake4`.
pub fn snake4() -> ExitCode {
    let store = match Store::open() {
        Ok(store) => store,
        Err(error) => return exit::fail(error),
    };
    let mut arguments = std::env::args_os();
    let program = PathBuf::from(arguments.next().unwrap_or_default());
    let name = program.file_name().unwrap_or_default();
    if name == "snake4scores" || name == "snake4score" {
        return listing::list(&store);
    }
    let (x_options, rest) = XOptions::take_from(arguments.collect());
    match options::parse(&rest) {
        Ok(Request::Play) => session::play(&store, &x_options),
        Ok(Request::Help) => {
            exit::print([b"usage: ", name.as_bytes(), options::USAGE.as_bytes()].concat())
        }
        Ok(Request::List) => listing::list(&store),
        Ok(Request::Merge(source)) => listing::merge(&store, &source),
        Ok(Request::Version) => exit::print(VERSION),
        Err(line) => {
            output::warn_bytes(&line);
            ExitCode::from(exit::FAILURE)
        }
    }
}

/// The program `snake4scores`.
pub fn snake4scores() -> ExitCode {
    Store::open().map_or_else(exit::fail, |store| listing::list(&store))
}

/// The program `snake4-replay`.
pub fn snake4_replay() -> ExitCode {
    ::replay::main::<game::Game>()
}
