//! greed: eat a field of digits until you run out of moves.
//!
//! A clone of version 4.2 of the game by Matthew Day and Eric S. Raymond. `game` is the rules, `round`
//! a game with its moves, `ui` the screen, and `session` runs a round and saves it. `replay` and
//! `analysis` are used only by `greed-replay`.

#![forbid(unsafe_code)]

mod analysis;
mod game;
mod options;
mod replay;
mod round;
mod session;
mod ui;

use std::error::Error;
use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::process::ExitCode;

use common::recording::Origin;
use common::{environment, output, random};
use scores::Store;
use scores::greed::GreedTable;

use crate::game::Game;
use crate::options::{BoardChoice, Request};
use crate::round::Round;
use crate::session::warn;

/// The program `greed`.
pub fn greed() -> ExitCode {
    run().unwrap_or_else(|error| {
        warn(error);
        ExitCode::FAILURE
    })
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

fn run() -> Result<ExitCode, Box<dyn Error>> {
    let store = Store::<GreedTable>::open()?;
    let mut arguments = std::env::args_os();
    let program = arguments.next().unwrap_or_default();
    match options::parse(&arguments.collect::<Vec<OsString>>()) {
        Request::Play { highlight } => {
            let (seed, board) = (
                environment::seed("GREED_SEED")?,
                BoardChoice::from_environment()?,
            );
            store.check_named_file()?;
            session::run(&store, None, |screen| {
                let game = Game::new(board.on(screen), seed.unwrap_or_else(random::fresh_seed));
                Round::new(game, Origin::with_seed(seed), highlight)
            })?;
        }
        Request::ListScores => output::print(store.read_current(&mut warn)?.lines().concat())?,
        Request::Usage => {
            output::warn_bytes(&[b"Usage: ", program.as_bytes(), b" [-p] [-s]"].concat());
            return Ok(ExitCode::FAILURE);
        }
    }
    Ok(ExitCode::SUCCESS)
}
