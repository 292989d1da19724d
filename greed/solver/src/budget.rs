//! How much searching is left: in seconds, or in positions when the result must be repeatable.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::{Limit, Progress};

/// A search reads the clock far more often than this. A longer gap means that the process was
/// stopped, as by Ctrl-Z, and the rest of it is not counted.
const LONGEST_GAP: Duration = Duration::from_millis(250);
/// A search reads the clock, and reports its progress, after this many positions.
const REPORT_INTERVAL: u64 = 1000;
/// The speed that is assumed until one has been measured, in positions a second.
const ASSUMED_SPEED: f64 = 2e6;
/// How many seconds of measurement that assumption is worth.
const ASSUMED_SECONDS: f64 = 0.005;

/// Measures all the searches of one call against its [`Limit`].
pub struct Meter<'a> {
    limit: Limit,
    pub progress: &'a Progress,
    /// Set when the time is up, or when one search has left the others nothing to find.
    pub should_stop: AtomicBool,
    positions: AtomicU64,
    start: Instant,
    /// When the clock was last read, in microseconds since `start`.
    last_reading: AtomicU64,
    /// How many of those microseconds count.
    elapsed: AtomicU64,
}

impl<'a> Meter<'a> {
    pub fn new(limit: Limit, progress: &'a Progress) -> Self {
        Self {
            limit,
            progress,
            should_stop: AtomicBool::new(false),
            positions: AtomicU64::new(0),
            start: Instant::now(),
            last_reading: AtomicU64::new(0),
            elapsed: AtomicU64::new(0),
        }
    }

    /// Counts `positions`, and the time since the last call on any thread.
    pub fn record(&self, positions: u64) {
        let now = self.start.elapsed().as_micros() as u64;
        let gap = now.saturating_sub(self.last_reading.fetch_max(now, Relaxed));
        (self.elapsed).fetch_add(gap.min(LONGEST_GAP.as_micros() as u64), Relaxed);
        let positions = self.positions.fetch_add(positions, Relaxed) + positions;
        let used = match self.limit {
            Limit::Time(time) => self.elapsed().div_duration_f64(time),
            Limit::Effort(most) | Limit::UntilSettled(most) => positions as f64 / most as f64,
        };
        let percent = (used.min(1.0) * 100.0) as usize;
        self.progress.percent_done.fetch_max(percent, Relaxed);
        // The shared count of positions depends on the threads' timing, so it must not end a search.
        if percent == 100 && matches!(self.limit, Limit::Time(_)) {
            self.should_stop.store(true, Relaxed);
        }
    }

    pub fn is_over(&self) -> bool {
        self.should_stop.load(Relaxed) || self.progress.is_stopped()
    }

    fn elapsed(&self) -> Duration {
        Duration::from_micros(self.elapsed.load(Relaxed))
    }
}

/// The budget of one search.
pub struct Budget<'a> {
    pub meter: &'a Meter<'a>,
    /// How many positions have been searched.
    pub spent: u64,
    /// The search ends after this many.
    cutoff: f64,
    /// How many positions have been recorded on the meter.
    reported: u64,
    /// The meter's time when this search began.
    began: Duration,
}

impl<'a> Budget<'a> {
    pub fn new(meter: &'a Meter<'a>, cutoff: f64) -> Self {
        Self {
            meter,
            spent: 0,
            cutoff,
            reported: 0,
            began: meter.elapsed(),
        }
    }

    pub fn spend(&mut self, positions: usize) {
        self.spent += positions as u64;
        if self.spent - self.reported >= REPORT_INTERVAL {
            self.meter.record(self.spent - self.reported);
            self.reported = self.spent;
        }
    }

    pub fn is_over(&self) -> bool {
        self.spent as f64 >= self.cutoff || self.meter.is_over()
    }

    /// How many more positions it will pay for, at the speed so far.
    pub fn positions_left(&self) -> f64 {
        let Limit::Time(time) = self.meter.limit else {
            return (self.cutoff - self.spent as f64).max(0.0);
        };
        let now = self.meter.elapsed();
        let speed = (self.spent as f64 + ASSUMED_SPEED * ASSUMED_SECONDS)
            / ((now - self.began).as_secs_f64() + ASSUMED_SECONDS);
        speed * time.saturating_sub(now).as_secs_f64()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_spent_stopped_is_not_counted() {
        let progress = Progress::default();
        let mut meter = Meter::new(Limit::Time(Duration::from_secs(1)), &progress);
        meter.start -= Duration::from_secs(5);
        meter.record(1);
        assert_eq!((progress.percent_done(), meter.is_over()), (25, false));
    }
}
