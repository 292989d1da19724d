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
        // No panel covers the corner, so it is unknown only if every cell is. They are then sent as one area.
        if self.sights[0].is_none() {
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

#[cfg(test)]
mod tests {
    use common::direction::Direction;
    use embedded_graphics::prelude::*;

    use super::*;
    use crate::app::App;
    use crate::game::{Level, Status};

    /// Every state of a game in which the snake circles for a while in each life, and then crashes.
    fn states_of_a_game() -> Vec<Game> {
        use Direction::{East, North, South, West};
        let mut game = Game::new(1, Level::new(5).unwrap());
        let mut states = Vec::new();
        loop {
            for tick in 0.. {
                if tick < 900 && tick % 9 == 0 {
                    game.queue_turn([South, West, North, East][tick / 9 % 4]);
                }
                let status = game.tick();
                states.push(game.clone());
                if status != Status::Alive {
                    break;
                }
            }
            if !game.next_life() {
                return states;
            }
        }
    }

    #[test]
    fn drawing_only_the_changes_gives_the_same_picture_as_drawing_everything() {
        let blank = || {
            let canvas = Canvas::new(Size::new(740, 597), Colour::BLACK);
            (Board::new(Colour::BLACK), canvas)
        };
        let (app, standings) = (App::new(None, None), Standings::default());
        let states = states_of_a_game();
        let (mut board, mut canvas) = blank();
        // Jump back and forth as a watcher can, with the pause panel coming and going.
        let jumps = (0..40).map(|jump| jump * 611 % states.len());
        let deaths = (0..states.len()).filter(|&at| states[at].status() == Status::Dead);
        for (count, at) in deaths.chain(jumps).enumerate() {
            let game = &states[at];
            let scene = Scene {
                game: Some(game),
                paused: count % 5 >= 3,
                ..Scene::of(&app, &standings)
            };
            board.draw(&mut canvas, scene);

            let (whole, mut wanted) = blank();
            for cell in Position::all() {
                whole.draw_cell(&mut wanted, cell, game.sight(cell));
                wanted.take_damage();
            }
            if let Some(panel) = Panel::of(scene) {
                panel.draw(&mut wanted);
            }
            let area = whole_board();
            let same = area
                .rows()
                .all(|y| canvas.row(area, y) == wanted.row(area, y));
            assert!(same, "frame {count}, state {at}");
        }
    }
}
