//! Mushrooms, which rise, stand for a while and sink. They are deadly throughout.

use common::random::Generator;

use super::Tick;
use super::field::{Content, Field, Position};

pub const PERIOD: Tick = 20;
const MOST: usize = 30;
const RISING_TIME: Tick = 10;

/// How far a mushroom is out of the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    Tip,
    Half,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mushroom {
    pub appeared: Tick,
    pub vanishes: Tick,
}

impl Mushroom {
    pub fn growth(self, now: Tick) -> Growth {
        let from_the_ground = (now - self.appeared).min(self.vanishes - now - 1);
        match from_the_ground / (RISING_TIME / 2) {
            0 => Growth::Tip,
            1 => Growth::Half,
            _ => Growth::Full,
        }
    }
}

pub fn perhaps_grow(field: &mut Field, random: &mut impl Generator, head: Position, now: Tick) {
    if random.below(15) == 0
        && field.count_perishables(|content| matches!(content, Content::Mushroom(_))) < MOST
        && let Some(cell) = field.far_free_cell(random, head)
    {
        let vanishes = now + 120 + random.below(4000);
        field.set(
            cell,
            Content::Mushroom(Mushroom {
                appeared: now,
                vanishes,
            }),
        );
    }
}
