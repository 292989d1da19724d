//! greed: eat a field of digits until you run out of moves.
//!
//! A clone of version 4.2 of the game by Matthew Day and Eric S. Raymond. `game` is the rules,
//! `recording` gives their moves letters, `play` is what each key does, `ui` the screen, and `session`
//! runs a round and saves it. `replay`, `analysis` and `mark` are used only by `greed-replay`.

#![forbid(unsafe_code)]

mod analysis;
mod game;
mod mark;
mod options;
mod play;
mod recording;
mod replay;
mod session;
mod ui;

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::process::ExitCode;

use ::replay::Round;
use common::error::{Error, Result};
use common::process::{environment, output};
use scores::format::greed::GreedTable;
use scores::{LockWait, Store, Table};

use crate::game::Game;
use crate::options::{BoardChoice, Request};
use crate::session::warn;

/// The program `greed`.
pub fn greed() -> ExitCode {
    output::exit_status(run())
}

/// The program `greed-replay`.
pub fn greed_replay() -> ExitCode {
    ::replay::main::<Game>()
}

/// Checks that any bytes are played as a recording or rejected cleanly. The fuzzer calls it.
#[cfg(fuzzing)]
pub fn any_recording(bytes: &[u8]) {
    ::replay::invariants::any_bytes::<Game>(bytes);
}

fn run() -> Result<()> {
    // Every error except the usage message starts with the program's name.
    let with_name = |error| Error::from(format!("greed: {error}"));
    let store = Store::<GreedTable>::open().map_err(with_name)?;
    let mut arguments = std::env::args_os();
    let program = arguments.next().unwrap_or_default();
    match options::parse(&arguments.collect::<Vec<OsString>>()) {
        Request::Play { highlight } => play(&store, highlight).map_err(with_name),
        Request::ListScores => list_scores(&store).map_err(with_name),
        Request::Usage => Err([b"Usage: ", program.as_bytes(), b" [-p] [-s]"]
            .concat()
            .into()),
    }
}

fn play(store: &Store<GreedTable>, highlight: bool) -> Result<()> {
    let seed = environment::seed("GREED_SEED")?;
    let board = BoardChoice::from_environment()?;
    store.check_named_file()?;
    let history = ::replay::history_folder::<Game>();
    let begin = |screen| {
        let board = board.on(screen);
        // With the seed, `solve` could play the game for the site's table.
        let is_secret = seed.is_none() && session::site_table_takes(store, board);
        Round::new(board, seed, history).with_secrecy(is_secret)
    };
    session::run(store, highlight, None, begin).map(drop)
}

fn list_scores(store: &Store<GreedTable>) -> Result<()> {
    output::print(store.read_current(LockWait::Briefly, &mut warn)?.listing())
}
