//! What each key does to a round.

use std::ops::ControlFlow;
use std::time::Duration;

use common::direction::Direction;
use common::terminal::event::Key;
use replay::Round;

use crate::game::Game;
use crate::view::View;

pub struct Play {
    pub round: Round<View>,
    paused: bool,
    /// Whether a moving snake waits for a key, because the player has lost sight of it.
    is_held: bool,
}

impl Play {
    pub fn new(round: Round<View>, paused: bool) -> Self {
        Self {
            round,
            paused,
            is_held: false,
        }
    }

    /// How long to wait for a key before the snake moves by itself. `None` is for ever.
    pub fn time_out(&self) -> Option<Duration> {
        let is_running = self.heading().is_some() && !self.is_held;
        self.game().settings().wait.filter(|_| is_running)
    }

    /// Stops a snake that moves by itself until the next key.
    pub fn hold(&mut self) {
        self.is_held |= self.time_out().is_some();
    }

    pub fn game(&self) -> &Game {
        &self.round.game().game
    }

    /// The direction in which the snake is moving. `None` while it stands still.
    fn heading(&self) -> Option<Direction> {
        self.game().facing().filter(|_| !self.paused)
    }

    /// Handles a key, or `None` for a time-out, and makes the move that follows. Breaks on `q`.
    pub fn press(&mut self, key: Option<Key>) -> ControlFlow<()> {
        let (mut turn, was_held) = (None, std::mem::take(&mut self.is_held));
        match key {
            Some(Key::Arrow(direction)) => (turn, self.paused) = (Some(direction), false),
            Some(Key::Char(' ')) if !was_held => self.paused = !self.paused,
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
