//! The current time, and local time as the C library computes it, which is what the originals show.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// The time that has passed since 1970, or zero if the clock is set before that.
pub fn since_epoch() -> Duration {
    let since = SystemTime::now().duration_since(UNIX_EPOCH);
    since.unwrap_or_default()
}

/// The current time in seconds since 1970.
pub fn now() -> i64 {
    since_epoch().as_secs().cast_signed()
}

/// Formats seconds since 1970 as local time: `2026-01-31`, then `separator`, then `23:59:59`. A
/// time that the C library cannot convert has question marks for its digits.
pub fn local_time(seconds: i64, separator: char) -> String {
    let Some(time) = local_calendar_time(seconds) else {
        return format!("????-??-??{separator}??:??:??");
    };
    let (year, month, day) = (
        i64::from(time.tm_year) + 1900,
        time.tm_mon + 1,
        time.tm_mday,
    );
    let (hour, minute, second) = (time.tm_hour, time.tm_min, time.tm_sec);
    format!("{year}-{month:02}-{day:02}{separator}{hour:02}:{minute:02}:{second:02}")
}

/// Formats seconds since 1970 as local time without the seconds: `2026-01-31 23:59`.
pub fn local_minute(seconds: i64) -> String {
    format!("{:.16}", local_time(seconds, ' '))
}

fn local_calendar_time(seconds: i64) -> Option<libc::tm> {
    let seconds = i128::from(seconds).try_into().ok()?;
    // SAFETY: all zeros is a valid `tm`, and both pointers are to live values.
    unsafe {
        let mut time: libc::tm = std::mem::zeroed();
        (!libc::localtime_r(&seconds, &mut time).is_null()).then_some(time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_beyond_the_calendar_keeps_its_width() {
        assert_eq!(local_time(i64::MAX, 'T'), "????-??-??T??:??:??");
    }
}
