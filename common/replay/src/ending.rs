//! The ways in which a game can end.

use common::process::signals::Signal;
use common::terminal::event::Event;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// No move or no life was left.
    Over,
    /// The snake lay still for too long.
    Idle,
    /// The snake reached the winning size.
    Won,
    /// The snake hit a wall.
    Wall,
    /// The snake bit itself.
    Bite,
    /// The player quit.
    Quit,
    /// The terminal, the display or the input went away.
    HangUp,
    /// Another signal ended the program.
    Signal,
}

impl Ending {
    /// Every ending.
    pub const ALL: [Self; 8] = [
        Self::Over,
        Self::Idle,
        Self::Won,
        Self::Wall,
        Self::Bite,
        Self::Quit,
        Self::HangUp,
        Self::Signal,
    ];

    /// The ending of a game that `event` cut short.
    pub fn by(event: Event) -> Self {
        match event {
            Event::Signal(Signal::HangUp) | Event::EndOfInput => Self::HangUp,
            Event::Signal(_) => Self::Signal,
            _ => Self::Quit,
        }
    }

    /// Whether the game was ended from outside, rather than by its rules.
    pub(crate) fn is_cut_short(self) -> bool {
        matches!(self, Self::Quit | Self::HangUp | Self::Signal)
    }

    /// Whether the game can be resumed. A snake that idled out still has its lives.
    pub(crate) fn is_unfinished(self) -> bool {
        self.is_cut_short() || self == Self::Idle
    }

    /// The word for it in a recording.
    pub fn word(self) -> &'static str {
        match self {
            Self::Over => "over",
            Self::Idle => "idle",
            Self::Won => "won",
            Self::Wall => "wall",
            Self::Bite => "bite",
            Self::Quit => "quit",
            Self::HangUp => "hang-up",
            Self::Signal => "signal",
        }
    }
}
