//! Draws the board: the title screen or a game. Only what has changed since the last frame is drawn.
//!
//! The title screen and the panels go on the canvas. A game's cells do not: they show the same few
//! tiles again and again, and the painter copies those straight to the window.

use super::art::{Art, Tile};
use super::canvas::{Canvas, Colour};
use super::layout::{cells, whole_board};
use super::panel::Panel;
use super::title;
use crate::game::{Game, HEIGHT, Position, Sight, WIDTH};
use crate::standings::Standings;
use crate::ui::Scene;

/// A record of what the board shows.
pub struct Board {
    background: Colour,
    /// What the title screen shows, if that is on the canvas.
    title: Option<Standings>,
    /// What each cell of a game shows, row by row. `None` for one that must be drawn again.
    sights: Vec<Option<Sight>>,
    /// The cells that the next frame must look at, besides those that are occupied then.
    to_check: Vec<Position>,
    panel: Option<Panel>,
}

impl Board {
    /// A board on which nothing has been drawn yet.
    pub fn new(canvas: &mut Canvas, background: Colour) -> Self {
        canvas.clear(whole_board(), background);
        Self {
            background,
            title: None,
            sights: vec![Some(Sight::Nothing); WIDTH * HEIGHT],
            to_check: Vec::new(),
            panel: None,
        }
    }

    /// Brings the canvas up to date with `scene`. Returns the tiles that must then be drawn over it.
    pub fn draw(&mut self, canvas: &mut Canvas, art: &Art, scene: Scene) -> Vec<(Position, Tile)> {
        if let Some(game) = scene.game {
            return self.draw_game(canvas, game, Panel::of(scene));
        }
        if self.title.as_ref() != Some(scene.standings) {
            canvas.clear(whole_board(), self.background);
            for cell in Position::all().filter(|cell| cell.is_fence()) {
                let corner = cells(cell, 1, 1).top_left;
                art.draw(canvas, Tile::new(cell, Sight::Fence), corner);
            }
            title::draw(canvas, art, scene.standings);
            self.title = Some(scene.standings.clone());
        }
        Vec::new()
    }

    fn draw_game(
        &mut self,
        canvas: &mut Canvas,
        game: &Game,
        panel: Option<Panel>,
    ) -> Vec<(Position, Tile)> {
        if self.title.is_some() {
            *self = Self::new(canvas, self.background);
        }
        if panel != self.panel {
            if let Some(old) = std::mem::replace(&mut self.panel, panel) {
                canvas.clear(old.area(), self.background);
            }
            self.panel.iter().for_each(|panel| panel.draw(canvas));
        }
        // Sending a damaged part of the canvas wipes out the tiles there, so every cell that is not empty
        // is marked to be drawn again.
        if canvas.is_damaged(whole_board()) {
            for sight in &mut self.sights {
                sight.take_if(|sight| *sight != Sight::Nothing);
            }
            self.to_check = Position::all().collect();
        }
        // A cell that was empty and still is needs no work, and nearly all cells are like that.
        let left_over = self.to_check.len();
        self.to_check.extend(game.occupied_cells());
        let mut tiles = Vec::new();
        for &cell in &self.to_check {
            let is_covered = self.panel.as_ref().is_some_and(|panel| panel.covers(cell));
            let sight = game.sight(cell);
            if !is_covered && self.sights[cell.index()].replace(sight) != Some(sight) {
                tiles.push((cell, Tile::new(cell, sight)));
            }
        }
        // Keep only the cells that are occupied now, since they may be empty in the next frame.
        self.to_check.drain(..left_over);
        tiles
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

    /// Draws a frame on `window`, as the painter would at the natural size.
    fn show(board: &mut Board, canvas: &mut Canvas, window: &mut Canvas, scene: Scene) {
        let art = Art::load();
        let tiles = board.draw(canvas, &art, scene);
        for point in canvas.take_damage().iter().flat_map(|area| area.points()) {
            window.set(
                point,
                canvas.row(canvas.bounding_box(), point.y)[point.x as usize],
            );
        }
        for (cell, tile) in tiles {
            let area = cells(cell, 1, 1);
            window.fill(area, Colour::BLACK);
            art.draw(window, tile, area.top_left);
        }
    }

    #[test]
    fn drawing_only_the_changes_gives_the_same_picture_as_drawing_everything() {
        let blank = || Canvas::new(Size::new(740, 597), Colour::BLACK);
        let (app, standings, art) = (App::new(None, None), Standings::default(), Art::load());
        let states = states_of_a_game();
        let (mut canvas, mut window) = (blank(), blank());
        let mut board = Board::new(&mut canvas, Colour::BLACK);
        // Jump back and forth as a watcher can, with the pause panel and the title screen coming and going.
        let jumps = (0..40).map(|jump| jump * 611 % states.len());
        let deaths = (0..states.len()).filter(|&at| states[at].status() == Status::Dead);
        for (count, at) in deaths.chain(jumps).enumerate() {
            let (game, title) = (&states[at], Scene::of(&app, &standings));
            let scene = Scene {
                game: Some(game),
                paused: count % 7 >= 5,
                ..title
            };
            match count % 11 {
                4 => show(&mut board, &mut canvas, &mut window, title),
                9 => canvas.damage(cells(game.head(), 1, 1).offset(30)),
                _ => {}
            }
            show(&mut board, &mut canvas, &mut window, scene);

            let mut wanted = blank();
            for cell in Position::all() {
                let tile = Tile::new(cell, game.sight(cell));
                art.draw(&mut wanted, tile, cells(cell, 1, 1).top_left);
            }
            if let Some(panel) = Panel::of(scene) {
                panel.draw(&mut wanted);
            }
            let area = whole_board();
            let same = area
                .rows()
                .all(|y| window.row(area, y) == wanted.row(area, y));
            assert!(same, "frame {count}, state {at}");
        }
    }
}
