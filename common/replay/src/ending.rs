//! The ways in which a game can end.

use common::process::signals::Signal;
use common::terminal::event::Event;
use strum::{Display, EnumString, VariantNames};

/// How a game ended. The recording format has one list of endings for all games, and spells them
/// as they are displayed.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Ending {
    /// No move or no life was left.
    Over,
    /// The player did nothing for too long.
    Idle,
    /// The player won.
    Won,
    /// The player ran into a wall.
    Wall,
    /// The player ran into their own body.
    Bite,
    /// The player quit.
    Quit,
    /// The terminal, the display or the input went away.
    HangUp,
    /// Another signal ended the program.
    Signal,
}

impl Ending {
    /// The ending of a game that `event` cut short.
    pub fn by(event: Event) -> Self {
        match event {
            Event::Signal(Signal::HangUp) | Event::EndOfInput => Self::HangUp,
            Event::Signal(_) => Self::Signal,
            _ => Self::Quit,
        }
    }

    /// Whether the player is gone, so that the program should end with the game.
    pub fn ends_program(self) -> bool {
        matches!(self, Self::HangUp | Self::Signal)
    }

    /// Whether the game was ended from outside, rather than by its rules.
    pub fn is_cut_short(self) -> bool {
        matches!(self, Self::Quit | Self::HangUp | Self::Signal)
    }
}
