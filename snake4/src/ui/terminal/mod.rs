//! The terminal front end.
//!
//! `appearance` finds out what the terminal can draw, and `view` picks a layout for its size.
//! `title`, `board` and `status` draw the screen. The board is made of tiles, which come from
//! `tiles` at two columns per cell, or from `blocks` at two cells per character.

mod appearance;
mod blocks;
mod board;
mod key_repeat;
mod palette;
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
use replay::{Control, WatchStatus};

use crate::app::Command;
use crate::ui::{FrontEnd, Scene};
use appearance::Appearance;
pub use appearance::Preference;
use board::Board;
use key_repeat::RepeatFilter;
use view::View;

/// Shows the game with curses, and reads its keys from standard input.
pub struct Terminal<'a> {
    screen: Screen<'a>,
    /// `None` unless the screen shows a game.
    board: Option<Board>,
    repeats: RepeatFilter,
    appearance: Appearance,
}

impl<'a> Terminal<'a> {
    /// Starts curses. The terminal is restored when the result is dropped.
    pub fn open(signals: &'a mut Signals, preference: Preference) -> Result<Self, String> {
        let mut screen = Screen::open(signals, Cursor::Hidden)?;
        screen.report_focus();
        Ok(Self {
            appearance: preference.appearance(
                screen.is_utf8(),
                screen.has_colour(),
                screen.has_256_colours(),
            ),
            screen,
            board: None,
            repeats: RepeatFilter::default(),
        })
    }

    /// Waits for input. After a resize or a suspension, the next frame is drawn from scratch.
    fn wait_for_input(&mut self, deadline: Option<Instant>) -> Input {
        let input = self.screen.next_input_in(view::SMALLEST, deadline);
        if let Input::Resumed | Input::Event(Event::Resize) = input {
            self.board = None;
        }
        input
    }
}

impl FrontEnd for Terminal<'_> {
    fn show(&mut self, scene: Scene) -> Result<(), String> {
        let screen = &mut self.screen;
        // If no view fits, `wait_for_input` shows the size that is needed.
        let Some(view) = View::fitting(screen.size(), self.appearance, scene.watch.is_some())
        else {
            return Ok(());
        };
        match scene.game {
            Some(game) => {
                let board = match &mut self.board {
                    Some(board) if board.view == view => board,
                    outdated => outdated.insert(Board::new(screen, view)),
                };
                board.draw(screen, game);
                if scene.paused {
                    board.draw_pause(screen, game, scene.notice);
                }
                if let Some(help) = scene.watch.and_then(WatchStatus::help) {
                    board.draw_help(screen, &help);
                }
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
        let input = self.wait_for_input(Some(deadline));
        if scene.paused {
            self.repeats.forget_turn();
        }
        let command = command_for(input, scene.game.is_some());
        if let (Some(Command::Turn(turn)), Some(game)) = (command, scene.game)
            && !self.repeats.is_new_press(turn, Instant::now(), game)
        {
            return Ok(None);
        }
        Ok(command)
    }

    fn wait_for_control(&mut self, deadline: Option<Instant>) -> Result<Option<Control>, String> {
        Ok(Control::for_input(self.wait_for_input(deadline)))
    }

    fn announce(&mut self, _line: &str) {}

    fn is_stalled(&self) -> bool {
        output::is_stalled()
    }
}

/// Digits steer during play, and choose the level on the title screen.
fn command_for(input: Input, playing: bool) -> Option<Command> {
    match input {
        Input::Event(Event::Key(Key::Char(character) | Key::Keypad(character))) => {
            match keypad_direction(character) {
                Some(direction) if playing => Some(Command::Turn(direction)),
                _ => Command::for_character(character),
            }
        }
        Input::Event(Event::Key(Key::Arrow(direction))) => Some(Command::Turn(direction)),
        Input::Event(event @ (Event::Key(Key::Escape) | Event::Signal(_) | Event::EndOfInput)) => {
            Some(Command::Leave(Ending::by(event)))
        }
        Input::Focus(focused) => Some(Command::Focus(focused)),
        // Pause after Ctrl-Z, or after the terminal has been too small to show the board.
        Input::Resumed => Some(Command::Focus(false)),
        _ => None,
    }
}

fn keypad_direction(digit: char) -> Option<Direction> {
    match digit {
        '8' => Some(Direction::North),
        '6' => Some(Direction::East),
        '2' => Some(Direction::South),
        '4' => Some(Direction::West),
        _ => None,
    }
}
