//! The snake: turning, moving, growing and being cut.

use std::collections::VecDeque;

use common::direction::Direction;

use super::field::{Content, Field, Position};

/// The cells of a new snake, tail first.
const START: [Position; 3] = [
    Position { x: 30, y: 23 },
    Position { x: 31, y: 23 },
    Position { x: 32, y: 23 },
];

#[derive(Clone)]
pub struct Snake {
    pub head: Position,
    /// The cells behind the head, tail first.
    body: VecDeque<Position>,
    pub heading: Direction,
    /// False until the player first steers this snake.
    pub moving: bool,
    /// How many cells the snake has yet to grow. It grows one at each step.
    pub pending_growth: u32,
}

impl Snake {
    /// Puts a new snake on the field, replacing whatever is on its cells.
    pub fn new(field: &mut Field) -> Self {
        let [body @ .., head] = START;
        let heading = Direction::East;
        for cell in START {
            field.set(
                cell,
                Content::Snake {
                    entered: heading,
                    left: (cell != head).then_some(heading),
                },
            );
        }
        Self {
            head,
            body: body.into(),
            heading,
            moving: false,
            pending_growth: 0,
        }
    }

    pub fn length(&self) -> usize {
        self.body.len() + 1
    }

    /// The cells that the snake covers, tail first.
    pub fn cells(&self) -> impl Iterator<Item = Position> {
        self.body.iter().copied().chain([self.head])
    }

    pub fn tail(&self) -> Position {
        self.body.front().copied().unwrap_or(self.head)
    }

    /// Sets the heading and starts the snake moving. A turn straight back is ignored.
    pub fn turn(&mut self, direction: Direction) {
        if direction != self.heading.reverse() {
            self.heading = direction;
            self.moving = true;
        }
    }

    /// Moves the head one cell, and returns what was on that cell.
    ///
    /// As in the original, the tip of the tail is an obstacle, even though it is about to move away.
    pub fn advance(&mut self, field: &mut Field) -> Content {
        let next = self.head.moved(self.heading.step());
        let found = field.get(next);
        if let Content::Snake { entered, .. } = field.get(self.head) {
            field.set(
                self.head,
                Content::Snake {
                    entered,
                    left: Some(self.heading),
                },
            );
        }
        self.body.push_back(std::mem::replace(&mut self.head, next));
        match self.pending_growth.checked_sub(1) {
            Some(rest) => self.pending_growth = rest,
            None => self.cut(1, field),
        }
        field.set(
            next,
            Content::Snake {
                entered: self.heading,
                left: None,
            },
        );
        found
    }

    /// Cuts the snake to half its length, but no shorter than a new one. Returns the cells lost.
    pub fn halve(&mut self, field: &mut Field) -> usize {
        let lost = self.length() - (self.length() / 2).max(START.len());
        self.cut(lost, field);
        lost
    }

    /// Removes all but the head.
    pub fn remove_body(&mut self, field: &mut Field) {
        self.cut(self.body.len(), field);
    }

    /// Removes this many cells from the tail end.
    fn cut(&mut self, cells: usize, field: &mut Field) {
        // A snake that has bitten itself has its head on a body cell, which must not be freed.
        for cell in self.body.drain(..cells).filter(|&cell| cell != self.head) {
            field.set(cell, Content::Free);
        }
    }
}
