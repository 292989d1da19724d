//! The game on a terminal: draws a round, and passes keys and signals to it.

mod help;
mod palette;
mod picture;
mod watch;

use std::ops::ControlFlow::{self, Break, Continue};

use common::process::output;
use common::process::signals::Signal;
use common::size::Size;
use common::terminal::event::{Event, Key};
use common::terminal::screen::Screen;
use common::terminal::style::Style;

pub use palette::Palette;
pub use watch::Watch;

use crate::game::{Board, Cell, Game};
use crate::play::{CursorPlace, Play};
use picture::Picture;

/// The status line and the brief help need this much, however small the board is.
const SMALLEST: Size = Size {
    rows: 7,
    columns: 40,
};
const CTRL_R: Key = Key::Char('\x12');

pub fn size_needed(board: Board) -> Size {
    Size {
        rows: (board.height() + 1).max(SMALLEST.rows),
        columns: board.width().max(SMALLEST.columns),
    }
}

pub struct Ui<'a, 's> {
    screen: &'a mut Screen<'s>,
    picture: Picture<'a>,
    /// Shown under the board until the first new move.
    notice: Option<&'a str>,
    /// Shown under the board of a finished game whose score could not be saved as it should.
    pub warning: Option<String>,
}

impl<'a, 's> Ui<'a, 's> {
    pub fn new(screen: &'a mut Screen<'s>, palette: &'a Palette, notice: Option<&'a str>) -> Self {
        Self {
            screen,
            picture: Picture::new(palette),
            notice,
            warning: None,
        }
    }

    /// Draws the finished `game` before it asks for a key, with a `message` if there is one.
    pub fn show_while_saving(&mut self, game: &Game, highlight: bool, message: Option<&str>) {
        if self.screen.size().holds(size_needed(game.board())) && !output::is_stalled() {
            self.picture.draw(self.screen, game, highlight);
            self.picture.draw_status(self.screen, game, message);
            self.screen.refresh();
        }
    }

    /// Draws the round, waits for one event and handles it. Breaks with an event that ends the game.
    pub fn take_turn(&mut self, play: &mut Play) -> ControlFlow<Event> {
        self.draw(play);
        let needed = size_needed(play.round.game().board());
        let is_too_small = !self.screen.size().holds(needed);
        let event = self.screen.wait_in(needed, None);
        match event {
            Event::Resize | Event::Resumed => self.picture.forget(),
            // A terminal that is too small has no room for the quit prompt.
            _ if is_too_small => return Break(event),
            Event::Key(key) => {
                if key == CTRL_R {
                    self.screen.repaint();
                }
                return play.press(key).map_break(|()| event);
            }
            Event::Signal(signal @ (Signal::Interrupt | Signal::Quit)) => {
                play.ask_to_quit(Some(signal))
            }
            Event::Signal(_) | Event::EndOfInput => return Break(event),
            Event::Timeout | Event::Focus(_) | Event::Paste => {}
        }
        Continue(())
    }

    fn draw(&mut self, play: &Play) {
        let (screen, picture, game) = (&mut *self.screen, &mut self.picture, play.round.game());
        if play.round.has_new_move() && self.notice.take().is_some() {
            picture.forget();
        }
        picture.draw(screen, game, play.highlight);
        let result = game.is_over().then(|| play.round.comparison()).flatten();
        let mut notice = result
            .as_deref()
            .or(self.warning.as_deref())
            .or(self.notice);
        if let Some(row) = picture::spare_row(screen, game.board())
            && let Some(text) = notice.take()
        {
            screen.print(row, 0, text, Style::PLAIN.bold());
        }
        let help_end = play.in_help.then(|| help::draw(screen));
        if play.in_help {
            picture.forget();
        }
        // With no spare row, the notice takes the greeting's place.
        let message = play.message.or(notice);
        // Under a low board the help covers the status line. Only the quit prompt is drawn over it.
        let is_covered =
            help_end.is_some_and(|end| end.row >= picture::status_row(screen, game.board()));
        let message_end = (!is_covered || play.cursor == CursorPlace::Message)
            .then(|| picture.draw_status(screen, game, message));
        let cursor = match play.cursor {
            CursorPlace::Player => None,
            CursorPlace::Message => message_end,
            CursorPlace::Help => help_end,
        };
        let Cell { row, column } = cursor.unwrap_or(game.player());
        screen.move_cursor(row, column);
    }
}
