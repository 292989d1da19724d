//! Times in UTC, written as `2026-01-31T23:59:59Z`, which mean the same wherever a recording is sent.

use time::{Date, Month, Time, UtcDateTime};

/// The last second of the year 9999.
const LATEST: i64 = 253_402_300_799;

/// Formats a number of seconds since 1970. Times outside the years 1970 to 9999 are clamped.
pub fn text(seconds: i64) -> String {
    let time = UtcDateTime::from_unix_timestamp(seconds.clamp(0, LATEST));
    let time = time.unwrap_or(UtcDateTime::UNIX_EPOCH);
    let (year, month, day) = (time.year(), time.month() as u8, time.day());
    let (hour, minute, second) = time.as_hms();
    format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}Z")
}

/// Parses a time that [`text`] could have written. The letters may be in either case.
pub fn seconds(time: &str) -> Option<i64> {
    let field = |start: usize| time.get(start..start + 2)?.parse::<u8>().ok();
    let (year, month) = (
        time.get(..4)?.parse().ok()?,
        Month::try_from(field(5)?).ok()?,
    );
    let date = Date::from_calendar_date(year, month, field(8)?).ok()?;
    let time_of_day = Time::from_hms(field(11)?, field(14)?, field(17)?).ok()?;
    let seconds = UtcDateTime::new(date, time_of_day).unix_timestamp();
    // Formatting it again checks the punctuation and the range.
    text(seconds).eq_ignore_ascii_case(time).then_some(seconds)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_written_and_read_as_in_iso_8601() {
        for (number, time) in [
            (0, "1970-01-01T00:00:00Z"),
            (951_868_799, "2000-02-29T23:59:59Z"),
            (4_107_542_400, "2100-03-01T00:00:00Z"),
        ] {
            assert_eq!((text(number).as_str(), seconds(time)), (time, Some(number)));
        }
        for time in [
            "2100-02-29T00:00:00Z",
            "1969-12-31T00:00:00Z",
            "2026-01-01T24:00:00Z",
            "2026-01-01 00:00:00",
        ] {
            assert_eq!(seconds(time), None, "{time}");
        }
    }
}
