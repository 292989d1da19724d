//! The keys that a terminal can send.

use crate::direction::Direction;

/// One key press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// An ASCII character, control characters included.
    Char(char),
    /// An arrow key without a modifier.
    Arrow(Direction),
    /// A digit from a keypad in application mode. Most keypads send a plain `Char`.
    Keypad(char),
    /// Esc on its own, and not as the start of a sequence.
    Escape,
    /// Any other key, such as a function key or Ctrl with an arrow, or a byte that is not ASCII.
    Unknown,
}
