//! The keys that a terminal can send.

use crate::direction::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// An ASCII character, control characters included.
    Char(char),
    Arrow(Direction),
    /// A digit from a keypad in application mode. Most keypads send a plain `Char`.
    Keypad(char),
    Escape,
    Unknown,
}
