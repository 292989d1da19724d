//! Fruit, which blinks for a while and then rots.

use common::random::Generator;

use super::field::{Content, Field};
use super::{Level, Tick};

pub const PERIOD: Tick = 20;
const FEWEST: usize = 2;
const MOST: usize = 10;
const BLINKING_TIME: Tick = 95;
const HIDDEN_TIME: Tick = 5;
const SHOWN_TIME: Tick = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FruitKind {
    Lemon = 1,
    Banana,
    Pear,
    Strawberry,
}

impl FruitKind {
    const ALL: [Self; 4] = [Self::Lemon, Self::Banana, Self::Pear, Self::Strawberry];

    /// Before multiplying by the level.
    pub(crate) fn points(self) -> usize {
        5 * self as usize
    }

    pub(super) fn growth(self) -> u32 {
        3 * self as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ripeness {
    Fresh,
    /// Still edible, shown or not.
    Blinking {
        shown: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fruit {
    pub kind: FruitKind,
    pub blinks_from: Tick,
}

impl Fruit {
    pub fn ripeness(self, now: Tick) -> Ripeness {
        now.checked_sub(self.blinks_from)
            .map_or(Ripeness::Fresh, |blinking| Ripeness::Blinking {
                shown: blinking % (HIDDEN_TIME + SHOWN_TIME) >= HIDDEN_TIME,
            })
    }

    pub fn is_rotten(self, now: Tick) -> bool {
        now >= self.blinks_from + BLINKING_TIME
    }
}

pub fn perhaps_grow(field: &mut Field, random: &mut impl Generator, level: Level, now: Tick) {
    let count = field.count_perishables(|content| matches!(content, Content::Fruit(_)));
    if (count < FEWEST || random.below(8 - level.number()) == 0)
        && count < MOST
        && let Some(cell) = field.random_free_cell(random)
    {
        let kind = FruitKind::ALL[random.below(FruitKind::ALL.len())];
        let freshness = 300 + 70 * (5 - level.number()) + random.below(500);
        field.set(
            cell,
            Content::Fruit(Fruit {
                kind,
                blinks_from: now + freshness,
            }),
        );
    }
}
