//! The turns that the player has asked for and the snake has yet to take.

use std::collections::VecDeque;

use common::direction::Direction;

const CAPACITY: usize = 10;

#[derive(Clone, Default)]
pub struct TurnQueue {
    waiting: VecDeque<Direction>,
}

impl TurnQueue {
    pub fn has_room_for(&self, turn: Direction) -> bool {
        // The original compares with the oldest turn waiting, not the newest.
        self.waiting.len() < CAPACITY && self.waiting.front() != Some(&turn)
    }

    pub fn push(&mut self, turn: Direction) {
        if self.has_room_for(turn) {
            self.waiting.push_back(turn);
        }
    }

    pub fn take(&mut self) -> Option<Direction> {
        self.waiting.pop_front()
    }
}
