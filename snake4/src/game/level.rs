//! The unit of time, and the level that sets the game's speed.

/// A time or a duration in ticks. The first tick of a game is number 1.
pub type Tick = usize;

/// The difficulty, from 1 (slow) to 5 (fast). Most points are multiplied by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

impl Default for Level {
    fn default() -> Self {
        Self(1)
    }
}

impl Level {
    /// The level of the daily game.
    pub(crate) const DAILY: Self = Self(3);

    /// Returns `None` unless `number` is from 1 to 5.
    pub fn new(number: u32) -> Option<Self> {
        (1..=5).contains(&number).then_some(Self(number as u8))
    }

    pub(crate) fn number(self) -> usize {
        self.0.into()
    }

    /// The time from one step of the snake to the next.
    pub(super) fn snake_period(self) -> Tick {
        6 - self.number()
    }
}
