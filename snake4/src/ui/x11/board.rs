//! The board in the window. Only cells that have changed are drawn.

use embedded_graphics::mono_font::iso_8859_1::{FONT_7X13, FONT_9X15_BOLD};
use embedded_graphics::prelude::*;

use super::art::Art;
use super::canvas::{Canvas, Colour, colour};
use super::layout::{cells, whole_board};
use super::title;
use crate::game::{Game, HEIGHT, Position, Sight, WIDTH};
use crate::guide;
use crate::standings::Standings;
use crate::ui::Scene;

enum Shown {
    Nothing,
    Title(Standings),
    /// `None` for a cell under the pause banner.
    Game {
        sights: Vec<Option<Sight>>,
        paused: bool,
    },
}

pub struct Board {
    pub art: Art,
    background: Colour,
    shown: Shown,
}

impl Board {
    pub fn new(background: Colour) -> Self {
        Self {
            art: Art::load(),
            background,
            shown: Shown::Nothing,
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, scene: Scene) {
        let standings = scene.standings;
        match (scene.game, &self.shown) {
            (Some(_), Shown::Game { paused: true, .. }) if scene.paused => {}
            (Some(game), _) => self.draw_game(canvas, game, scene.paused),
            (None, Shown::Title(shown)) if shown == standings => {}
            (None, _) => {
                self.draw_empty(canvas);
                title::draw(canvas, &self.art, standings);
                self.shown = Shown::Title(standings.clone());
            }
        }
    }

    fn draw_empty(&self, canvas: &mut Canvas) {
        canvas.clear(whole_board(), self.background);
        for cell in Position::all() {
            if let Some(fence) = self.art.fence(cell) {
                fence.draw(canvas, cells(cell, 1, 1).top_left);
            }
        }
    }

    fn draw_game(&mut self, canvas: &mut Canvas, game: &Game, paused: bool) {
        let mut sights = match std::mem::replace(&mut self.shown, Shown::Nothing) {
            Shown::Game { sights, .. } => sights,
            Shown::Nothing | Shown::Title(_) => {
                self.draw_empty(canvas);
                Position::all()
                    .map(|cell| {
                        Some(if cell.is_fence() {
                            Sight::Fence
                        } else {
                            Sight::Nothing
                        })
                    })
                    .collect()
            }
        };
        for (y, row) in sights.chunks_mut(WIDTH).enumerate() {
            for (x, shown) in row.iter_mut().enumerate() {
                let cell = Position { x, y };
                let sight = game.sight(cell);
                // Most cells stay empty, and this is the quickest way past them.
                let still_empty = matches!((*shown, sight), (Some(Sight::Nothing), Sight::Nothing));
                if !still_empty && shown.replace(sight) != Some(sight) {
                    let place = cells(cell, 1, 1);
                    canvas.clear(place, self.background);
                    for sprite in [self.art.fence(cell), self.art.sprite(sight)]
                        .iter()
                        .flatten()
                    {
                        sprite.draw(canvas, place.top_left);
                    }
                }
            }
        }
        if paused {
            draw_pause(canvas, game.head(), &mut sights);
        }
        self.shown = Shown::Game { sights, paused };
    }
}

/// In the half of the board where the head is not, so that the player can see where to go on.
fn draw_pause(canvas: &mut Canvas, head: Position, sights: &mut [Option<Sight>]) {
    const COLUMNS: usize = 15;
    const ROWS: usize = 5;
    const INK: Colour = colour(0xFFE030);
    let corner = Position {
        x: (WIDTH - COLUMNS) / 2,
        y: if head.y < HEIGHT / 2 { 32 } else { 10 },
    };
    let banner = cells(corner, COLUMNS, ROWS);
    canvas.clear(banner, INK);
    canvas.fill(banner.offset(-2), colour(0x202838));
    let [headline, hint] = guide::PAUSED;
    for (text, font, top, ink) in [
        (headline, &FONT_9X15_BOLD, 13, INK),
        (hint, &FONT_7X13, 33, Colour::WHITE),
    ] {
        let left = (banner.size.width - font.character_size.width * text.len() as u32) / 2;
        canvas.write(banner.top_left + Size::new(left, top), text, font, ink);
    }
    for row in sights.chunks_mut(WIDTH).skip(corner.y).take(ROWS) {
        row[corner.x..][..COLUMNS].fill(None);
    }
}
