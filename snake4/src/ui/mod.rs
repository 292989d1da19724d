//! The two front ends, `terminal` and `x11`. Each shows a [`Scene`] and reports the player's commands.

pub mod choice;
mod terminal;
#[cfg(feature = "x11")]
pub mod x11;

use std::time::Instant;

use common::error::Result;
use replay::{Bar, Control, WatchStatus};

use crate::app::{App, Command};
use crate::game::{Game, Status};
use crate::guide;
use crate::standings::Standings;

/// Everything that a front end draws.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// `None` on the title screen.
    pub game: Option<&'a Game>,
    /// The present game, or else the last one. Its level, lives and score stay on the title screen.
    #[cfg_attr(not(feature = "x11"), allow(dead_code))]
    pub latest_game: Option<&'a Game>,
    pub paused: bool,
    /// A line that says which game has been resumed.
    pub notice: Option<&'a str>,
    /// Whether this is the pause with which a resumed game starts. The player needs to see the
    /// whole board then, so it has no banner.
    pub awaits_start: bool,
    pub standings: &'a Standings,
    /// Only for a game that is being watched.
    pub watch: Option<&'a WatchStatus>,
}

impl<'a> Scene<'a> {
    pub fn of(app: &'a App, standings: &'a Standings) -> Self {
        Self {
            game: app.game(),
            latest_game: app.latest_game(),
            paused: app.is_paused(),
            standings,
            notice: None,
            awaits_start: false,
            watch: None,
        }
    }

    /// The banner for a pause: a heading, and how to go on.
    pub fn pause_banner(&self) -> Option<Vec<String>> {
        let lines = ["PAUSED", "space or p resumes"];
        (self.paused && !self.awaits_start).then(|| lines.map(str::to_owned).into())
    }

    /// Whether a new snake lies still until the player turns it.
    pub fn awaits_turn(&self) -> bool {
        self.has_new_snake() && !self.paused && self.watch.is_none()
    }

    fn has_new_snake(&self) -> bool {
        (self.game).is_some_and(|game| game.status() == Status::Alive && !game.is_moving())
    }

    /// What to show beside the board while a game is watched, or before a resumed one starts.
    pub fn status(&self) -> Option<Bar> {
        let Some(notice) = self.notice.filter(|_| self.awaits_start) else {
            return self.watch.map(WatchStatus::bar);
        };
        // The date and the score, in brackets, are the first to be left out.
        let (game, details) = notice.split_at(notice.find(" (").unwrap_or(notice.len()));
        let prompt = if self.has_new_snake() {
            guide::START_PROMPT
        } else {
            "an arrow starts"
        };
        let texts = ["PAUSED", prompt, game, details.trim()];
        let texts = texts.into_iter().filter(|text| !text.is_empty());
        Some(Bar::most_useful_first(texts.map(str::to_owned)))
    }
}

/// A terminal or a window. An error from any method means that the display has been lost.
pub trait FrontEnd {
    fn show(&mut self, scene: Scene) -> Result<()>;

    /// Sleeps until the player gives a command, the scene must be drawn again, or `deadline` passes.
    fn wait(&mut self, scene: Scene, deadline: Instant) -> Result<Option<Command>>;

    /// As [`FrontEnd::wait`], while a recording is being watched.
    fn wait_for_control(&mut self, deadline: Option<Instant>) -> Result<Option<Control>>;

    /// Writes a line to standard output, unless that is where the game is being drawn.
    fn announce(&mut self, line: &str);

    /// Whether showing anything would block just now.
    fn is_stalled(&self) -> bool;
}
