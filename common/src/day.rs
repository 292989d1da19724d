//! A day in UTC, and the seed of its daily game.

use std::fmt::{self, Display};

use time::{Date, Month, UtcDateTime};

use crate::sys::clock;

/// A date in UTC, which is the same for friends in any time zone. It is displayed as `2026-01-31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(Date);

impl Day {
    /// The day that the clock shows.
    pub fn today() -> Self {
        Self::at(clock::now())
    }

    /// The day of a time in seconds since 1970.
    pub fn at(seconds: i64) -> Self {
        Self(UtcDateTime::from_unix_timestamp(seconds).map_or(Date::MAX, UtcDateTime::date))
    }

    /// The date as the number YYYYMMDD.
    pub fn seed(self) -> u32 {
        let (year, month, day) = self.0.to_calendar_date();
        year.unsigned_abs() * 10_000 + month as u32 * 100 + u32::from(day)
    }

    /// The day that has this seed, if any.
    pub fn of_seed(seed: u32) -> Option<Self> {
        let month = Month::try_from((seed / 100 % 100) as u8).ok()?;
        let date = Date::from_calendar_date((seed / 10_000) as i32, month, (seed % 100) as u8);
        date.ok().map(Self)
    }

    /// The day before.
    pub fn previous(self) -> Self {
        Self(self.0.previous_day().unwrap_or(Date::MIN))
    }

    /// The present time or, if the day is over, its last second. Both are in seconds since 1970.
    pub fn now_or_last_second(self) -> i64 {
        clock::now().min(self.end() - 1)
    }

    /// When the day ends, in seconds since 1970.
    pub fn end(self) -> i64 {
        self.0.midnight().as_utc().unix_timestamp() + 24 * 60 * 60
    }
}

impl Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seed_changes_at_midnight_in_utc() {
        let new_year = 1_798_761_600;
        let [before, after] = [new_year - 1, new_year].map(Day::at);
        assert_eq!([before.seed(), after.seed()], [20261231, 20270101]);
        assert_eq!((after.previous(), before.end()), (before, new_year));
    }

    #[test]
    fn only_a_date_is_the_seed_of_a_day() {
        assert_eq!(Day::of_seed(20280229).unwrap().to_string(), "2028-02-29");
        for seed in [0, 22, 20270229, 20261301, u32::MAX] {
            assert_eq!(Day::of_seed(seed), None, "{seed}");
        }
    }
}
