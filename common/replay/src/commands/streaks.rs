//! Runs of days on each of which the player has a daily.

use common::day::Day;

/// The lengths of two streaks, in days.
#[derive(Clone, Copy, Default)]
pub struct Streaks {
    /// The streak that ends on a given day or, since that day's game may still be played, on the day before.
    pub current: usize,
    pub longest: usize,
}

impl Streaks {
    /// The `days` are in order. The current streak is the one up to `last`.
    pub fn of(days: impl Iterator<Item = Day>, last: Day) -> Self {
        let (mut streaks, mut length, mut previous) = (Self::default(), 0, None);
        for day in days {
            let extends_streak = previous == Some(day.previous());
            length = if extends_streak { length + 1 } else { 1 };
            previous = Some(day);
            streaks.longest = streaks.longest.max(length);
            if day == last || day == last.previous() {
                streaks.current = length;
            }
        }
        streaks
    }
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
