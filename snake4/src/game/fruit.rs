//! Fruit, which stays fresh for a while, then blinks, and finally rots into a skull.

use super::level::Tick;

/// How long a fruit blinks before it rots.
const BLINKING_TIME: Tick = 95;
/// One blink is `HIDDEN_TIME` followed by `SHOWN_TIME`.
const HIDDEN_TIME: Tick = 5;
const SHOWN_TIME: Tick = 10;

/// The four fruits, from the least valuable to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FruitKind {
    /// Gives 5 points times the level, and 3 cells of length.
    Lemon = 1,
    /// Gives 10 points times the level, and 6 cells of length.
    Banana,
    /// Gives 15 points times the level, and 9 cells of length.
    Pear,
    /// Gives 20 points times the level, and 12 cells of length.
    Strawberry,
}

impl FruitKind {
    pub(super) const ALL: [Self; 4] = [Self::Lemon, Self::Banana, Self::Pear, Self::Strawberry];

    /// The points for eating this fruit, before they are multiplied by the level.
    pub(crate) fn points(self) -> usize {
        5 * self as usize
    }

    /// The number of cells that the snake grows after eating this fruit.
    pub(super) fn growth(self) -> u32 {
        3 * self as u32
    }
}

/// How close a fruit is to rotting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ripeness {
    /// The fruit has not begun to blink.
    Fresh,
    /// The fruit is about to rot. It can still be eaten, even while it is hidden.
    Blinking {
        /// Whether the fruit is visible at this moment.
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
        match now.checked_sub(self.blinks_from) {
            None => Ripeness::Fresh,
            Some(elapsed) => Ripeness::Blinking {
                shown: elapsed % (HIDDEN_TIME + SHOWN_TIME) >= HIDDEN_TIME,
            },
        }
    }

    pub fn rots_at(self) -> Tick {
        self.blinks_from + BLINKING_TIME
    }
}
