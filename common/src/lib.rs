//! What at least two of the games need: the terminal, signals, random numbers and settings.

pub mod direction;
pub mod environment;
pub mod input;
pub mod keys;
pub mod output;
pub mod random;
pub mod screen;
pub mod signals;
pub mod style;
#[allow(unsafe_code)]
mod system;
#[allow(unsafe_code)]
pub mod terminfo;
