//! What each key does to a round.

use std::ops::ControlFlow;

use common::direction::Direction;
use common::terminal::event::Key;
use replay::Round;

use crate::game::Game;
use crate::view::View;

pub struct Play {
    pub round: Round<View>,
    pub paused: bool,
}

impl Play {
    pub fn game(&self) -> &Game {
        &self.round.game().game
    }

    /// The direction in which the snake is moving. `None` while it stands still.
    pub fn heading(&self) -> Option<Direction> {
        self.game().facing().filter(|_| !self.paused)
    }

    /// Handles a key, or `None` for a time-out, and makes the move that follows. Breaks on `q`.
    pub fn press(&mut self, key: Option<Key>) -> ControlFlow<()> {
        let mut turn = None;
        match key {
            Some(Key::Arrow(direction)) => (turn, self.paused) = (Some(direction), false),
            Some(Key::Char(' ')) => self.paused = !self.paused,
            Some(Key::Char('q' | 'Q')) => return ControlFlow::Break(()),
            // As in the original, any other key makes the snake move at once.
            _ => {}
        }
        if let Some(direction) = turn.or(self.heading()) {
            // Every direction is legal until the game has ended, and does nothing afterwards.
            let _ = self.round.play(direction.letter());
        }
        ControlFlow::Continue(())
    }
}
