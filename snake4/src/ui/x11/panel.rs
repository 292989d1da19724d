//! A box of text over the board: the pause banner, a watcher's list of keys, or how to start.

use embedded_graphics::mono_font::MonoFont;
use embedded_graphics::mono_font::iso_8859_1::{FONT_7X13, FONT_9X15_BOLD};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use replay::WatchStatus;

use super::art::SIDE;
use super::canvas::{Canvas, Colour, colour};
use super::layout;
use crate::game::{HEIGHT, Position, WIDTH};
use crate::ui::Scene;

const BORDER: Colour = colour(0xFFE030);
const BACKGROUND: Colour = colour(0x202838);
// In pixels, from the top of the panel.
const HEADING_TOP: i32 = 13;
const TEXT_TOP: usize = 33;
const LINE_HEIGHT: usize = 15;

/// A heading and lines of text, all centred, in a box that covers whole cells.
#[derive(PartialEq, Eq)]
pub struct Panel {
    heading: String,
    lines: Vec<String>,
    corner: Position,
    columns: usize,
    rows: usize,
}

impl Panel {
    /// The panel that `scene` calls for, if any.
    pub fn of(scene: Scene) -> Option<Self> {
        if let Some(help) = scene.watch.and_then(WatchStatus::help) {
            // Lines of equal length keep their columns when they are centred.
            let width = help.iter().map(String::len).max().unwrap_or(0);
            let lines = help.iter().map(|line| format!("{line:width$}"));
            return Some(Self::new("KEYS".to_owned(), lines.collect(), HEIGHT / 2));
        }
        if scene.awaits_turn() {
            return Some(Self::on_fence("Press the up, down or right arrow to start"));
        }
        let mut lines = scene.pause_banner()?;
        // Keep clear of the head, so that the player can see where the snake will go on.
        let head_is_high = scene.game?.head().y < HEIGHT / 2;
        let middle_row = if head_is_high { 34 } else { 12 };
        Some(Self::new(lines.remove(0), lines, middle_row))
    }

    /// A panel that is as large as its text needs, centred on `middle_row`.
    fn new(heading: String, lines: Vec<String>, middle_row: usize) -> Self {
        let widths = lines.iter().map(|line| text_width(line, &FONT_7X13));
        let columns = widths.max().unwrap_or(0).div_ceil(SIDE) + 4;
        let rows = (TEXT_TOP + lines.len() * LINE_HEIGHT).div_ceil(SIDE) + 1;
        Self {
            heading,
            lines,
            corner: Position {
                x: WIDTH.saturating_sub(columns) / 2,
                y: middle_row.saturating_sub(rows / 2),
            },
            columns,
            rows,
        }
    }

    /// A panel of one row on the top fence, where it hides nothing of a game that is running.
    fn on_fence(text: &str) -> Self {
        let columns = text_width(text, &FONT_7X13).div_ceil(SIDE) + 2;
        Self {
            heading: text.to_owned(),
            lines: Vec::new(),
            corner: Position {
                x: (WIDTH - columns) / 2,
                y: 0,
            },
            columns,
            rows: 1,
        }
    }

    /// Whether the panel hides this cell.
    pub fn covers(&self, cell: Position) -> bool {
        let Position { x, y } = self.corner;
        (x..x + self.columns).contains(&cell.x) && (y..y + self.rows).contains(&cell.y)
    }

    /// Where the panel is on the canvas.
    pub fn area(&self) -> Rectangle {
        layout::cells(self.corner, self.columns, self.rows)
    }

    /// Draws the box and its text.
    pub fn draw(&self, canvas: &mut Canvas) {
        let area = self.area();
        canvas.clear(area, BORDER);
        let write_centred = |canvas: &mut Canvas, text, top, font, colour| {
            let left = (self.columns * SIDE).saturating_sub(text_width(text, font)) / 2;
            let corner = area.top_left + Point::new(left as i32, top);
            canvas.write(corner, text, font, colour);
        };
        if self.rows == 1 {
            // The font is one pixel higher than a cell, and its top row is blank.
            return write_centred(canvas, &self.heading, -1, &FONT_7X13, Colour::BLACK);
        }
        canvas.fill(area.offset(-2), BACKGROUND);
        write_centred(canvas, &self.heading, HEADING_TOP, &FONT_9X15_BOLD, BORDER);
        for (top, line) in (TEXT_TOP..).step_by(LINE_HEIGHT).zip(&self.lines) {
            write_centred(canvas, line, top as i32, &FONT_7X13, Colour::WHITE);
        }
    }
}

fn text_width(text: &str, font: &MonoFont) -> usize {
    text.chars().count() * font.character_size.width as usize
}
