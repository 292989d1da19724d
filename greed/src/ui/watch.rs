//! The screen of `greed-replay watch`: the game's own, with the last move marked.

use std::time::Instant;

use common::error::Result;
use common::size::Size;
use common::terminal::screen::Screen;
use common::terminal::style::Style;
use replay::{Control, WatchScreen, WatchStatus};

use super::picture::{self, Picture};
use super::{Palette, size_needed};
use crate::game::{Board, Game};

pub struct Watch<'a> {
    screen: Screen<'a>,
    needed: Size,
    palette: Palette,
}

impl<'a> Watch<'a> {
    pub fn new(screen: Screen<'a>, board: Board, palette: Palette) -> Self {
        Self {
            screen,
            needed: size_needed(board),
            palette,
        }
    }
}

impl WatchScreen<Game> for Watch<'_> {
    fn draw(&mut self, game: &Game, status: &WatchStatus) -> Result<()> {
        let (screen, mut picture) = (&mut self.screen, Picture::new(&self.palette));
        picture.draw(screen, game, status.shows_hints());
        mark_last_move(screen, game);
        let end_of_score = picture.draw_status(screen, game, Some(""));
        let (row, column) = match picture::spare_row(screen, game.board()) {
            Some(row) => (row, 0),
            None => (end_of_score.row, end_of_score.column),
        };
        let bar = status.bar(screen.size().columns.saturating_sub(column));
        screen.print(row, column, &bar, Style::PLAIN.bold());
        status.draw_help(screen);
        Ok(())
    }

    fn next_control(&mut self, deadline: Option<Instant>) -> Result<Option<Control>> {
        Ok(Control::for_event(
            self.screen.wait_in(self.needed, deadline),
        ))
    }
}

/// Draws a line from where the player stood, over the cells that the move ate.
fn mark_last_move(screen: &mut Screen, game: &Game) {
    let Some(last) = game.last_move() else {
        return;
    };
    let stroke = match last.heading.step() {
        (_, 0) => '-',
        (0, _) => '|',
        (dx, dy) if dx == dy => '\\',
        _ => '/',
    };
    for cell in picture::line(last.from, game.player()) {
        let mark = if cell == last.from { 'o' } else { stroke };
        screen.put(cell.row, cell.column, mark, Style::STANDOUT);
    }
}
