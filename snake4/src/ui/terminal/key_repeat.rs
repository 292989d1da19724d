//! Tells new presses of a direction key from the auto-repeat of a key that is being held.
//!
//! A terminal does not report releases, so the only clue is timing. Keys repeat 10 to 50 times a
//! second, which is faster than people tap. A network can stretch any one gap until it looks like a
//! tap, but the delayed repeats then arrive in a burst. So a key counts as held if it has recently
//! arrived quickly, however long the latest gap was.

use std::time::{Duration, Instant};

use common::direction::Direction;

use crate::game::Game;

/// Presses this close together are repeats. It is a little over the gap at 10 repeats a second.
const REPEAT_GAP: Duration = Duration::from_millis(120);
/// A key that has been silent for this long has been released, even over a slow link.
const RELEASE_GAP: Duration = Duration::from_millis(500);
/// How long earlier presses count as evidence. It exceeds the delay before a key starts to repeat.
const MEMORY: Duration = Duration::from_secs(1);
/// How many repeats it can take, over a jittery link, before their rate shows.
const REPEATS_TO_JUDGE: usize = 3;

/// Consecutive presses of one key.
#[derive(Clone, Copy)]
struct Series {
    turn: Direction,
    latest: Instant,
    /// The time between the latest press and the one before it.
    latest_gap: Duration,
    /// When the key last arrived three times in a row at the rate of auto-repeat.
    last_burst: Option<Instant>,
    /// How many more presses to treat as repeats because it is too early to tell.
    undecided: usize,
}

impl Series {
    /// A key that was pressed to steer a moving snake may still be down when the snake dies, so its
    /// next few presses are not trusted.
    fn new(turn: Direction, now: Instant, snake_is_moving: bool) -> Self {
        Self {
            turn,
            latest: now,
            latest_gap: MEMORY,
            last_burst: None,
            undecided: if snake_is_moving { REPEATS_TO_JUDGE } else { 0 },
        }
    }

    /// Adds a press, and returns whether it looks like a repeat.
    fn add(&mut self, now: Instant) -> bool {
        let gap = now - self.latest;
        if gap + self.latest_gap <= 2 * REPEAT_GAP {
            self.last_burst = Some(now);
        }
        let seems_held = gap <= REPEAT_GAP
            || self.undecided > 0
            || self.last_burst.is_some_and(|time| now - time < MEMORY);
        (self.latest, self.latest_gap) = (now, gap);
        self.undecided = self.undecided.saturating_sub(1);
        seems_held && gap < RELEASE_GAP
    }
}

/// Drops the turns that come from a held key.
#[derive(Default)]
pub struct RepeatFilter {
    series: Option<Series>,
    /// The last turn that the game accepted.
    last_queued: Option<Direction>,
}

impl RepeatFilter {
    /// Records a press of `turn`, and returns whether the game should get it.
    pub fn is_new_press(&mut self, turn: Direction, now: Instant, game: &Game) -> bool {
        let is_repeat = match &mut self.series {
            Some(series) if series.turn == turn && now - series.latest < MEMORY => series.add(now),
            series => {
                *series = Some(Series::new(turn, now, game.is_moving()));
                false
            }
        };
        let is_new = if game.is_moving() {
            // The same turn twice does nothing but delay the next one, so timing does not matter.
            self.last_queued != Some(turn)
        } else {
            // The key that killed one snake must not start the next.
            !is_repeat
        };
        if is_new && game.has_room_for(turn) {
            self.last_queued = Some(turn);
        }
        is_new
    }

    /// Call this during a pause. Ending a pause empties the queue, so the last turn may be lost.
    pub fn forget_turn(&mut self) {
        self.last_queued = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Level, Status};
    use Direction::North;
    use common::random::{Generator, GlibcRandom};

    /// When the second snake appears, in milliseconds, if the first is sent north at time 0.
    const SECOND_LIFE: u64 = 1680;

