//! The terminal: a curses screen to draw on, and a keyboard to read.

mod curses;
pub mod keyboard;
mod locale;
mod pairs;
pub mod screen;
mod size;
pub mod style;
#[allow(unsafe_code)]
pub mod terminfo;
