//! greed: eat a field of digits until you run out of moves.
//!
//! A clone of version 4.2 of the game by Matthew Day and Eric S. Raymond. `game` is the rules, `play`
//! what each key does, `ui` the screen, and `session` one game from its first screen to its listing.

#![forbid(unsafe_code)]

mod analysis;
mod board;
mod game;
mod heading;
mod options;
mod palette;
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

use crate::board::Wish;
use crate::game::Game;
use crate::options::Request;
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
            let (seed, wish) = (environment::seed("GREED_SEED")?, Wish::from_environment()?);
            session::run(&store, |screen| {
                let game = Game::new(wish.on(screen), seed.unwrap_or_else(random::fresh_seed));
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
