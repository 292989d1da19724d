//! The game on a terminal, both for playing and for watching.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Instant;

use common::direction::Direction;
use common::input::Event;
use common::screen::{Screen, Size};
use common::style::Style;
use replay::{Control, WatchScreen, WatchStatus};

use crate::colours::Colours;
use crate::game::{Cell, Game, Mark};
use crate::round::Round;

const TEXT: Style = Style::PLAIN.bold();

pub struct Ui<'a> {
    screen: Screen<'a>,
    colours: Colours,
    /// For a resumed game: shown, with the keys that go on, until the first new move.
    notice: Option<&'a str>,
    needs_full_redraw: bool,
    /// The size of the game that was drawn last.
    needed: Size,
}

impl<'a> Ui<'a> {
    pub fn new(screen: Screen<'a>, colours: Colours, notice: Option<&'a str>) -> Self {
        Self {
            needed: screen.size(),
            screen,
            colours,
            notice,
            needs_full_redraw: true,
        }
    }

    /// Draws the round, waits for one event and handles it. Breaks with an event that ends the game.
    pub fn take_turn(&mut self, round: &mut Round) -> ControlFlow<Event> {
        if round.has_new_move && self.notice.take().is_some() {
            self.needs_full_redraw = true;
        }
        if std::mem::take(&mut self.needs_full_redraw) {
            round.game.forget_changes();
            self.draw_all(&round.game);
            self.draw_notice(&round.game);
        } else {
            while let Some(cell) = round.game.next_changed() {
                self.draw_cell(&round.game, cell);
            }
            self.draw_status(&round.game);
        }
        let wait = round.heading().and(round.game.settings().wait);
        let input = self
            .screen
            .next_input_in(self.needed, wait.map(|wait| Instant::now() + wait));
        let Some(event) = input.event() else {
            return Continue(());
        };
        match event {
            Event::Key(key) => round.press(Some(key)).map_break(|()| event),
            Event::Timeout => round.press(None).map_break(|()| event),
            Event::Resize => {
                self.needs_full_redraw = true;
                Continue(())
            }
            Event::Signal(_) | Event::EndOfInput => Break(event),
        }
    }

    /// See [`Screen::discard_keys`].
    pub fn discard_keys(&mut self) -> ControlFlow<Event> {
        self.screen.discard_keys()
    }

    fn draw_all(&mut self, game: &Game) {
        self.needed = game.screen_size();
        self.screen.erase();
        self.draw_status(game);
        // A recording's field can be far larger than this terminal.
        let visible = self.screen.size();
        for row in 1..self.needed.rows.min(visible.rows) {
            for column in 0..self.needed.columns.min(visible.columns) {
                self.draw_cell(game, Cell { row, column });
            }
        }
    }

    /// Draws the part of the status line that fits on row 0. The rest is on the game's canvas.
    fn draw_status(&mut self, game: &Game) {
        let status = game.status();
        let text = status.bytes().take(self.needed.columns);
        self.screen.put_row(0, text.map(|byte| (byte, TEXT)));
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
        self.needed
            .rows
            .min(self.screen.size().rows.saturating_sub(1))
    }

    fn draw_cell(&mut self, game: &Game, cell: Cell) {
        let Colours([wall, head, body, bug]) = self.colours;
        let (character, style) = match game.mark(cell) {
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
        self.screen.put(cell.row, cell.column, character, style);
    }
}

impl WatchScreen<Game> for Ui<'_> {
    fn draw(&mut self, game: &Game, status: &WatchStatus) -> Result<(), String> {
        self.draw_all(game);
        let head = game.head();
        // A death on the bottom wall moves the bar to the top one, so that both can be seen.
        let row = if head.row == self.bar_row() {
            1
        } else {
            self.bar_row()
        };
        self.screen.print(
            row,
            0,
            &status.bar(self.screen.size().columns),
            Style::STANDOUT,
        );
        // The game itself ends without drawing its fatal move.
        if game.is_dead() {
            let Colours([_, style, ..]) = self.colours;
            self.screen.put(
                head.row,
                head.column,
                'X',
                Style {
                    standout: true,
                    ..style
                },
            );
        }
        status.draw_help(&mut self.screen);
        Ok(())
    }

    fn next_control(&mut self, deadline: Option<Instant>) -> Result<Option<Control>, String> {
        Ok(Control::for_input(
            self.screen.next_input_in(self.needed, deadline),
        ))
    }
}
