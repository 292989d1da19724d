//! The behaviour that the pill and the headbanger share: both arrive and leave on a countdown.

use std::ops::Range;

use common::random::Generator;

use super::field::{Content, Field, Position};
use super::level::{Level, Tick};

/// How long a visitor stays off and on the board, in its own steps. Each stay has a random length
/// within the range.
#[derive(Clone)]
pub struct Schedule {
    pub absent: Range<usize>,
    pub present: Range<usize>,
}

/// What a visitor does on this tick.
pub enum Action {
    Wait,
    /// The caller must place the visitor on the board.
    Arrive,
    /// The visitor has already been taken off the board.
    Departed,
    /// The caller must move the visitor one step from this cell.
    MoveFrom(Position),
}

#[derive(Clone)]
pub struct Visitor {
    content: Content,
    schedule: Schedule,
    /// The time from one step to the next.
    pub period: Tick,
    /// The number of steps until the visitor next arrives or leaves.
    pub countdown: usize,
    /// `None` while the visitor is off the board.
    pub position: Option<Position>,
}

impl Visitor {
    pub fn new(
        content: Content,
        schedule: Schedule,
        random: &mut impl Generator,
        level: Level,
    ) -> Self {
        Self {
            content,
            schedule,
            period: 8 - level.number() + random.below(3),
            countdown: 0,
            position: None,
        }
    }

    /// Takes the visitor off the board, and starts the countdown to its return.
    pub fn leave(&mut self, field: &mut Field, random: &mut impl Generator) {
        self.move_to(None, field);
        self.countdown = random_in(&self.schedule.absent, random);
    }

    pub fn next_action(
        &mut self,
        field: &mut Field,
        random: &mut impl Generator,
        now: Tick,
    ) -> Action {
        if !now.is_multiple_of(self.period) {
            return Action::Wait;
        }
        self.countdown -= 1;
        match (self.position, self.countdown) {
            (None, 0) => {
                self.countdown = random_in(&self.schedule.present, random);
                Action::Arrive
            }
            (Some(_), 0) => {
                self.leave(field, random);
                Action::Departed
            }
            (Some(position), _) => Action::MoveFrom(position),
            (None, _) => Action::Wait,
        }
    }

    /// Moves the visitor to `target`, or off the board if that is `None`.
    pub fn move_to(&mut self, target: Option<Position>, field: &mut Field) {
        if let Some(old) = std::mem::replace(&mut self.position, target) {
            field.set(old, Content::Free);
        }
        if let Some(new) = target {
            field.set(new, self.content);
        }
    }
}

fn random_in(range: &Range<usize>, random: &mut impl Generator) -> usize {
    range.start + random.below(range.len())
}
