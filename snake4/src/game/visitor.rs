//! What the pill and the headbanger share: they come and go on a countdown.

use std::ops::Range;

use common::random::Generator;

use super::field::{Content, Field, Position};
use super::{Level, Tick};

#[derive(Clone)]
pub struct Habits {
    pub content: Content,
    /// In the visitor's own turns, as is `stays`.
    pub away: Range<usize>,
    pub stays: Range<usize>,
}

/// What a visitor is to do on this tick.
pub enum Action {
    Rest,
    Arrive,
    Departed,
    MoveFrom(Position),
}

#[derive(Clone)]
pub struct Visitor {
    habits: Habits,
    pub period: Tick,
    pub countdown: usize,
    pub position: Option<Position>,
}

impl Visitor {
    pub fn new(habits: Habits, random: &mut impl Generator, level: Level) -> Self {
        Self {
            habits,
            period: 8 - level.number() + random.below(3),
            countdown: 0,
            position: None,
        }
    }

    pub fn go_away(&mut self, field: &mut Field, random: &mut impl Generator) {
        self.move_to(None, field);
        self.countdown = draw(&self.habits.away, random);
    }

    pub fn next_action(
        &mut self,
        field: &mut Field,
        random: &mut impl Generator,
        now: Tick,
    ) -> Action {
        if !now.is_multiple_of(self.period) {
            return Action::Rest;
        }
        self.countdown -= 1;
        match (self.position, self.countdown) {
            (None, 0) => {
                self.countdown = draw(&self.habits.stays, random);
                Action::Arrive
            }
            (Some(_), 0) => {
                self.go_away(field, random);
                Action::Departed
            }
            (Some(position), _) => Action::MoveFrom(position),
            (None, _) => Action::Rest,
        }
    }

    pub fn move_to(&mut self, target: Option<Position>, field: &mut Field) {
        if let Some(old) = std::mem::replace(&mut self.position, target) {
            field.set(old, Content::Free);
        }
        if let Some(new) = target {
            field.set(new, self.habits.content);
        }
    }
}

fn draw(range: &Range<usize>, random: &mut impl Generator) -> usize {
    range.start + random.below(range.len())
}
