//! The only door to curses. The terminal is restored when a [`Screen`] is dropped, on Ctrl-Z and
//! on a panic.

use std::ops::ControlFlow;
use std::sync::Once;
use std::time::Instant;

use pancurses::{A_BOLD, A_NORMAL, A_STANDOUT, COLOR_PAIR, Window, chtype};

use crate::input::{Event, Keyboard, Suspended};
use crate::keys::Key;
use crate::signals::Signals;
use crate::style::{Colour, Style};
use crate::{environment, system, terminfo};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    pub fn holds(self, other: Self) -> bool {
        self.rows >= other.rows && self.columns >= other.columns
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cursor {
    Visible,
    Hidden,
}

pub struct Screen<'a> {
    window: Window,
    keyboard: Keyboard,
    signals: &'a mut Signals,
    colours: i32,
    /// Foreground and background of each colour pair made so far, by pair number.
    pairs: Vec<(Colour, Colour)>,
}

impl<'a> Screen<'a> {
    /// Starts curses. If `TERM` is unknown, ncurses itself says so and exits with status 1.
    pub fn open(signals: &'a mut Signals, cursor: Cursor) -> Result<Self, String> {
        restore_terminal_on_panic();
        // Not `pancurses::initscr`, which loads all twelve parts of the locale.
        system::adopt_locale_encoding();
        ncurses::initscr();
        let reopened = ncurses::isendwin();
        let keyboard = usable_keyboard().inspect_err(|_| restore_terminal())?;
        let window = pancurses::newwin(0, 0, 0, 0);
        let pairs = vec![(Colour::WHITE, Colour::BLACK)];
        let mut screen = Self {
            window,
            keyboard,
            signals,
            colours: 0,
            pairs,
        };
        if reopened {
            screen.resume();
        }
        pancurses::cbreak();
        pancurses::noecho();
        screen.window.keypad(true);
        // Otherwise curses leaves the screen half drawn whenever a key is waiting.
        ncurses::typeahead(-1);
        if cursor == Cursor::Hidden {
            pancurses::curs_set(0);
        }
        if pancurses::has_colors() {
            pancurses::start_color();
            screen.colours = pancurses::COLORS();
        }
        Ok(screen)
    }

    pub fn size(&self) -> Size {
        let (rows, columns) = self.window.get_max_yx();
        Size {
            rows: rows.max(0) as usize,
            columns: columns.max(0) as usize,
        }
    }

    pub fn has_colour(&self) -> bool {
        self.colours >= 8
    }

    pub fn is_utf8(&self) -> bool {
        system::locale_is_utf8()
    }

    pub fn erase(&mut self) {
        self.window.erase();
    }

    /// Draws one character, unless it is off the screen. Control characters show as `?`.
    pub fn put(&mut self, row: usize, column: usize, character: char, style: Style) {
        if self.move_cursor(row, column) {
            let attributes = self.attributes(style);
            self.add(character, attributes);
        }
    }

