//! Draws the board: the title screen or a game. Only what has changed since the last frame is drawn.

use super::art::Art;
use super::canvas::{Canvas, Colour};
use super::layout::{cells, whole_board};
use super::panel::Panel;
use super::title;
use crate::game::{Game, Position, Sight, WIDTH};
use crate::standings::Standings;
use crate::ui::Scene;

/// What the board's part of the canvas holds.
enum Shown {
    Nothing,
    Title(Standings),
    Game(ShownGame),
}

struct ShownGame {
    /// What each cell shows, row by row. `None` for a cell that a panel has been drawn over.
    sights: Vec<Option<Sight>>,
    /// The cells that held more than fence or empty ground.
    occupied: Vec<Position>,
    panel: Option<Panel>,
}

/// The sprites, and a record of what has been drawn with them.
pub struct Board {
    pub art: Art,
    background: Colour,
    shown: Shown,
}

impl Board {
    /// A board on which nothing has been drawn yet.
    pub fn new(background: Colour) -> Self {
        Self {
            art: Art::load(),
            background,
            shown: Shown::Nothing,
        }
    }

    /// Brings the board's part of the canvas up to date with `scene`.
    pub fn draw(&mut self, canvas: &mut Canvas, scene: Scene) {
        let standings = scene.standings;
        let before = std::mem::replace(&mut self.shown, Shown::Nothing);
        self.shown = match (scene.game, before) {
            (Some(game), before) => {
                let mut shown = match before {
                    Shown::Game(shown) => shown,
                    Shown::Nothing | Shown::Title(_) => self.draw_empty(canvas),
                };
                self.draw_game(canvas, &mut shown, game, Panel::of(scene));
                Shown::Game(shown)
            }
            (None, Shown::Title(shown)) if shown == *standings => Shown::Title(shown),
            (None, _) => {
                self.draw_empty(canvas);
                title::draw(canvas, &self.art, standings);
                Shown::Title(standings.clone())
            }
        };
    }

    /// Draws a board with nothing on it but the fence, and returns the record of that.
    fn draw_empty(&self, canvas: &mut Canvas) -> ShownGame {
        canvas.clear(whole_board(), self.background);
        let mut sights = Vec::new();
        for cell in Position::all() {
            if let Some(fence) = self.art.fence(cell) {
                fence.draw(canvas, cells(cell, 1, 1).top_left);
                sights.push(Some(Sight::Fence));
            } else {
                sights.push(Some(Sight::Nothing));
            }
        }
        ShownGame {
            sights,
            occupied: Vec::new(),
            panel: None,
        }
    }

    fn draw_game(
        &self,
        canvas: &mut Canvas,
        shown: &mut ShownGame,
        game: &Game,
        panel: Option<Panel>,
    ) {
        // A cell can only have changed if it is occupied, or was in the last frame.
        let occupied: Vec<Position> = game.occupied_cells().collect();
        let mut to_check = std::mem::take(&mut shown.occupied);
        to_check.extend(&occupied);

        if panel != shown.panel {
            for cell in Position::all().filter(|&cell| is_under(&shown.panel, cell)) {
                shown.sights[index(cell)] = None;
                to_check.push(cell);
            }
            if let Some(panel) = &panel {
                panel.draw(canvas);
            }
        }
        for cell in to_check {
            let sight = game.sight(cell);
            if shown.sights[index(cell)] != Some(sight) && !is_under(&panel, cell) {
                self.draw_cell(canvas, cell, sight);
                shown.sights[index(cell)] = Some(sight);
            }
        }
        (shown.occupied, shown.panel) = (occupied, panel);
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

fn index(cell: Position) -> usize {
    cell.y * WIDTH + cell.x
}

fn is_under(panel: &Option<Panel>, cell: Position) -> bool {
    panel.as_ref().is_some_and(|panel| panel.covers(cell))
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
            let same = canvas.copy(whole_board()) == wanted.copy(whole_board());
            assert!(same, "frame {count}, state {at}");
        }
    }
}
