//! Times as `2026-01-31T23:59:59Z`, which mean the same wherever a recording is mailed.

const DAY: i64 = 86_400;
const EPOCH: i64 = 1970;

fn month_lengths(year: i64) -> [i64; 12] {
    let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    [
        31,
        28 + i64::from(is_leap),
        31,
        30,
        31,
        30,
        31,
        31,
        30,
        31,
        30,
        31,
    ]
}

/// Each month from 1970 to 9999, as its year, its number and its length in seconds.
fn months() -> impl Iterator<Item = (i64, i64, i64)> {
    (EPOCH..=9999).flat_map(|year| {
        (1..)
            .zip(month_lengths(year))
            .map(move |(month, days)| (year, month, days * DAY))
    })
}

pub fn text(seconds: i64) -> String {
    let mut rest = seconds.max(0);
    let holds_it = |&(.., length): &(i64, i64, i64)| {
        rest -= length;
        rest < 0
    };
    let Some((year, month, length)) = months().find(holds_it) else {
        return "9999-12-31T23:59:59Z".to_owned();
    };
    let rest = rest + length;
    let (day, hour, minute, second) = (
        rest / DAY + 1,
        rest % DAY / 3600,
        rest % 3600 / 60,
        rest % 60,
    );
    format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}Z")
}

/// Undoes [`text`], in either case.
pub fn seconds(time: &str) -> Option<i64> {
    let numbers: Vec<i64> = time
        .split(|character: char| !character.is_ascii_digit())
        .filter_map(|digits| digits.parse::<u16>().ok().map(i64::from))
        .collect();
    let [year, month, day, hour, minute, second] = numbers[..] else {
        return None;
    };
    let before: i64 = months()
        .take_while(|earlier| (earlier.0, earlier.1) < (year, month))
        .map(|(.., length)| length)
        .sum();
    let seconds = before + (day - 1) * DAY + hour * 3600 + minute * 60 + second;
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
