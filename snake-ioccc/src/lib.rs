//! The snake that won a prize in the 2020 International Obfuscated C Code Contest, unobfuscated.
//!
//! A clone of the game by Cody Boone Ferguson. Each public function is one program. `game` is the
//! rules, `view` adds their picture, and `recording` gives their moves letters. `play` is what each key
//! does, `ui` the screen, and `session` runs a round and saves it.

#![forbid(unsafe_code)]

mod colours;
mod companions;
mod game;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod modes;
mod options;
mod play;
mod recording;
mod replay;
mod session;
mod settings;
mod ui;
mod view;
mod viewport;

use std::process::ExitCode;

use common::process::output;
use common::process::signals::Signals;

use crate::options::Options;

pub use companions::{snake_colours, snake_play, snake_termcaps};

/// The program `snake`.
pub fn snake() -> ExitCode {
    let play = |options| session::play(&mut Signals::catch()?, options).map(drop);
    output::exit_status(Options::from_environment().and_then(play))
}

/// The program `snake-replay`.
pub fn snake_replay() -> ExitCode {
    ::replay::main::<view::View>()
}
