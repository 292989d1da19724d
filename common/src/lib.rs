//! What at least two of the games need: the terminal, signals, random numbers and settings.

pub mod arguments;
mod curses;
mod decoder;
pub mod direction;
pub mod environment;
mod event;
pub mod input;
mod kept;
mod keymap;
pub mod keys;
pub mod output;
mod pairs;
#[allow(unsafe_code)]
mod platform;
pub mod random;
pub mod screen;
pub mod signals;
mod size;
pub mod style;
#[allow(unsafe_code)]
mod system;
#[allow(unsafe_code)]
pub mod terminfo;
#[allow(unsafe_code)]
mod watchdog;

pub use kept::{history, recording, utc};
