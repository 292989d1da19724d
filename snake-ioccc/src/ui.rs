//! The game on a terminal, both for playing and for watching.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Instant;

use common::direction::Direction;
use common::error::Result;
use common::size::Size;
use common::terminal::event::Event;
use common::terminal::screen::Screen;
use common::terminal::style::Style;
use replay::{Control, WatchScreen, WatchStatus};

use crate::colours::Colours;
use crate::game::{Cell, Game};
use crate::play::Play;
use crate::view::{Mark, View};
use crate::viewport::Viewport;

const TEXT: Style = Style::PLAIN.bold();

/// A field that does not fit can scroll, if the terminal has at least this much room.
pub const SMALLEST_VIEW: Size = Size {
    rows: 16,
    columns: 40,
};

pub struct Ui<'a> {
    pub screen: Screen<'a>,
    colours: Colours,
    /// For a resumed game: shown, with the keys that go on, until the first new move.
    notice: Option<&'a str>,
    needs_full_redraw: bool,
    /// The game waits while the terminal shows less of the field than this.
    smallest_view: Size,
    /// The size of the game that was drawn last.
    field: Size,
    viewport: Viewport,
}

impl<'a> Ui<'a> {
    /// For a new game, which waits while the terminal is smaller than its field.
    pub fn new(screen: Screen<'a>, colours: Colours) -> Self {
        Self {
            field: screen.size(),
            smallest_view: screen.size(),
            screen,
            colours,
            notice: None,
            needs_full_redraw: true,
            viewport: Viewport::default(),
        }
    }

    /// For a recording or a daily game, whose field may be larger than the terminal.
    pub fn scrolling(screen: Screen<'a>, colours: Colours, notice: Option<&'a str>) -> Self {
        Self {
            notice,
            smallest_view: SMALLEST_VIEW,
            ..Self::new(screen, colours)
        }
    }

    /// Draws the round, waits for one event and handles it. Breaks with an event that ends the game.
    pub fn take_turn(&mut self, play: &mut Play) -> ControlFlow<Event> {
        let view = play.round.game();
        // The notice lies over the field, so the field is drawn whole until the notice has gone.
        self.needs_full_redraw |= self.notice.is_some() || self.is_cropped();
        self.notice.take_if(|_| play.round.has_new_move());
        if std::mem::take(&mut self.needs_full_redraw) {
            self.draw_all(view);
            self.draw_notice(&view.game);
        } else {
            for &cell in view.changed() {
                self.draw_cell(view, cell);
            }
            self.draw_status(&view.game);
        }
        let head = self.viewport.nearest_on_screen(view.game.head());
        self.screen.move_cursor(head.row, head.column);
        let shown = self.shown();
        let event = self.wait(play.time_out().map(|wait| Instant::now() + wait));
        match event {
            Event::Key(key) => play.press(Some(key)).map_break(|()| event),
            Event::Timeout => play.press(None).map_break(|()| event),
            Event::Focus(_) | Event::Paste => Continue(()),
            Event::Resize | Event::Resumed => {
                if event == Event::Resumed || self.shown() != shown {
                    play.hold();
                }
                self.needs_full_redraw = true;
                Continue(())
            }
            Event::Signal(_) | Event::EndOfInput => Break(event),
        }
    }

    fn wait(&mut self, deadline: Option<Instant>) -> Event {
        self.screen
            .wait_in(self.field.within(self.smallest_view), deadline)
    }

    /// How much of the game fits on the screen.
    fn shown(&self) -> Size {
        self.field.within(self.screen.size())
    }

    fn is_cropped(&self) -> bool {
        self.shown() != self.field
    }

    fn draw_all(&mut self, view: &View) {
        self.field = view.game.screen_size();
        self.viewport
            .follow(view.game.head(), self.field, self.shown());
        self.screen.erase();
        self.draw_status(&view.game);
        for cell in self.viewport.cells() {
            self.draw_cell(view, cell);
        }
        let bug = view.game.bug();
        if self.viewport.on_screen(bug).is_none() {
            let Cell { row, column } = self.viewport.nearest_on_screen(bug);
            // The bottom row may have the bar, and the head must not be hidden.
            let row = row.min(self.bar_row().saturating_sub(1));
            if Some(Cell { row, column }) != self.viewport.on_screen(view.game.head()) {
                let Colours([.., style]) = self.colours;
                self.screen.put(row, column, '*', in_standout(style));
            }
        }
    }

    /// Draws the part of the status line that fits on row 0. The rest is in the view.
    fn draw_status(&mut self, game: &Game) {
        let status = game.status();
        let text = &status[..status.len().min(self.field.columns)];
        self.screen.print(0, 0, text, TEXT);
        self.screen.clear_rest_of_row(0, status.len());
    }

    fn draw_notice(&mut self, game: &Game) {
        let Some(notice) = self.notice else {
            return;
        };
        let keys = match game.facing() {
            Some(_) => "Paused: space or an arrow resumes.",
            None => "Paused: an arrow starts.",
        };
        // The top wall is a row where it cannot hide the snake.
        self.screen.print(1, 0, keys, Style::STANDOUT);
        self.screen
            .print(self.bar_row(), 0, notice, Style::STANDOUT);
    }

    /// The row under the field if the terminal has one, and otherwise the bottom wall.
    fn bar_row(&self) -> usize {
        self.field
            .rows
            .min(self.screen.size().rows.saturating_sub(1))
    }

    fn draw_cell(&mut self, view: &View, cell: Cell) {
        let Colours([wall, head, body, bug]) = self.colours;
        let (character, style) = match view.mark(cell) {
            Mark::Blank => (' ', Style::PLAIN),
            Mark::Text(byte) => (byte.into(), TEXT),
            Mark::Wall => ('#', wall),
            Mark::Bug => ('*', bug),
            Mark::Body => ('o', body),
            Mark::Head(None) => ('+', head),
            Mark::Head(Some(Direction::North)) => ('^', head),
            Mark::Head(Some(Direction::East)) => ('>', head),
            Mark::Head(Some(Direction::South)) => ('v', head),
            Mark::Head(Some(Direction::West)) => ('<', head),
        };
        if let Some(Cell { row, column }) = self.viewport.on_screen(cell) {
            self.screen.put(row, column, character, style);
        }
    }
}

impl WatchScreen<View> for Ui<'_> {
    fn draw(&mut self, view: &View, _: Option<&()>, status: &WatchStatus) -> Result<()> {
        self.draw_all(view);
        let head = self.viewport.nearest_on_screen(view.game.head());
        // A death on the bottom wall moves the bar to the top one, so that both can be seen.
        let row = if head.row == self.bar_row() {
            1
        } else {
            self.bar_row()
        };
        self.screen.print(
            row,
            0,
            &status.bar().line(self.screen.size().columns),
            Style::STANDOUT,
        );
        // The game itself ends without drawing its fatal move.
        if view.game.is_dead() {
            let Colours([_, style, ..]) = self.colours;
            self.screen
                .put(head.row, head.column, 'X', in_standout(style));
        }
        self.screen.move_cursor(head.row, head.column);
        status.draw_help(&mut self.screen);
        Ok(())
    }

    fn next_control(&mut self, deadline: Option<Instant>) -> Result<Option<Control>> {
        Ok(Control::for_event(self.wait(deadline)))
    }
}

fn in_standout(style: Style) -> Style {
    Style {
        standout: true,
        ..style
    }
}
