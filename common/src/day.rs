//! A day in UTC, and the seed of its daily game.

use std::fmt::{self, Display};

use time::format_description::well_known::Iso8601;
use time::{Date, UtcDateTime};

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

    /// Parses a date as it is displayed. ISO 8601's other forms are rejected, because `20260131` is a number.
    pub fn parse(text: &str) -> Option<Self> {
        let day = Date::parse(text, &Iso8601::DATE).ok().map(Self);
        day.filter(|day| day.to_string() == text)
    }

    /// The date as the number YYYYMMDD.
    pub fn seed(self) -> u32 {
        let (year, month, day) = self.0.to_calendar_date();
        year.unsigned_abs() * 10_000 + month as u32 * 100 + u32::from(day)
    }

    /// The day before.
    pub fn previous(self) -> Self {
        Self(self.0.previous_day().unwrap_or(Date::MIN))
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
    fn only_a_real_date_with_its_dashes_is_parsed() {
        assert_eq!(Day::parse("2028-02-29").map(Day::seed), Some(20280229));
        for text in [
            "2027-02-29",
            "2027-1-3",
            "20270103",
            "2027-003",
            "2027-01-03.txt",
        ] {
            assert_eq!(Day::parse(text), None, "{text}");
        }
    }
}
