//! The terminal front end.

mod board;
mod status;
mod tiles;
mod title;
mod view;

use std::time::Instant;

use common::input::Event;
use common::keys::Key;
use common::screen::{Cursor, Screen};
use common::signals::Signals;

use crate::app::{App, Command};
use crate::session::FrontEnd;
use crate::standings::Standings;
use board::Board;
use view::View;

pub struct Terminal<'a> {
    screen: Screen<'a>,
    /// `None` unless the screen shows a game.
    board: Option<Board>,
}

impl<'a> Terminal<'a> {
    pub fn open(signals: &'a mut Signals) -> Result<Self, String> {
        Ok(Self {
            screen: Screen::open(signals, Cursor::Hidden)?,
            board: None,
        })
    }
}

impl FrontEnd for Terminal<'_> {
    fn show(&mut self, app: &App, standings: &Standings) -> Result<(), String> {
        let screen = &mut self.screen;
        let Some(view) = View::fitting(screen.size(), screen.is_utf8(), screen.has_colour()) else {
            return Ok(());
        };
        match app.game() {
            Some(game) => {
                let board = self.board.get_or_insert_with(|| Board::new(screen, view));
                board.draw(screen, game, app.is_paused());
                status::draw(screen, view, app.figures(), standings.high);
            }
            None => {
                self.board = None;
                title::draw(screen, view, app.figures(), standings);
            }
        }
        screen.refresh();
        Ok(())
    }

    fn wait(&mut self, app: &App, deadline: Instant) -> Result<Option<Command>, String> {
        let event = match self.screen.size().holds(view::SMALLEST) {
            true => self.screen.wait(Some(deadline)),
            false => self
                .screen
                .hold_until_fits(view::SMALLEST)
                .break_value()
                .unwrap_or(Event::Resize),
        };
        let command = match event {
            Event::Key(Key::Char(character) | Key::Keypad(character)) => {
                Command::for_character(character)
            }
            Event::Key(Key::Arrow(direction)) => Some(Command::Turn(direction)),
            Event::Key(Key::Escape) | Event::Signal(_) | Event::EndOfInput => Some(Command::Quit),
            Event::Key(Key::Unknown) | Event::Timeout => None,
            Event::Resize => {
                self.board = None;
                None
            }
        };
        // A terminal reports no releases, so a held key can only be known by its repeats.
        let is_held = |command: &Command| match (command, app.game()) {
            (Command::Turn(turn), Some(game)) => game.is_repeat(*turn),
            _ => false,
        };
        Ok(command.filter(|command| !is_held(command)))
    }

    fn announce(&mut self, _line: &str) {}
}
