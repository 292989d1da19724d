//! Runs of days on each of which the player has a daily.

use common::day::Day;

/// The lengths of two streaks, in days.
#[derive(Clone, Copy, Default)]
pub struct Streaks {
    /// The one up to a given day or, since that may yet be played, up to the day before.
    pub current: usize,
    pub longest: usize,
}

impl Streaks {
    /// The `days` are in order. The current streak is the one up to `last`.
    pub fn of(days: impl Iterator<Item = Day>, last: Day) -> Self {
        let (mut streaks, mut length, mut previous) = (Self::default(), 0, None);
        for day in days {
            let follows = previous.replace(day) == Some(day.previous());
            length = if follows { length + 1 } else { 1 };
            streaks.longest = streaks.longest.max(length);
            if day == last || day == last.previous() {
                streaks.current = length;
            }
        }
        streaks
    }
}

/// The length of a streak in words, such as `1 day` or `6 days`.
pub fn days(count: usize) -> String {
    format!("{count} {}", if count == 1 { "day" } else { "days" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_streak_lasts_until_a_whole_day_is_missed_and_the_longest_is_remembered() {
        let day = |number: i64| Day::at(number * 24 * 60 * 60);
        let on = |last| Streaks::of([1, 3, 4, 5, 9].into_iter().map(day), day(last));
        let streaks = [0, 2, 3, 5, 6, 7, 9].map(on);
        assert_eq!(streaks.map(|one| one.current), [0, 1, 1, 3, 3, 0, 1]);
        assert_eq!(streaks.map(|one| one.longest), [3; 7]);
    }
}
