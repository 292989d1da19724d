//! The snake: turning, moving, growing and being cut.

use std::collections::VecDeque;

use common::direction::Direction;

use super::field::{Content, Field, Position};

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
    pub moving: bool,
    pub undigested: u32,
}

impl Snake {
    /// Lays a new snake on the field, over whatever is there.
    pub fn hatch(field: &mut Field) -> Self {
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
            undigested: 0,
        }
    }

    pub fn length(&self) -> usize {
        self.body.len() + 1
    }

    pub fn tail(&self) -> Position {
        self.body.front().copied().unwrap_or(self.head)
    }

    pub fn turn(&mut self, direction: Direction) {
        if direction != self.heading.reverse() {
            self.heading = direction;
            self.moving = true;
        }
    }

    /// Moves one cell, and returns what was there. The tail's end counts, though it is about to leave.
    pub fn advance(&mut self, field: &mut Field) -> Content {
        let next = self.head.moved(self.heading.step());
        let met = field.get(next);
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
        match self.undigested.checked_sub(1) {
            Some(rest) => self.undigested = rest,
            None => self.cut(1, field),
        }
        field.set(
            next,
            Content::Snake {
                entered: self.heading,
                left: None,
            },
        );
        met
    }

    /// Cuts the snake to half its length, and returns the number of cells lost.
    pub fn slim(&mut self, field: &mut Field) -> usize {
        let lost = self.length() - (self.length() / 2).max(START.len());
        self.cut(lost, field);
        lost
    }

    /// Removes all but the head.
    pub fn collapse(&mut self, field: &mut Field) {
        self.cut(self.body.len(), field);
    }

    fn cut(&mut self, cells: usize, field: &mut Field) {
        // After a bite, the head shares a cell with the body.
        for cell in self.body.drain(..cells).filter(|&cell| cell != self.head) {
            field.set(cell, Content::Free);
        }
    }
}
