//! What can end a wait at the terminal.

use super::keys::Key;
use crate::process::signals::Signal;

/// Something that every game must respond to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A key was pressed.
    Key(Key),
    /// The deadline has passed.
    Timeout,
    /// The screen must be drawn again, perhaps at another size. Also follows Ctrl-Z and `fg`.
    Resize,
    /// The program has been asked to end.
    Signal(Signal),
    /// Standard input has ended, or its terminal has hung up.
    EndOfInput,
}

/// An [`Event`], or a more specific input that only some games care about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// An ordinary event.
    Event(Event),
    /// Home, Page Up, End or Page Down, as the digit that shares its key on a keypad.
    Corner(char),
    /// The terminal has gained (`true`) or lost (`false`) the keyboard focus.
    Focus(bool),
    /// The game is back after Ctrl-Z, or after the terminal was too small. The screen must be
    /// drawn again, perhaps at another size.
    Resumed,
}

impl Input {
    /// The input for a press of `key`.
    pub const fn key(key: Key) -> Self {
        Self::Event(Event::Key(key))
    }

    /// The nearest plain [`Event`], or `None` for a change of focus.
    pub fn event(self) -> Option<Event> {
        match self {
            Self::Event(event) => Some(event),
            Self::Corner(_) => Some(Event::Key(Key::Unknown)),
            Self::Focus(_) => None,
            Self::Resumed => Some(Event::Resize),
        }
    }
}
