//! Draws the board and the status line.

use common::terminal::screen::Screen;
use common::terminal::style::Style;

use super::Palette;
use crate::game::{Board, Cell, Game};

const MESSAGE_COLUMN: usize = 40;
const GREETING: &str = "Greed v4.2 - Hit '?' for help.";
const BRIEF_GREETING: &str = "'?' for help.";

/// Remembers what is on the screen, so that after a move only the cells that changed are drawn.
pub struct Picture<'a> {
    palette: &'a Palette,
    /// Where the player was drawn. `None` if the whole board has to be drawn.
    player: Option<Cell>,
    highlighted: Vec<Cell>,
    /// The message on the status line, and its column.
    message: Option<(usize, String)>,
    /// The first column for other text beside the score that was last drawn.
    pub after_score: usize,
}

impl<'a> Picture<'a> {
    pub fn new(palette: &'a Palette) -> Self {
        Self {
            palette,
            player: None,
            highlighted: Vec::new(),
            message: None,
            after_score: 0,
        }
    }

    /// Makes the next [`Picture::draw`] draw everything. Call it unless exactly one move has been made.
    pub fn forget(&mut self) {
        (self.player, self.message) = (None, None);
    }

    pub fn draw(&mut self, screen: &mut Screen, game: &Game, highlight: bool) {
        let (board, player, has_colour) = (game.board(), game.player(), screen.has_colour());
        let look = |cell| match game.digit(cell) {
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
        let put = |screen: &mut Screen, cell: Cell| {
            let (byte, style) = look(cell);
            screen.put(cell.row, cell.column, byte.into(), style);
        };
        if let Some(before) = self.player.replace(player) {
            let changed = unhighlighted.into_iter().chain(before.line_to(player));
            changed.for_each(|cell| put(screen, cell));
        } else {
            screen.erase();
            self.message = None;
            for row in 0..board.height() {
                (0..board.width()).for_each(|column| put(screen, Cell { row, column }));
            }
        }
        for &cell in &self.highlighted {
            screen.put(cell.row, cell.column, look(cell).0.into(), Style::STANDOUT);
        }
        if game.is_over() {
            screen.put(player.row, player.column, '*', Style::PLAIN);
        } else {
            screen.put(player.row, player.column, '@', Style::STANDOUT);
        }
    }

    /// Draws the score and `message`, or else the greeting. Returns the cell after that text.
    pub fn draw_status(&mut self, screen: &mut Screen, game: &Game, message: Option<&str>) -> Cell {
        let (row, score) = (status_row(screen, game.board()), game.score());
        let percentage = game.board().in_table().percentage(score);
        let figures = format!("Score: {score}  {percentage:.2}%");
        let (column, greeting) = if has_room_for_greeting(screen) {
            (MESSAGE_COLUMN, GREETING)
        } else {
            (figures.len() + 2, BRIEF_GREETING)
        };
        let message = message.unwrap_or(greeting);
        let end = column + message.len();
        if !matches!(&self.message, Some(shown) if shown.0 == column && shown.1 == message) {
            screen.clear_rest_of_row(row, 0);
            screen.print(row, column, message, Style::PLAIN);
            self.message = Some((column, message.to_owned()));
        }
        // The figures never get shorter, so they cover the old ones.
        screen.print(row, 0, &figures, Style::PLAIN);
        self.after_score = figures.len() + 2;
        Cell { row, column: end }
    }
}

fn has_room_for_greeting(screen: &Screen) -> bool {
    screen.size().columns >= MESSAGE_COLUMN + GREETING.len()
}

/// The status line is two rows under the board, or right under it if the screen is too low.
pub fn status_row(screen: &Screen, board: Board) -> usize {
    (board.height() + 1).min(screen.size().rows.saturating_sub(1))
}

/// The blank row between the board and the status line, if the screen has room for it.
pub fn spare_row(screen: &Screen, board: Board) -> Option<usize> {
    (status_row(screen, board) > board.height()).then_some(board.height())
}
