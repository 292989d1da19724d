//! The game on a terminal.

use common::input::{Event, Input};
use common::keys::Key;
use common::screen::{Screen, Size};
use common::signals::Signal;
use common::style::Style;

use crate::board::Board;
use crate::game::{Cell, Game};
use crate::palette::Palette;
use crate::round::{Attention, Message, Round};

const MESSAGE_COLUMN: usize = 40;
const GREETING: &str = "Greed v4.2 - Hit '?' for help.";
const BRIEF_GREETING: &str = "'?' for help.";
/// What the status line and the brief help need, however small the board.
const SMALLEST: Size = Size {
    rows: 7,
    columns: 40,
};
const HELP_CORNER: Cell = Cell { row: 1, column: 7 };
const HELP_SIZE: Size = Size {
    rows: 18,
    columns: 65,
};
const HELP: &str = include_str!("help.txt");
const BRIEF_HELP: &str = include_str!("brief-help.txt");
const CTRL_R: Key = Key::Char('\x12');

pub fn size_needed(board: Board) -> Size {
    Size {
        rows: (board.height() + 1).max(SMALLEST.rows),
        columns: board.width().max(SMALLEST.columns),
    }
}

/// Plays until the game ends, and returns the event that ended it.
pub fn run(screen: &mut Screen, round: &mut Round, palette: &Palette) -> Event {
    let mut picture = Picture::new(palette);
    loop {
        draw(screen, &mut picture, round);
        let needed = size_needed(round.game.board());
        let is_held = !screen.size().holds(needed);
        let event = match screen.next_input_in(needed, None) {
            Input::Corner(digit) => Event::Key(Key::Keypad(digit)),
            input => input.event().unwrap_or(Event::Timeout),
        };
        match event {
            Event::Resize => picture.forget(),
            // A terminal that is too small has no room for the quit prompt.
            _ if is_held => return event,
            Event::Key(key) => {
                if key == CTRL_R {
                    screen.repaint();
                }
                if round.press(key).is_break() {
                    return event;
                }
            }
            Event::Signal(signal @ (Signal::Interrupt | Signal::Quit)) => {
                round.ask_to_quit(Some(signal))
            }
            Event::Signal(_) | Event::EndOfInput => return event,
            Event::Timeout => {}
        }
    }
}

fn draw(screen: &mut Screen, picture: &mut Picture, round: &Round) {
    picture.draw(screen, &round.game, round.highlight);
    let help_end = round.in_help.then(|| draw_help(screen));
    if round.in_help {
        picture.forget();
    }
    let message = round.message.map(|message| match message {
        Message::BadMove => "Bad move.",
        Message::ReallyQuit => "Really quit? ",
        Message::HitAnyKey => "Hit any key..",
    });
    // Under a low board the help covers the status line, which is needed only for the quit prompt.
    let is_covered = help_end.is_some_and(|end| end.row >= status_row(screen, round.game.board()));
    let message_end = (!is_covered || round.attention == Attention::Message)
        .then(|| picture.draw_status(screen, &round.game, message));
    let cursor = match round.attention {
        Attention::Player => None,
        Attention::Message => message_end,
        Attention::Help => help_end,
    };
    let Cell { row, column } = cursor.unwrap_or(round.game.player());
    screen.move_cursor(row, column);
}

/// The board on the screen. After a move, only the cells that the move can have changed are drawn.
pub struct Picture<'a> {
    palette: &'a Palette,
    /// Where the player was drawn. `None` if everything must be.
    player: Option<Cell>,
    highlighted: Vec<Cell>,
    /// The message on the status line, and its column.
    message: Option<(usize, String)>,
}

impl<'a> Picture<'a> {
    pub fn new(palette: &'a Palette) -> Self {
        Self {
            palette,
            player: None,
            highlighted: Vec::new(),
            message: None,
        }
    }

    /// For when more than one move has changed the screen.
    pub fn forget(&mut self) {
        (self.player, self.message) = (None, None);
    }

