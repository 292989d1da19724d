//! Draws the board: the title screen or a game. Only what has changed since the last frame is drawn.

use super::art::Art;
use super::canvas::{Canvas, Colour};
use super::layout::{cells, whole_board};
use super::panel::Panel;
use super::title;
use crate::game::{Game, HEIGHT, Position, Sight, WIDTH};
use crate::standings::Standings;
use crate::ui::Scene;

/// The sprites, and a record of what has been drawn with them.
pub struct Board {
    pub art: Art,
    background: Colour,
    /// What the title screen shows, if that is on the canvas.
    title: Option<Standings>,
    /// What each cell shows, row by row. `None` for a cell that something else has been drawn over.
    sights: Vec<Option<Sight>>,
    panel: Option<Panel>,
}

impl Board {
    /// A board on which nothing has been drawn yet.
    pub fn new(background: Colour) -> Self {
        Self {
            art: Art::load(),
            background,
            title: None,
            sights: vec![None; WIDTH * HEIGHT],
            panel: None,
        }
    }

    /// Brings the board's part of the canvas up to date with `scene`.
    pub fn draw(&mut self, canvas: &mut Canvas, scene: Scene) {
        if let Some(game) = scene.game {
            self.draw_game(canvas, game, Panel::of(scene));
        } else if self.title.as_ref() != Some(scene.standings) {
            canvas.clear(whole_board(), self.background);
            for cell in Position::all().filter(|cell| cell.is_fence()) {
                self.draw_cell(canvas, cell, Sight::Fence);
            }
            title::draw(canvas, &self.art, scene.standings);
            self.sights.fill(None);
            (self.title, self.panel) = (Some(scene.standings.clone()), None);
        }
    }

    fn draw_game(&mut self, canvas: &mut Canvas, game: &Game, panel: Option<Panel>) {
        if self.sights[0].is_none() {
            // Every cell is about to be drawn, and they are sent as one area.
            canvas.damage(whole_board());
        }
        if let Some(panel) = panel.as_ref().filter(|_| panel != self.panel) {
            panel.draw(canvas);
        }
        for (index, cell) in Position::all().enumerate() {
            let is_covered = panel.as_ref().is_some_and(|panel| panel.covers(cell));
            let sight = (!is_covered).then(|| game.sight(cell));
            if std::mem::replace(&mut self.sights[index], sight) != sight {
                sight.inspect(|&sight| self.draw_cell(canvas, cell, sight));
            }
        }
        (self.title, self.panel) = (None, panel);
    }

    fn draw_cell(&self, canvas: &mut Canvas, cell: Position, sight: Sight) {
        let area = cells(cell, 1, 1);
        canvas.clear(area, self.background);
        // A splat can be on top of the fence.
        for sprite in [self.art.fence(cell), self.art.sprite(sight)]
            .iter()
            .flatten()
        {
            sprite.draw(canvas, area.top_left);
        }
    }
}
