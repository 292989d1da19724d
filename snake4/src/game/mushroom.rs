//! Mushrooms, which rise, stand for a while and sink. They are deadly throughout.

use super::level::Tick;

/// How long a mushroom takes to rise, and also to sink.
const RISING_TIME: Tick = 10;

/// How far a mushroom is out of the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    /// It has just appeared, or is about to vanish.
    Tip,
    /// It is halfway up or down.
    Half,
    /// It stands at its full height.
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mushroom {
    pub appeared: Tick,
    pub vanishes: Tick,
}

impl Mushroom {
    pub fn growth(self, now: Tick) -> Growth {
        let (age, time_left) = (now - self.appeared, self.vanishes - now - 1);
        match age.min(time_left) / (RISING_TIME / 2) {
            0 => Growth::Tip,
            1 => Growth::Half,
            _ => Growth::Full,
        }
    }
}
