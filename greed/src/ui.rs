//! The game on a terminal.

use std::ops::ControlFlow;

use common::input::{Event, Input};
use common::keys::Key;
use common::screen::{Screen, Size};
use common::signals::Signal;
use common::style::Style;

use crate::game::{COLUMNS, Cell, ROWS};
use crate::palette::Palette;
use crate::play::{Attention, Message, Mode, Play};

const MESSAGE_COLUMN: usize = 40;
const NEEDED: Size = Size {
    rows: ROWS + 1,
    columns: COLUMNS,
};
const HELP_CORNER: Cell = Cell { row: 1, column: 7 };
const HELP_SIZE: Size = Size {
    rows: 18,
    columns: 65,
};
const HELP: &str = include_str!("help.txt");
const CTRL_R: char = '\x12';

/// Plays until the game ends, and returns the event that ended it.
pub fn run(screen: &mut Screen, play: &mut Play, palette: &Palette) -> Event {
    loop {
        if let ControlFlow::Break(event) = screen.hold_until_fits(NEEDED) {
            return event;
        }
        draw(screen, play, palette);
        let event = match screen.next_input(None) {
            Input::Corner(digit) => Event::Key(Key::Keypad(digit)),
            input => input.event().unwrap_or(Event::Timeout),
        };
        match event {
            Event::Key(key) => {
                if key == Key::Char(CTRL_R) {
                    screen.repaint();
                }
                if play.press(key).is_break() {
                    return event;
                }
            }
            Event::Signal(signal @ (Signal::Interrupt | Signal::Quit)) => {
                play.ask_to_quit(Some(signal))
            }
            Event::Signal(_) | Event::EndOfInput => return event,
            Event::Resize | Event::Timeout => {}
        }
    }
}

/// Draws everything; curses sends only what differs.
fn draw(screen: &mut Screen, play: &Play, palette: &Palette) {
    screen.erase();
    draw_board(screen, play, palette);
    if play.mode == Mode::Help {
        draw_help(screen);
    }

    // The blank row under the board is the first thing to go.
    let status_row = (ROWS + 1).min(screen.size().rows - 1);
    let score = play.game.score();
    let figures = format!("Score: {score}  {:.2}%", scores::greed::percentage(score));
    screen.print(status_row, 0, &figures, Style::PLAIN);
    let message = match play.message {
        None => "Greed v4.2 - Hit '?' for help.",
        Some(Message::BadMove) => "Bad move.",
        Some(Message::ReallyQuit) => "Really quit? ",
        Some(Message::HitAnyKey) => "Hit any key..",
    };
    screen.print(status_row, MESSAGE_COLUMN, message, Style::PLAIN);

    let Cell { row, column } = match play.attention {
        Attention::Player => play.game.player(),
        Attention::Message => Cell {
            row: status_row,
            column: MESSAGE_COLUMN + message.len(),
        },
        Attention::Help => Cell {
            row: HELP_CORNER.row + HELP_SIZE.rows - 1,
            column: HELP_CORNER.column + HELP_SIZE.columns - 1,
        },
    };
    screen.move_cursor(row, column);
}

fn draw_board(screen: &mut Screen, play: &Play, palette: &Palette) {
    let highlighted = if play.highlight && play.mode != Mode::Over {
        play.game.reachable()
    } else {
        Vec::new()
    };
    let has_colour = screen.has_colour();
    for cell in (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| Cell { row, column })) {
        let Some(digit) = play.game.digit(cell) else {
            continue;
        };
        let style = if highlighted.contains(&cell) {
            Style::STANDOUT
        } else if has_colour {
            palette.style(digit)
        } else {
            Style::PLAIN
        };
        screen.put(cell.row, cell.column, char::from(b'0' + digit), style);
    }
    let Cell { row, column } = play.game.player();
    match play.mode {
        Mode::Over => screen.put(row, column, '*', Style::PLAIN),
        Mode::Moving | Mode::Help => screen.put(row, column, '@', Style::STANDOUT),
    }
}

fn draw_help(screen: &mut Screen) {
    screen.draw_box(HELP_CORNER.row, HELP_CORNER.column, HELP_SIZE);
    for (row, line) in (HELP_CORNER.row + 1..).zip(HELP.lines()) {
        screen.print(row, HELP_CORNER.column + 2, line, Style::PLAIN);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_help_fits_its_box() {
        assert!(HELP.lines().count() <= HELP_SIZE.rows - 2);
        assert!(HELP.lines().all(|line| line.len() <= HELP_SIZE.columns - 4));
    }
}