    pub fn draw(&mut self, screen: &mut Screen, game: &Game, highlight: bool) {
        let (board, player, has_colour) = (game.board(), game.player(), screen.has_colour());
        let look = |cell: Cell| match game.digit(cell) {
            Some(digit) if has_colour => (b'0' + digit, self.palette.style(digit)),
            Some(digit) => (b'0' + digit, Style::PLAIN),
            None => (b' ', Style::PLAIN),
        };
        let highlighted = if highlight {
            game.reachable()
        } else {
            Vec::new()
        };
        let unhighlighted = std::mem::replace(&mut self.highlighted, highlighted);
        match self.player.replace(player) {
            Some(before) => {
                for cell in unhighlighted.into_iter().chain(line(before, player)) {
                    let (byte, style) = look(cell);
                    screen.put(cell.row, cell.column, byte.into(), style);
                }
            }
            None => {
                screen.erase();
                self.message = None;
                for row in 0..board.height() {
                    screen.put_row(
                        row,
                        (0..board.width()).map(|column| look(Cell { row, column })),
                    );
                }
            }
        }
        for &cell in &self.highlighted {
            screen.put(cell.row, cell.column, look(cell).0.into(), Style::STANDOUT);
        }
        match game.is_over() {
            true => screen.put(player.row, player.column, '*', Style::PLAIN),
            false => screen.put(player.row, player.column, '@', Style::STANDOUT),
        }
    }

    /// Returns the cell after the message.
    pub fn draw_status(&mut self, screen: &mut Screen, game: &Game, message: Option<&str>) -> Cell {
        let (row, score) = (status_row(screen, game.board()), game.score());
        let percentage = game.board().in_table().percentage(score);
        let figures = format!("Score: {score}  {percentage:.2}%");
        let (column, greeting) = match screen.size().columns >= MESSAGE_COLUMN + GREETING.len() {
            true => (MESSAGE_COLUMN, GREETING),
            false => (figures.len() + 2, BRIEF_GREETING),
        };
        let message = (column, message.unwrap_or(greeting).to_owned());
        let end = column + message.1.len();
        if self.message.as_ref() != Some(&message) {
            screen.clear_rest_of_row(row, 0);
            screen.print(row, column, &message.1, Style::PLAIN);
            self.message = Some(message);
        }
        // They only ever grow, so they cover what was there.
        screen.put_row(row, figures.bytes().map(|byte| (byte, Style::PLAIN)));
        Cell { row, column: end }
    }
}

/// The cells of a move, without the last.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let toward = |here: usize, there: usize| here.wrapping_add_signed(there.cmp(&here) as isize);
    let next = move |cell: &Cell| {
        Some(Cell {
            row: toward(cell.row, to.row),
            column: toward(cell.column, to.column),
        })
    };
    std::iter::successors(Some(from), next).take_while(move |&cell| cell != to)
}

/// The blank row under the board is the first thing to go.
pub fn status_row(screen: &Screen, board: Board) -> usize {
    (board.height() + 1).min(screen.size().rows.saturating_sub(1))
}

/// Returns its last cell.
fn draw_help(screen: &mut Screen) -> Cell {
    let end = Cell {
        row: HELP_CORNER.row + HELP_SIZE.rows - 1,
        column: HELP_CORNER.column + HELP_SIZE.columns - 1,
    };
    let (text, corner, end) = if screen.size().holds(Size {
        rows: end.row + 1,
        columns: end.column + 1,
    }) {
        screen.draw_box(HELP_CORNER.row, HELP_CORNER.column, HELP_SIZE);
        (
            HELP,
            Cell {
                row: HELP_CORNER.row + 1,
                column: HELP_CORNER.column + 2,
            },
            end,
        )
    } else {
        screen.erase();
        (
            BRIEF_HELP,
            Cell { row: 0, column: 0 },
            Cell {
                row: BRIEF_HELP.lines().count(),
                column: 0,
            },
        )
    };
    for (row, line) in (corner.row..).zip(text.lines()) {
        screen.print(row, corner.column, line, Style::PLAIN);
    }
    end
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_help_fits_its_place() {
        let inside_the_box = Size {
            rows: HELP_SIZE.rows - 1,
            columns: HELP_SIZE.columns - 4,
        };
        for (text, room) in [(HELP, inside_the_box), (BRIEF_HELP, SMALLEST)] {
            assert!(
                text.lines().count() < room.rows
                    && text.lines().all(|line| line.len() <= room.columns)
            );
        }
    }
}
