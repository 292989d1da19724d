//! The headbanger, who chases the snake's head.

use common::random::Generator;

use super::field::{Content, Field, Position};
use super::level::{Level, Tick};
use super::visitor::{Action, Schedule, Visitor};

const SCHEDULE: Schedule = Schedule {
    absent: 200..700,
    present: 50..250,
};

/// The outcome of one step of the headbanger.
pub enum Chase {
    Missed,
    Hit,
    /// His time ran out, and he has left the board.
    GaveUp,
}

#[derive(Clone)]
pub struct Headbanger {
    pub visitor: Visitor,
}

impl Headbanger {
    pub fn new(random: &mut impl Generator, level: Level) -> Self {
        Self {
            visitor: Visitor::new(Content::Headbanger, SCHEDULE, random, level),
        }
    }

    /// Runs the headbanger's part of a tick. Returns `None` if he neither chased nor left.
    pub fn act(
        &mut self,
        field: &mut Field,
        random: &mut impl Generator,
        head: Position,
        now: Tick,
    ) -> Option<Chase> {
        match self.visitor.next_action(field, random, now) {
            Action::Wait => None,
            Action::Arrive => {
                self.visitor
                    .move_to(field.far_free_cell(random, head), field);
                None
            }
            Action::Departed => Some(Chase::GaveUp),
            Action::MoveFrom(here) => {
                let (dx, dy) = (head.x.cmp(&here.x) as isize, head.y.cmp(&here.y) as isize);
                let can_enter =
                    |&cell: &Position| field.is_free(cell) || (cell == head && !cell.is_fence());
                // If the diagonal step is blocked, he tries each axis alone.
                let steps = [(dx, dy), (dx, 0), (0, dy)].map(|step| here.moved(step));
                let there = steps.into_iter().find(can_enter).unwrap_or(here);
                self.visitor.move_to(Some(there), field);
                Some(if there == head {
                    Chase::Hit
                } else {
                    Chase::Missed
                })
            }
        }
    }
}
