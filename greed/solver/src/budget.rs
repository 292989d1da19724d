//! How much searching is left: in seconds, or in positions when the result must be repeatable.

use std::time::Instant;

use crate::Limit;

#[derive(Clone, Copy)]
pub struct Budget {
    /// When the counting began, if it is time that counts.
    began: Option<Instant>,
    amount: f64,
}

impl Budget {
    /// For each of `searches` that run side by side.
    pub fn new(limit: Limit, searches: usize) -> Self {
        match limit {
            Limit::Time(time) => Self {
                began: Some(Instant::now()),
                amount: time.as_secs_f64(),
            },
            Limit::Effort(positions) => Self {
                began: None,
                amount: positions as f64 / searches as f64,
            },
        }
    }

    /// For a search that has looked at this many positions.
    pub fn left(self, positions: u64) -> f64 {
        self.amount
            - self
                .began
                .map_or(positions as f64, |began| began.elapsed().as_secs_f64())
    }

    pub fn spend(&mut self, positions: u64) {
        if self.began.is_none() {
            self.amount -= positions.max(1) as f64;
        }
    }

    /// A share of what is left, and all of it: a search aims at the first, and stops at the second.
    pub fn part(self, share: f64) -> [Self; 2] {
        [share, 1.0].map(|share| Self {
            began: self.began.map(|_| Instant::now()),
            amount: self.left(0) * share,
        })
    }

    /// How many more positions it will pay for, going by what those so far have cost.
    pub fn positions_left(self, positions: u64) -> f64 {
        let left = self.left(positions);
        left * positions as f64 / (self.amount - left).max(f64::MIN_POSITIVE)
    }
}
