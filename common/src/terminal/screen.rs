//! The curses screen on which the games draw, and from which they read keys.

use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use pancurses::{A_NORMAL, Window, chtype};

use super::curses;
pub use super::dimensions::Sizing;
use super::dimensions::{Dimension, terminal_size};
use super::keyboard::keymap;
use super::keyboard::reader::Keyboard;
use super::pairs::Pairs;
use super::style::Style;
use crate::error::Result;
use crate::process::signals::Signals;
use crate::size::Size;
use crate::sys::libraries;
use crate::terminal::event::{Event, Key};
use crate::text;

const CTRL_L: Event = Event::Key(Key::Char('\x0C'));

/// Whether a screen shows the cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cursor {
    /// The cursor is shown.
    Visible,
    /// The cursor is hidden, if the terminal can hide it.
    Hidden,
}

/// The whole terminal, under the control of curses. Rows and columns count from 0.
///
/// The terminal is restored when this is dropped, on Ctrl-Z and on a panic.
pub struct Screen<'a> {
    window: Window,
    keyboard: Keyboard,
    signals: &'a mut Signals,
    pairs: Pairs,
    dimensions: [Dimension; 2],
    reports_focus: bool,
}

impl<'a> Screen<'a> {
    /// Starts curses. Fails if the terminal is unusable, or if `LINES` or `COLUMNS` is too large.
    ///
    /// If terminfo does not know the terminal, this also prints ncurses's usual line about that.
    pub fn open(signals: &'a mut Signals, cursor: Cursor, sizing: Sizing) -> Result<Self> {
        let dimensions = Dimension::both(terminal_size(), sizing)?;
        let keyboard = Keyboard::open()?;
        let [rows, columns] = dimensions.map(Dimension::unlimited);
        curses::enter(Size { rows, columns })?;
        let mut screen = Self {
            window: pancurses::newwin(0, 0, 0, 0),
            keyboard,
            signals,
            pairs: Pairs::start(),
            dimensions,
            reports_focus: false,
        };
        if ncurses::isendwin() {
            // An earlier screen has been closed, and the terminal may have been resized since.
            screen.resume();
        } else {
            curses::bracket_pastes();
            // This caps the screen's size, and makes the first frame repaint everything.
            screen.follow_terminal_size();
        }
        pancurses::cbreak();
        pancurses::noecho();
        screen.window.keypad(true);
        // Otherwise curses leaves the screen half drawn whenever a key is waiting.
        ncurses::typeahead(-1);
        if cursor == Cursor::Hidden {
            pancurses::curs_set(0);
        }
        Ok(screen)
    }

    /// Asks for [`Event::Focus`], which only some terminals send.
    pub fn report_focus(&mut self) {
        self.reports_focus = std::io::stdout().is_terminal() && keymap::can_report_focus();
        if self.reports_focus {
            curses::report_focus();
        }
    }

    /// The current size of the screen.
    pub fn size(&self) -> Size {
        let (rows, columns) = self.window.get_max_yx();
        Size {
            rows: rows.max(0) as usize,
            columns: columns.max(0) as usize,
        }
    }

    /// Whether the terminal has at least eight colours.
    pub fn has_colour(&self) -> bool {
        self.pairs.palette >= 8
    }

    /// Whether the terminal has 256 colours, so that [`Colour::with_256`] takes effect.
    ///
    /// [`Colour::with_256`]: super::style::Colour::with_256
    pub fn has_256_colours(&self) -> bool {
        self.pairs.palette == 256
    }

    /// Whether characters outside ASCII can be drawn, which needs a UTF-8 locale.
    pub fn is_utf8(&self) -> bool {
        libraries::locale_is_utf8() && libraries::curses_is_wide()
    }

    /// Blanks the whole screen.
    pub fn erase(&mut self) {
        self.window.erase();
    }

    /// Draws one character, unless it is off the screen. Control characters show as `?`.
    pub fn put(&mut self, row: usize, column: usize, character: char, style: Style) {
        if self.move_cursor(row, column) {
            let attributes = self.pairs.attributes(style);
            self.add(character, attributes);
        }
    }

    /// Draws as much of `text` as fits on the row, and leaves the cursor after it.
    pub fn print(&mut self, row: usize, column: usize, text: &str, style: Style) {
        if !self.move_cursor(row, column) {
            return;
        }
        let attributes = self.pairs.attributes(style);
        let last_column = self.window.get_max_x() - 1;
        for character in text.chars() {
            let fills_the_row = self.window.get_cur_x() == last_column;
            self.add(character, attributes);
            if fills_the_row || self.window.get_cur_y() != row as i32 {
                break;
            }
        }
    }

    /// Blanks a row from `column` to its end.
    pub fn clear_rest_of_row(&mut self, row: usize, column: usize) {
        if self.move_cursor(row, column) {
            self.window.clrtoeol();
        }
    }

    /// Draws an empty box with its top left corner at `row` and `column`.
    pub fn draw_box(&mut self, row: usize, column: usize, size: Size) {
        let (rows, columns) = (size.rows as i32, size.columns as i32);
        if let Ok(part) = self.window.derwin(rows, columns, row as i32, column as i32) {
            part.erase();
            part.draw_box(0, 0);
            self.window.touch();
        }
    }

