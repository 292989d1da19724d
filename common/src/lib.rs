//! What the games share: the terminal, signals, recordings and random numbers.
//!
//! The source is in layers, and each imports only those below it:
//!
//! | Folder | Job |
//! |---|---|
//! | `kept` | The format of a recording, and the folder in which recordings are saved |
//! | `terminal` | The curses screen and the keyboard |
//! | `process` | Arguments, environment variables, standard output and signals |
//! | `sys` | Calls to the C library, and everything that differs between systems |
//!
//! The folders are private. Their public modules are re-exported here.

mod kept;
mod process;
#[allow(unsafe_code)]
mod sys;
mod terminal;

pub mod direction;
pub mod number;
pub mod random;

pub use kept::{history, recording, utc};
pub use process::{arguments, environment, output, signals};
pub use terminal::keyboard::{input, keys};
pub use terminal::{screen, style, terminfo};
