//! A game together with its picture. The picture depends on every move so far, and not only on the
//! game's present state, so the two are stepped and copied together. No rule depends on it.

mod canvas;
#[cfg(test)]
mod tests;

use common::direction::Direction;

pub use canvas::Mark;

use crate::game::{Cell, Game};
use canvas::Canvas;

#[derive(Clone)]
pub struct View {
    pub game: Game,
    canvas: Option<Canvas>,
}

impl View {
    /// `game` must not have moved yet. A view that is not drawn is blank, and much faster.
    pub fn new(game: Game, is_drawn: bool) -> Self {
        let canvas = is_drawn.then(|| Canvas::new(&game));
        Self { game, canvas }
    }

    /// See [`Game::step`].
    pub fn step(&mut self, direction: Direction) {
        let vacated = self.game.step(direction);
        if let Some(canvas) = &mut self.canvas {
            canvas.draw_move(&self.game, vacated);
        }
    }

    /// What is drawn on a cell below row 0.
    pub fn mark(&self, cell: Cell) -> Mark {
        self.canvas
            .as_ref()
            .map_or(Mark::Blank, |canvas| canvas.get(cell))
    }

    /// The cells whose marks the latest move has changed.
    pub fn changed(&self) -> &[Cell] {
        self.canvas.as_ref().map_or(&[], Canvas::changed)
    }
}