    /// Moves the cursor. Returns `false`, and does nothing, if the cell is off the screen.
    ///
    /// Even a hidden cursor should be left on the player, because screen readers follow it.
    pub fn move_cursor(&mut self, row: usize, column: usize) -> bool {
        self.window.mv(row as i32, column as i32) != pancurses::ERR
    }

    /// Makes the next refresh send everything, to repair a garbled terminal.
    pub fn repaint(&mut self) {
        self.window.clearok(true);
    }

    /// Sends what has changed to the terminal.
    pub fn refresh(&mut self) {
        // If the game was killed while suspended, curses is closed and the shell has the terminal.
        if !ncurses::isendwin() {
            curses::refresh(&self.window);
        }
    }

    /// Refreshes, then sleeps until something happens or `deadline` passes. Ctrl-L also repaints.
    pub fn wait(&mut self, deadline: Option<Instant>) -> Event {
        self.refresh();
        let event = self
            .keyboard
            .wait(self.signals, deadline)
            .unwrap_or_else(|| self.suspend());
        match event {
            Event::Resize => self.follow_terminal_size(),
            CTRL_L => self.repaint(),
            _ => {}
        }
        event
    }

    /// Like [`Screen::wait`] if the screen is at least as large as `needed`. Otherwise this shows
    /// that size until the terminal has grown, and returns [`Event::Resumed`]. Only `q`, a signal
    /// or the end of input ends that wait early.
    pub fn wait_in(&mut self, needed: Size, deadline: Option<Instant>) -> Event {
        if self.size().holds(needed) {
            return self.wait(deadline);
        }
        while !self.size().holds(needed) {
            self.draw_too_small(needed);
            let event = self.wait(None);
            if let Event::Key(Key::Char('q' | 'Q')) | Event::Signal(_) | Event::EndOfInput = event {
                return event;
            }
        }
        Event::Resumed
    }

    /// Leaves curses, so that text can be printed. If the screen `will_discard_keys`, they are not
    /// echoed into that text.
    pub fn close(&mut self, will_discard_keys: bool) {
        if will_discard_keys && self.keyboard.is_terminal() {
            curses::leave_without_echo();
        } else {
            curses::leave();
        }
    }

    /// Discards the keys that the player is still pressing as a game ends, so that they reach neither
    /// the shell nor the next prompt. It stops after any key for which `is_deliberate` is true.
    /// Returns `Break` on a signal or at the end of input.
    pub fn discard_keys(&mut self, is_deliberate: fn(Key) -> bool) -> ControlFlow<Event> {
        /// Most keyboards wait this long, or less, before a key that is held begins to repeat.
        const QUIET: Duration = Duration::from_millis(500);
        const LONGEST: Duration = Duration::from_secs(2);
        let end = Instant::now() + LONGEST;
        while self.keyboard.is_terminal() && Instant::now() < end {
            match self.wait(Some(end.min(Instant::now() + QUIET))) {
                Event::Timeout if self.keyboard.sequence_ends().is_none() => break,
                Event::Key(key) if is_deliberate(key) => break,
                event @ (Event::Signal(_) | Event::EndOfInput) => return ControlFlow::Break(event),
                _ => {}
            }
        }
        ControlFlow::Continue(())
    }

    fn draw_too_small(&mut self, needed: Size) {
        let Size { rows, columns } = self.size();
        let mut lines = Vec::new();
        // If there is only one row, the size needed matters more than the title.
        if rows > 1 {
            lines.push("Terminal too small".to_owned());
        }
        lines.push(format!("Need {}x{}", needed.columns, needed.rows));
        for (dimension, needed) in self.dimensions.iter().zip([needed.rows, needed.columns]) {
            if let Some(setting) = dimension.limiting_setting(needed) {
                lines.push(format!("{setting} is set"));
            }
        }
        lines.push(format!("Have {columns}x{rows}"));
        lines.push("q quits".to_owned());
        self.erase();
        for (row, line) in lines.iter().enumerate() {
            self.print(row, 0, line, Style::PLAIN);
        }
    }

    fn suspend(&mut self) -> Event {
        curses::leave();
        if let Some(signal) = self.signals.suspend_until_foreground() {
            return Event::Signal(signal);
        }
        self.resume();
        Event::Resumed
    }

    fn resume(&mut self) {
        curses::bracket_pastes();
        self.follow_terminal_size();
        let size = self.size();
        curses::refresh(&self.window);
        // On the first refresh after `endwin`, curses resizes the screen to `LINES` and `COLUMNS`.
        if self.size() != size {
            self.follow_terminal_size();
        }
        self.window.keypad(true);
        if self.reports_focus {
            curses::report_focus();
        }
    }

    fn follow_terminal_size(&mut self) {
        if let Some(Size { rows, columns }) = terminal_size() {
            let [height, width] = self.dimensions;
            ncurses::resize_term(
                height.on_terminal(rows) as i32,
                width.on_terminal(columns) as i32,
            );
        }
        self.repaint();
    }

    fn add(&mut self, character: char, attributes: chtype) {
        let character = text::printable_char(character);
        if character.is_ascii() {
            self.window.addch(chtype::from(character) | attributes);
        } else {
            // `addch` would garble it.
            self.window.attrset(attributes);
            self.window.addstr(character.encode_utf8(&mut [0; 4]));
            self.window.attrset(A_NORMAL);
        }
    }
}

impl Drop for Screen<'_> {
    fn drop(&mut self) {
        curses::leave();
    }
}
