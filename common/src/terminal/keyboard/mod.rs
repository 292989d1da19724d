//! The keyboard. Keys are decoded from raw bytes instead of by curses; `decoder` explains why.

pub mod decoder;
pub mod keymap;
mod paste;
pub mod reader;
