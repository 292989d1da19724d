//! The turns that the player has asked for and the snake has yet to take.

use std::collections::VecDeque;

use common::direction::Direction;

const CAPACITY: usize = 10;

#[derive(Default)]
pub struct Turns {
    waiting: VecDeque<Direction>,
    latest: Option<Direction>,
}

impl Turns {
    pub fn push(&mut self, turn: Direction) {
        // The original compares with the oldest turn waiting, not the newest.
        if self.waiting.len() < CAPACITY && self.waiting.front() != Some(&turn) {
            self.waiting.push_back(turn);
            self.latest = Some(turn);
        }
    }

    pub fn take(&mut self) -> Option<Direction> {
        self.waiting.pop_front()
    }

    /// The turn just queued or, with none waiting, just taken.
    pub fn latest(&self) -> Option<Direction> {
        self.latest
    }
}
