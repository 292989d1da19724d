//! The status lines that the replay program's windows have under their bar.

use embedded_graphics::mono_font::MonoFont;
use embedded_graphics::mono_font::iso_8859_1::FONT_9X15_BOLD;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::canvas::Canvas;
use super::layout::MARGIN;
use super::theme::Colours;
use crate::ui::Scene;

const FONT: &MonoFont = &FONT_9X15_BOLD;

/// Draws the state of a playback on one line, or the notice of a resumed game on all of them.
pub fn draw(lines: &mut [StatusLine], canvas: &mut Canvas, scene: Scene) {
    let Some(width) = lines.first().map(|line| line.shown.len()) else {
        return;
    };
    let texts = match scene.status() {
        Some(status) if lines.len() == 1 => vec![status.line(width)],
        Some(status) => status.lines(width),
        None => scene.notice.into_iter().map(str::to_owned).collect(),
    };
    for (row, line) in lines.iter_mut().enumerate() {
        line.draw(canvas, texts.get(row).map_or("", String::as_str));
    }
}

/// One line of text across the window.
pub struct StatusLine {
    corner: Point,
    colours: Colours,
    /// The character that was last drawn in each column.
    shown: Vec<char>,
}

impl StatusLine {
    /// The height that the line adds to the window.
    pub const HEIGHT: u32 = FONT.character_size.height + MARGIN as u32;

    /// A blank line below a picture of size `above`, whose frame has these colours.
    pub fn new(above: Size, colours: Colours) -> Self {
        let columns = (above.width - 2 * MARGIN as u32) / FONT.character_size.width;
        Self {
            corner: Point::new(MARGIN, above.height as i32),
            colours,
            shown: vec![' '; columns as usize],
        }
    }

    /// Draws the characters that have changed. The step changes in every frame, and drawing the
    /// whole line each time would make it flicker.
    fn draw(&mut self, canvas: &mut Canvas, text: &str) {
        let mut characters = text.chars();
        let mut area = Rectangle::new(self.corner, FONT.character_size);
        for shown in &mut self.shown {
            let character = characters.next().unwrap_or(' ');
            if *shown != character {
                *shown = character;
                canvas.clear(area, self.colours.background);
                let text = character.to_string();
                canvas.write(area.top_left, &text, FONT, self.colours.foreground);
            }
            area.top_left += area.size.x_axis();
        }
    }
}