    /// Draws as much of `text` as fits on the row, and leaves the cursor after it.
    pub fn print(&mut self, row: usize, column: usize, text: &str, style: Style) {
        if !self.move_cursor(row, column) {
            return;
        }
        let attributes = self.attributes(style);
        let last_column = self.window.get_max_x() - 1;
        for character in text.chars() {
            let fills_the_row = self.window.get_cur_x() == last_column;
            self.add(character, attributes);
            if fills_the_row || self.window.get_cur_y() != row as i32 {
                break;
            }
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

    /// Returns whether the place is on the screen.
    pub fn move_cursor(&mut self, row: usize, column: usize) -> bool {
        self.window.mv(row as i32, column as i32) != pancurses::ERR
    }

    /// Makes the next refresh send everything, to mend a garbled terminal.
    pub fn repaint(&mut self) {
        self.window.clearok(true);
    }

    /// Sends what has changed to the terminal.
    pub fn refresh(&mut self) {
        // Closed after a suspension that ended in a kill: the terminal is the shell's now.
        if !ncurses::isendwin() {
            self.window.refresh();
        }
    }

    /// Refreshes, then sleeps until something happens or `deadline` passes.
    pub fn wait(&mut self, deadline: Option<Instant>) -> Event {
        self.refresh();
        match self.keyboard.wait(self.signals, deadline) {
            Ok(Event::Resize) => self.follow_terminal_size(),
            Ok(event) => return event,
            Err(Suspended) => {
                restore_terminal();
                if let Some(signal) = self.signals.suspend() {
                    return Event::Signal(signal);
                }
                self.resume();
            }
        }
        Event::Resize
    }

    /// Holds the game, showing the size needed, for as long as the terminal is smaller than that.
    /// Breaks with `q`, a signal or the end of input. Otherwise the caller must draw everything again.
    pub fn hold_until_fits(&mut self, needed: Size) -> ControlFlow<Event> {
        while !self.size().holds(needed) {
            let Size { rows, columns } = self.size();
            let lines = [
                "Terminal too small".to_owned(),
                format!("Need {}x{}", needed.columns, needed.rows),
                format!("Have {columns}x{rows}"),
                "q quits".to_owned(),
            ];
            self.erase();
            // With a single row, the size matters most.
            for (row, line) in lines.iter().skip(usize::from(rows == 1)).enumerate() {
                self.print(row, 0, line, Style::PLAIN);
            }
            let event = self.wait(None);
            if let Event::Key(Key::Char('q' | 'Q')) | Event::Signal(_) | Event::EndOfInput = event {
                return ControlFlow::Break(event);
            }
        }
        ControlFlow::Continue(())
    }

    fn resume(&mut self) {
        self.follow_terminal_size();
        self.window.refresh();
        self.window.keypad(true);
    }

    fn follow_terminal_size(&mut self) {
        if let Some((rows, columns)) = system::terminal_size() {
            let within = |name: &str, real: u16| {
                let chosen =
                    environment::variable(name).and_then(|value| value.to_str()?.parse().ok());
                i32::from(
                    chosen
                        .filter(|&chosen| chosen > 0)
                        .map_or(real, |chosen| real.min(chosen)),
                )
            };
            ncurses::resize_term(within("LINES", rows), within("COLUMNS", columns));
        }
        self.repaint();
    }

    fn add(&mut self, character: char, attributes: chtype) {
        let character = if character.is_control() {
            '?'
        } else {
            character
        };
        if character.is_ascii() {
            self.window.addch(chtype::from(character) | attributes);
        } else {
            // `addch` would garble it.
            self.window.attrset(attributes);
            self.window.addstr(character.encode_utf8(&mut [0; 4]));
            self.window.attrset(A_NORMAL);
        }
    }

    fn attributes(&mut self, style: Style) -> chtype {
        let style = if self.colours < 16 {
            style.in_eight_colours()
        } else {
            style
        };
        let bold = if style.bold { A_BOLD } else { A_NORMAL };
        let standout = if style.standout { A_STANDOUT } else { A_NORMAL };
        // `COLOR_PAIR` holds 8 bits, which is enough for every pair of 16 colours.
        let pair = if self.has_colour() {
            self.pair(style.foreground, style.background)
        } else {
            0
        };
        bold | standout | COLOR_PAIR(pair as chtype)
    }

    fn pair(&mut self, foreground: Colour, background: Colour) -> i16 {
        let known = self
            .pairs
            .iter()
            .position(|&pair| pair == (foreground, background));
        let number = known.unwrap_or(self.pairs.len()) as i16;
        if known.is_none() {
            pancurses::init_pair(number, foreground.0.into(), background.0.into());
            self.pairs.push((foreground, background));
        }
        number
    }
}

impl Drop for Screen<'_> {
    fn drop(&mut self) {
        restore_terminal();
    }
}

fn usable_keyboard() -> Result<Keyboard, String> {
    if !terminfo::moves_cursor() {
        let name = environment::variable("TERM").unwrap_or_default();
        return Err(environment::bad_value(
            "TERM",
            &name,
            "a terminal that can move the cursor",
        ));
    }
    Keyboard::open()
}

fn restore_terminal() {
    if !ncurses::isendwin() {
        system::even_in_background(|| {
            pancurses::endwin();
        });
    }
}

/// Panics abort, so `Drop` never runs; and the message must not land on a screen that is about to go.
fn restore_terminal_on_panic() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore_terminal();
            report(panic);
        }));
    });
}
