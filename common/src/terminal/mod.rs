//! The terminal: a curses screen to draw on, a keyboard to read, and questions outside curses.

mod curses;
mod dimensions;
pub mod event;
mod keyboard;
mod locale;
mod pairs;
pub mod prompt;
pub mod screen;
pub mod style;
#[allow(unsafe_code)]
pub mod terminfo;
