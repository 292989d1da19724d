//! What can end a wait at the terminal.

use crate::keys::Key;
use crate::signals::Signal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Key(Key),
    Timeout,
    /// The screen must be drawn again, perhaps at another size. Also follows Ctrl-Z and `fg`.
    Resize,
    Signal(Signal),
    /// Standard input has ended, or its terminal has hung up.
    EndOfInput,
}

/// An [`Event`], or one of the finer things that only some games tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    Event(Event),
    /// Home, Page Up, End or Page Down, as the digit that shares its key on a keypad.
    Corner(char),
    /// Whether the terminal now has the keyboard.
    Focus(bool),
    /// Back after Ctrl-Z. The screen must be drawn again, perhaps at another size.
    Resumed,
}

impl Input {
    pub const fn key(key: Key) -> Self {
        Self::Event(Event::Key(key))
    }

    /// What this is to a game that needs nothing finer.
    pub fn event(self) -> Option<Event> {
        match self {
            Self::Event(event) => Some(event),
            Self::Corner(_) => Some(Event::Key(Key::Unknown)),
            Self::Focus(_) => None,
            Self::Resumed => Some(Event::Resize),
        }
    }
}
