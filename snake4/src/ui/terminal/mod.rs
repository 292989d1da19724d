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

use common::error::Result;
use common::process::output;
use common::process::signals::Signals;
use common::terminal::event::{Event, Key};
use common::terminal::screen::{Cursor, Screen, Sizing};
use replay::{Control, Ending, WatchStatus};

use crate::app::Command;
use crate::ui::{FrontEnd, Scene};
use appearance::Appearance;
pub use appearance::Preference;
use board::Board;
use key_repeat::RepeatFilter;
pub use view::SMALLEST;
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
    pub fn open(signals: &'a mut Signals, preference: Preference) -> Result<Self> {
        let mut screen = Screen::open(signals, Cursor::Hidden, Sizing::Terminal)?;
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
    fn wait_for_event(&mut self, deadline: Option<Instant>) -> Event {
        let event = self.screen.wait_in(SMALLEST, deadline);
        if let Event::Resumed | Event::Resize = event {
            self.board = None;
        }
        event
    }
}

impl FrontEnd for Terminal<'_> {
    fn show(&mut self, scene: Scene) -> Result<()> {
        let screen = &mut self.screen;
        // If no view fits, `wait_for_event` shows the size that is needed.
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
                if let Some(banner) = scene.pause_banner() {
                    board.draw_pause(screen, game, banner);
                }
                if let Some(help) = scene.watch.and_then(WatchStatus::help) {
                    board.draw_help(screen, &help);
                }
                status::draw(screen, view, game, scene);
                board.place_cursor(screen, game.head());
            }
            None => {
                self.board = None;
                title::draw(screen, view, scene.standings);
            }
        }
        screen.refresh();
        Ok(())
    }

    fn wait(&mut self, scene: Scene, deadline: Instant) -> Result<Option<Command>> {
        let event = self.wait_for_event(Some(deadline));
        if scene.paused {
            self.repeats.forget_turn();
        }
        let command = command_for(event, scene.game.is_some());
        if let (Some(Command::Turn(turn)), Some(game)) = (command, scene.game)
            && !self.repeats.is_new_press(turn, Instant::now(), game)
        {
            return Ok(None);
        }
        Ok(command)
    }

    fn wait_for_control(&mut self, deadline: Option<Instant>) -> Result<Option<Control>> {
        Ok(Control::for_event(self.wait_for_event(deadline)))
    }

    fn announce(&mut self, _line: &str) {}

    fn is_stalled(&self) -> bool {
        output::is_stalled()
    }
}

fn command_for(event: Event, playing: bool) -> Option<Command> {
    match event {
        // Most terminals send a keypad's digits as plain ones.
        Event::Key(Key::Char(digit @ '0'..='9')) => Command::for_key(Key::Keypad(digit), playing),
        Event::Key(key) => Command::for_key(key, playing),
        Event::Signal(_) | Event::EndOfInput => Some(Command::Leave(Ending::by(event))),
        Event::Focus(focused) => Some(Command::Focus(focused)),
        // Pause after Ctrl-Z, or after the terminal has been too small to show the board.
        Event::Resumed => Some(Command::Focus(false)),
        Event::Timeout | Event::Resize | Event::Paste => None,
    }
}