    /// Sends the first snake north into the fence, with Up arriving at each of `presses`
    /// (in milliseconds). Returns the time of the press that starts the second snake.
    fn second_start(presses: impl IntoIterator<Item = u64>) -> Option<u64> {
        let mut game = Game::new(1, Level::new(5).unwrap());
        let (mut filter, start) = (RepeatFilter::default(), Instant::now());
        let mut ticks = (30..).step_by(30).peekable();
        game.queue_turn(North);
        for time in presses {
            while let Some(tick) = ticks.next_if(|&tick| tick <= time) {
                if game.tick() == Status::Dead && tick >= SECOND_LIFE {
                    game.next_life();
                }
            }
            let now = start + Duration::from_millis(time);
            if filter.is_new_press(North, now, &game) && game.lives() == 2 {
                return Some(time);
            }
        }
        None
    }

    fn every(gap: usize, from: u64) -> impl Iterator<Item = u64> {
        (from..8000).step_by(gap)
    }

    /// Delays each press by up to `jitter` milliseconds, keeping their order.
    fn over_a_link(presses: impl Iterator<Item = u64>, jitter: usize, seed: u32) -> Vec<u64> {
        let (mut random, mut arrival) = (GlibcRandom::new(seed), 0);
        let delay = |sent| {
            arrival = arrival.max(sent + random.below(jitter + 1) as u64);
            arrival
        };
        presses.map(delay).collect()
    }

    #[test]
    fn a_held_key_does_not_start_the_next_snake_over_a_jittery_link() {
        for gap in [20, 33, 40, 67, 100] {
            // The key goes down well before the death, or just before it.
            for (pressed, first_repeat) in [(0, 250), (0, 660), (300, 800), (650, 900)] {
                for (seed, jitter) in (1..).zip([0, 50, 100, 200, 300].repeat(10)) {
                    let repeats = over_a_link(every(gap, first_repeat), jitter, seed);
                    let presses = [vec![pressed], repeats].concat();
                    assert_eq!(second_start(presses.clone()), None, "{presses:?}");
                }
            }
        }
    }

    #[test]
    fn a_held_key_does_not_start_the_next_snake_when_the_link_stalls() {
        for gap in [20, 100] {
            for stall in (700..2500).step_by(50) {
                let held_up = |sent| {
                    if (stall..stall + 380).contains(&sent) {
                        stall + 380
                    } else {
                        sent
                    }
                };
                assert_eq!(
                    second_start(every(gap, 0).map(held_up)),
                    None,
                    "{gap} {stall}"
                );
            }
        }
    }

    #[test]
    fn a_key_that_only_begins_to_repeat_after_the_death_is_held() {
        assert_eq!(
            second_start([650, 1310, 1700, 1700, 1700, 1710, 1810]),
            None
        );
    }

    #[test]
    fn the_first_tap_after_the_wait_starts_the_next_snake() {
        for gap in [150, 200, 250, 333, 450, 700] {
            for first in (0..SECOND_LIFE).step_by(70) {
                let due = every(gap, first).find(|&time| time >= SECOND_LIFE);
                let started = second_start(every(gap, first));
                // Slower taps that begin just before the death can be undecided for one more tap.
                let allowed = [due, due.map(|due| due + gap as u64).filter(|_| gap > 333)];
                assert!(
                    started.is_some() && allowed.contains(&started),
                    "{gap} {first}"
                );
            }
        }
    }

    #[test]
    fn three_taps_a_second_start_the_next_snake_over_a_jittery_link() {
        for seed in 1..100 {
            let taps = over_a_link(every(333, 0), 200, seed);
            let due = taps.iter().copied().find(|&time| time >= SECOND_LIFE);
            assert_eq!(second_start(taps), due);
        }
    }

    #[test]
    fn after_a_held_key_is_released_a_press_or_steady_tapping_starts_the_next_snake() {
        let held = || (0..=2000).step_by(40);
        assert_eq!(second_start(held().chain([2500])), Some(2500));
        assert_eq!(second_start(held().chain(every(333, 2333))), Some(3332));
    }
}
