//! The screen of `greed-replay watch`: the game's own, with the last move or a mistake marked.

use std::time::Instant;

use common::error::Result;
use common::size::Size;
use common::terminal::screen::Screen;
use common::terminal::style::Style;
use replay::{Bar, Control, WatchScreen, WatchStatus};

use super::picture::{self, Picture};
use super::{Palette, size_needed};
use crate::game::{Board, Cell, Game};
use crate::mark::{self, Mark, Marks};

pub struct Watch<'a> {
    screen: Screen<'a>,
    needed: Size,
    palette: Palette,
    /// Whether the marks of a mistake are in colour.
    has_colour: bool,
}

impl<'a> Watch<'a> {
    pub fn new(screen: Screen<'a>, board: Board, palette: Palette) -> Self {
        Self {
            has_colour: screen.has_colour() && mark::is_colour_wanted(),
            screen,
            needed: size_needed(board),
            palette,
        }
    }
}

/// What the marks on the board mean.
struct Legend {
    labels: Vec<(String, Style)>,
    /// The labels, with a space between each two.
    text: String,
}

impl Legend {
    fn new(marks: &[(Cell, Mark)], has_colour: bool) -> Self {
        let styled = |(mark, label)| (label, style_of(mark, has_colour));
        let labels: Vec<(String, Style)> = mark::legend(marks, has_colour)
            .into_iter()
            .map(styled)
            .collect();
        let texts: Vec<&str> = labels.iter().map(|(label, _)| label.as_str()).collect();
        Self {
            text: texts.join(" "),
            labels,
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
        let (marks, has_colour) = (marks.map_or(&[][..], Vec::as_slice), self.has_colour);
        for &(cell, mark) in marks {
            let character = mark.character(game.digit(cell), has_colour);
            screen.put(cell.row, cell.column, character, style_of(mark, has_colour));
        }
        let row = picture.draw_status(screen, game, Some("")).row;
        let mut bar_start = Cell {
            row,
            column: picture.after_score,
        };
        let (columns, mut status) = (screen.size().columns, status.clone());
        let legend = Legend::new(marks, has_colour);
        status.legend = (!marks.is_empty()).then(|| legend.text.clone());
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
        print_bar(screen, bar_start, &bar, &legend);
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

/// Without colour, reverse video sets the moves apart from the digits and from the cells that were cut off.
fn style_of(mark: Mark, has_colour: bool) -> Style {
    match mark {
        _ if has_colour => mark.style(),
        Mark::CutOff => Style::PLAIN,
        Mark::Played | Mark::Better => Style::STANDOUT,
    }
}

/// Prints the status bar. If the legend has found room in it, each label looks like its mark.
fn print_bar(screen: &mut Screen, start: Cell, line: &str, legend: &Legend) {
    screen.print(start.row, start.column, line, Style::PLAIN.bold());
    // The gap before the legend tells a lone `better` from the one in `b better line`.
    let Some(mut offset) = format!("  {line}").find(&format!("  {}", legend.text)) else {
        return;
    };
    for (label, style) in &legend.labels {
        screen.print(start.row, start.column + offset, label, *style);
        offset += label.len() + 1;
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
