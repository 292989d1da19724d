//! What the terminal and the window both are: something that shows a scene and listens to the player.

pub mod choice;
mod terminal;
#[cfg(feature = "x11")]
pub mod x11;

use std::time::Instant;

use common::input::Input;
use replay::Caption;

use crate::app::{App, Command};
use crate::game::Game;
use crate::standings::Standings;

/// The level, lives and score of the present game, or else the last one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    pub level: usize,
    pub lives: u8,
    pub score: i64,
}

impl Figures {
    pub fn of(game: &Game) -> Self {
        Self {
            level: game.level().number(),
            lives: game.lives(),
            score: game.score(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// `None` on the title screen.
    pub game: Option<&'a Game>,
    pub figures: Figures,
    pub paused: bool,
    pub standings: &'a Standings,
    /// Only for a game that is being watched.
    pub caption: Option<&'a Caption>,
}

impl<'a> Scene<'a> {
    pub fn of(app: &'a App, standings: &'a Standings) -> Self {
        Self {
            game: app.game(),
            figures: app.latest_game().map(Figures::of).unwrap_or_default(),
            paused: app.is_paused(),
            standings,
            caption: None,
        }
    }
}

/// An error is the loss of the display.
pub trait FrontEnd {
    fn show(&mut self, scene: Scene) -> Result<(), String>;

    /// Sleeps until the player wants something, the picture needs work, or `deadline` passes.
    fn wait(&mut self, scene: Scene, deadline: Instant) -> Result<Option<Command>, String>;

    /// The same for a watcher, whose keys mean other things.
    fn wait_for_input(&mut self, deadline: Option<Instant>) -> Result<Input, String>;

    /// Writes a line to standard output, unless that is where the game is being drawn.
    fn announce(&mut self, line: &str);

    /// Whether showing anything would block just now.
    fn is_stalled(&self) -> bool;
}
