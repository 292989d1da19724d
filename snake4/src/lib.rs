//! snake4: eat fruit, dodge mushrooms and outrun the headbanger, in a window or a terminal.
//!
//! A clone of version 1.0.14 of the game by Sverre H. Huseby. [`game`] is the rules, `recording`
//! gives their moves letters, and `app` is the state machine from the title screen to the end.
//! `session` runs that on one of the two front ends in `ui`, and saves each round.

#![forbid(unsafe_code)]

mod app;
pub mod game;
mod guide;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod listing;
mod options;
mod recording;
mod replay;
mod session;
mod standings;
mod ui;
mod x_options;

use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::process::ExitCode;

use common::error::Result;
use common::process::{environment, output};
use scores::Store;
use scores::format::snake4::Snake4Table;

use crate::app::App;
use crate::options::{Request, failure};
use crate::ui::choice::FrontEndChoice;
use crate::x_options::XOptions;

const VERSION: &str = concat!(
    "snake4 1.0.14, by Sverre H. Huseby (Rust clone ",
    env!("CARGO_PKG_VERSION"),
    ")\n"
);

/// The program `snake4`.
pub fn snake4() -> ExitCode {
    output::exit_status(run())
}

/// The program `snake4scores`.
pub fn snake4scores() -> ExitCode {
    let listed = Store::open().and_then(|store| listing::list(&store));
    output::exit_status(listed.map_err(failure))
}

/// The program `snake4-replay`.
pub fn snake4_replay() -> ExitCode {
    ::replay::main::<game::Game>()
}

fn run() -> Result<()> {
    let store = Store::open().map_err(failure)?;
    let mut arguments = std::env::args_os();
    let program = PathBuf::from(arguments.next().unwrap_or_default());
    let name = program.file_name().unwrap_or_default();
    if name == "snake4scores" || name == "snake4score" {
        return listing::list(&store).map_err(failure);
    }
    let (x_options, rest) = XOptions::take_from(arguments.collect());
    let done = match options::parse(&rest).map_err(failure)? {
        Request::Play => return play(&store, &x_options),
        Request::Help => {
            output::print([b"usage: ", name.as_bytes(), options::USAGE.as_bytes()].concat())
        }
        Request::List => listing::list(&store),
        Request::Merge(source) => listing::merge(&store, &source),
        Request::Version => output::print(VERSION),
    };
    done.map_err(failure)
}

fn play(store: &Store<Snake4Table>, x_options: &XOptions) -> Result<()> {
    store.check_named_file().map_err(failure)?;
    let choice = FrontEndChoice::from_environment().map_err(failure)?;
    let seed = environment::seed("SNAKE4_SEED").map_err(failure)?;
    let app = App::new(seed, ::replay::history_folder::<game::Game>());
    session::run(store, x_options, choice, app, None).map(drop)
}
