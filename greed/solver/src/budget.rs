//! How much searching is left: in seconds, or in positions when the result must be repeatable.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::{Limit, Progress};

/// A search reads the clock far more often than this. A longer gap means that the process was
/// stopped, as by Ctrl-Z, and the rest of it is not counted.
const LONGEST_GAP: Duration = Duration::from_millis(250);
/// The speed that is assumed until one has been measured, in positions a second.
const ASSUMED_SPEED: f64 = 2e6;
/// How many seconds of measurement that assumption is worth.
const ASSUMED_SECONDS: f64 = 0.005;

/// The budget of one thread.
#[derive(Clone)]
pub struct Budget<'a> {
    limit: Limit,
    pub progress: &'a Progress,
    /// Set when another thread has left nothing to search for.
    is_solved: &'a AtomicBool,
    /// How many positions have been searched.
    pub spent: u64,
    elapsed: Duration,
    last_reading: Instant,
}

impl<'a> Budget<'a> {
    pub fn new(limit: Limit, progress: &'a Progress, is_solved: &'a AtomicBool) -> Self {
        Self {
            limit,
            progress,
            is_solved,
            spent: 0,
            elapsed: Duration::ZERO,
            last_reading: Instant::now(),
        }
    }

    /// Counts `positions`, and the time since the last call.
    pub fn spend(&mut self, positions: usize) {
        let now = Instant::now();
        self.elapsed += (now - self.last_reading).min(LONGEST_GAP);
        self.last_reading = now;
        self.spent += positions as u64;
        let percent = (self.used() * 100.0) as usize;
        if percent > self.progress.percent_done() {
            self.progress.percent_done.store(percent, Relaxed);
        }
    }

    /// The share of the budget that is used, from 0 to 1.
    fn used(&self) -> f64 {
        let share = match self.limit {
            Limit::Time(time) => self.elapsed.div_duration_f64(time),
            Limit::Effort(positions) => self.spent as f64 / positions as f64,
        };
        // This also turns the NaN of an empty budget into 1.
        share.min(1.0)
    }

    pub fn is_over(&self) -> bool {
        self.used() >= 1.0 || self.progress.is_stopped() || self.is_solved.load(Relaxed)
    }

    /// How many more positions it will pay for, at the speed so far.
    pub fn positions_left(&self) -> f64 {
        match self.limit {
            Limit::Time(time) => {
                let speed = (self.spent as f64 + ASSUMED_SPEED * ASSUMED_SECONDS)
                    / (self.elapsed.as_secs_f64() + ASSUMED_SECONDS);
                speed * time.saturating_sub(self.elapsed).as_secs_f64()
            }
            Limit::Effort(positions) => positions.saturating_sub(self.spent) as f64,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_spent_stopped_is_not_counted() {
        let (progress, is_solved) = Default::default();
        let mut budget = Budget::new(Limit::Time(Duration::from_secs(1)), &progress, &is_solved);
        budget.last_reading -= Duration::from_secs(5);
        budget.spend(1);
        assert_eq!(budget.used(), 0.25);
    }
}
