//! The terminal front end.

mod blocks;
mod board;
mod held;
mod look;
mod status;
mod tiles;
mod title;
mod view;

use std::time::Instant;

use common::direction::Direction;
use common::input::{Event, Input};
use common::keys::Key;
use common::output;
use common::recording::Ending;
use common::screen::{Cursor, Screen};
use common::signals::Signals;

use crate::app::Command;
use crate::ui::{FrontEnd, Scene};
use board::Board;
use held::HeldKey;
use look::Look;
pub use look::Preference;
use view::View;

pub struct Terminal<'a> {
    screen: Screen<'a>,
    /// `None` unless the screen shows a game.
    board: Option<Board>,
    held: HeldKey,
    look: Look,
}

impl<'a> Terminal<'a> {
    pub fn open(signals: &'a mut Signals, preference: Preference) -> Result<Self, String> {
        let mut screen = Screen::open(signals, Cursor::Hidden)?;
        screen.report_focus();
        Ok(Self {
            look: preference.look(screen.is_utf8(), screen.has_colour()),
            screen,
            board: None,
            held: HeldKey::default(),
        })
    }
}

impl FrontEnd for Terminal<'_> {
    fn show(&mut self, scene: Scene) -> Result<(), String> {
        let screen = &mut self.screen;
        let Some(view) = View::fitting(screen.size(), self.look) else {
            return Ok(());
        };
        match scene.game {
            Some(game) => {
                let board = self.board.get_or_insert_with(|| Board::new(screen, view));
                board.draw(screen, game, scene.paused);
                status::draw(screen, view, scene);
            }
            None => {
                self.board = None;
                title::draw(screen, view, scene.standings);
            }
        }
        screen.refresh();
        Ok(())
    }

    fn wait(&mut self, scene: Scene, deadline: Instant) -> Result<Option<Command>, String> {
        let input = self.wait_for_input(Some(deadline))?;
        if scene.paused {
            self.held.forget_turn();
        }
        let is_fresh = |command: &Command| match (command, scene.game) {
            (Command::Turn(turn), Some(game)) => self.held.is_fresh(*turn, Instant::now(), game),
            _ => true,
        };
        Ok(command_for(input, scene.game.is_some()).filter(is_fresh))
    }

    fn wait_for_input(&mut self, deadline: Option<Instant>) -> Result<Input, String> {
        let input = self.screen.next_input_in(view::SMALLEST, deadline);
        if let Input::Resumed | Input::Event(Event::Resize) = input {
            self.board = None;
        }
        Ok(input)
    }

    fn announce(&mut self, _line: &str) {}

    fn is_stalled(&self) -> bool {
        output::is_stalled()
    }
}

fn command_for(input: Input, playing: bool) -> Option<Command> {
    match input {
        Input::Event(Event::Key(Key::Char(character) | Key::Keypad(character))) => {
            let steers = keypad_direction(character).filter(|_| playing);
            steers
                .map(Command::Turn)
                .or_else(|| Command::for_character(character))
        }
        Input::Event(Event::Key(Key::Arrow(direction))) => Some(Command::Turn(direction)),
        Input::Event(event @ (Event::Key(Key::Escape) | Event::Signal(_) | Event::EndOfInput)) => {
            Some(Command::Leave(Ending::by(event)))
        }
        Input::Focus(ours) => Some(Command::Focus(ours)),
        // The player has been away, or could not see the board.
        Input::Resumed => Some(Command::Focus(false)),
        _ => None,
    }
}

fn keypad_direction(digit: char) -> Option<Direction> {
    Some(Direction::ALL["8624".find(digit)?])
}
