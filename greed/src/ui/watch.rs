//! The screen of `greed-replay watch`: the game's own, with the last move or a mistake marked.

use std::time::Instant;

use common::error::Result;
use common::size::Size;
use common::terminal::screen::Screen;
use common::terminal::style::{Colour, Style};
use replay::{Bar, Control, WatchScreen, WatchStatus};

use super::picture::{self, Picture};
use super::{Palette, size_needed};
use crate::game::{Board, Cell, Game};
use crate::mark::{Mark, Marks};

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
    fn draw(&mut self, game: &Game, marks: Option<&Marks>, status: &WatchStatus) -> Result<()> {
        // Among coloured digits, a few marks would be hard to find.
        let palette = if marks.is_none() {
            &self.palette
        } else {
            &Palette::PLAIN
        };
        let (screen, mut picture) = (&mut self.screen, Picture::new(palette));
        picture.draw(screen, game, status.shows_hints());
        if marks.is_none() {
            mark_last_move(screen, game);
        }
        for &(cell, mark) in marks.into_iter().flatten() {
            screen.put(cell.row, cell.column, mark.symbol(), style_of(mark));
        }
        let row = picture.draw_status(screen, game, Some("")).row;
        let mut bar_start = Cell {
            row,
            column: picture.after_score,
        };
        let (columns, mut status) = (screen.size().columns, status.clone());
        if let Some(row) = picture::spare_row(screen, game.board()) {
            // The bar has a row of its own, so the remarks go beside the score if the first one fits.
            let room = columns.saturating_sub(bar_start.column);
            if status
                .remarks
                .first()
                .is_some_and(|first| first.len() <= room)
            {
                let text = Bar::most_useful_first(status.remarks.drain(..)).line(room);
                screen.print(bar_start.row, bar_start.column, &text, Style::PLAIN.bold());
            }
            bar_start = Cell { row, column: 0 };
        }
        let bar = status.bar().line(columns.saturating_sub(bar_start.column));
        screen.print(bar_start.row, bar_start.column, &bar, Style::PLAIN.bold());
        let player = game.player();
        screen.move_cursor(player.row, player.column);
        status.draw_help(screen);
        Ok(())
    }

    fn next_control(&mut self, deadline: Option<Instant>) -> Result<Option<Control>> {
        Ok(Control::for_event(
            self.screen.wait_in(self.needed, deadline),
        ))
    }
}

/// Reverse video sets a mark apart from the digits, with or without colour.
fn style_of(mark: Mark) -> Style {
    let foreground = match mark {
        Mark::Played => Colour::RED,
        Mark::Better => Colour::GREEN,
        Mark::CutOff => Colour::YELLOW,
    };
    Style {
        foreground,
        ..Style::STANDOUT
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
    for cell in last.from.line_to(game.player()) {
        let mark = if cell == last.from { 'o' } else { stroke };
        screen.put(cell.row, cell.column, mark, Style::STANDOUT);
    }
}
