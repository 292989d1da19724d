//! What can end a wait at the terminal.

use crate::direction::Direction;
use crate::process::signals::Signal;

/// One key press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// An ASCII character, control characters included.
    Char(char),
    /// An arrow key without a modifier.
    Arrow(Direction),
    /// A digit, `+` or `-` from a keypad in application mode. Most keypads send a plain `Char`.
    Keypad(char),
    /// Home, Page Up, End or Page Down, as the digit that shares its key on a keypad.
    Corner(char),
    /// Esc on its own, and not as the start of a sequence.
    Escape,
    /// Any other key, such as a function key or Ctrl with an arrow, or a byte that is not ASCII.
    Unknown,
}

/// Something that a game may have to respond to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A key was pressed.
    Key(Key),
    /// The terminal has gained (`true`) or lost (`false`) the keyboard focus.
    Focus(bool),
    /// A paste has begun. The keyboard reader drops the pasted text, and no game receives this event.
    Paste,
    /// The deadline has passed.
    Timeout,
    /// The terminal has changed size, so the screen must be drawn again.
    Resize,
    /// The game is back after Ctrl-Z, or after the terminal was too small. The screen must be
    /// drawn again, perhaps at another size.
    Resumed,
    /// The program has been asked to end.
    Signal(Signal),
    /// Standard input has ended, or its terminal has hung up.
    EndOfInput,
}
