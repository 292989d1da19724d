//! When and where new fruit and mushrooms appear.

use common::random::Generator;

use super::field::{Content, Field, Position};
use super::fruit::{Fruit, FruitKind};
use super::level::{Level, Tick};
use super::mushroom::Mushroom;

/// The time from one chance of a new fruit, or of a new mushroom, to the next.
pub const PERIOD: Tick = 20;
const MIN_FRUIT: usize = 2;
const MAX_FRUIT: usize = 10;
const MAX_MUSHROOMS: usize = 30;

/// Adds a fruit if there are too few, and otherwise by a chance that rises with the level.
pub fn maybe_add_fruit(field: &mut Field, random: &mut impl Generator, level: Level, now: Tick) {
    let count = field.count_perishables(|content| matches!(content, Content::Fruit(_)));
    if (count < MIN_FRUIT || random.below(8 - level.number()) == 0)
        && count < MAX_FRUIT
        && let Some(cell) = field.random_free_cell(random)
    {
        let kind = FruitKind::ALL[random.below(FruitKind::ALL.len())];
        let blinks_from = now + 300 + 70 * (5 - level.number()) + random.below(500);
        field.set(cell, Content::Fruit(Fruit { kind, blinks_from }));
    }
}

/// One time in 15, adds a mushroom at a safe distance from the snake's head.
pub fn maybe_add_mushroom(
    field: &mut Field,
    random: &mut impl Generator,
    head: Position,
    now: Tick,
) {
    let is_mushroom = |content| matches!(content, Content::Mushroom(_));
    if random.below(15) == 0
        && field.count_perishables(is_mushroom) < MAX_MUSHROOMS
        && let Some(cell) = field.far_free_cell(random, head)
    {
        let mushroom = Mushroom {
            appeared: now,
            vanishes: now + 120 + random.below(4000),
        };
        field.set(cell, Content::Mushroom(mushroom));
    }
}
