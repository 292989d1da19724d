//! The slim-pill, which bounces diagonally around the board and halves the snake that eats it.

use common::random::Generator;

use super::field::{Content, Field};
use super::level::{Level, Tick};
use super::visitor::{Action, Schedule, Visitor};

/// The points for eating the pill, before they are multiplied by the level.
pub const POINTS: usize = 100;
const SCHEDULE: Schedule = Schedule {
    absent: 250..650,
    present: 50..300,
};

#[derive(Clone)]
pub struct Pill {
    pub visitor: Visitor,
    pub heading: (isize, isize),
}

impl Pill {
    pub fn new(random: &mut impl Generator, level: Level) -> Self {
        Self {
            visitor: Visitor::new(Content::Pill, SCHEDULE, random, level),
            heading: (1, 1),
        }
    }

    /// Runs the pill's part of a tick.
    pub fn act(&mut self, field: &mut Field, random: &mut impl Generator, now: Tick) {
        match self.visitor.next_action(field, random, now) {
            Action::Arrive => {
                if let Some(cell) = field.random_free_cell(random) {
                    self.visitor.move_to(Some(cell), field);
                    let mut sign = || if random.below(2) == 1 { -1 } else { 1 };
                    self.heading = (sign(), sign());
                }
            }
            Action::MoveFrom(here) => {
                let (dx, dy) = self.heading;
                let bounces = [(dx, dy), (-dx, dy), (dx, -dy), (-dx, -dy)];
                if let Some(heading) = bounces
                    .into_iter()
                    .find(|&step| field.is_free(here.moved(step)))
                {
                    self.heading = heading;
                    self.visitor.move_to(Some(here.moved(heading)), field);
                }
            }
            Action::Wait | Action::Departed => {}
        }
    }
}
