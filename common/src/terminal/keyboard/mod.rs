//! The keyboard. Keys are decoded from raw bytes instead of by curses; `decoder` explains why.

mod decoder;
mod event;
pub mod input;
pub(super) mod keymap;
pub mod keys;
