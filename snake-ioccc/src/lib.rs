//! The snake that won a prize in the 2020 International Obfuscated C Code Contest, unobfuscated.
//!
//! A clone of the game by Cody Boone Ferguson. Each public function is one program. `game` is the
//! rules, `round` a game with its moves, `ui` the screen, and `session` runs a round and saves it.

#![forbid(unsafe_code)]

#[cfg(any(test, fuzzing))]
pub mod invariants;
#[cfg(fuzzing)]
pub use invariants as checks;
mod colours;
mod companions;
mod game;
mod options;
mod replay;
mod round;
mod session;
mod settings;
mod ui;

use std::process::ExitCode;

use common::output;
use common::signals::Signals;

use crate::options::Options;
use crate::session::Outcome;

/// The program `snake`.
pub fn snake() -> ExitCode {
    exit_code(
        Options::from_environment()
            .and_then(|options| session::play(&mut Signals::catch()?, options)),
    )
}

/// The program `snake-replay`.
pub fn snake_replay() -> ExitCode {
    ::replay::main::<game::Game>()
}

/// The program `snake-colours`.
pub fn colours() -> ExitCode {
    companions::snake_colours()
}

/// The program `snake-play`.
pub fn play() -> ExitCode {
    companions::snake_play()
}

/// The program `snake-termcaps`. It exits with the number of problems, or 255 if the game cannot be played.
pub fn termcaps() -> ExitCode {
    companions::snake_termcaps()
}

fn exit_code(outcome: Result<Outcome, String>) -> ExitCode {
    let failed = outcome
        .inspect_err(|error| output::warn(error))
        .map_or(true, Outcome::is_failure);
    if failed {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    }
}
