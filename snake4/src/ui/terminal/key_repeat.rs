//! A terminal reports no releases, so a held key can only be known by its repeats.

use std::time::{Duration, Instant};

use common::direction::Direction;

use crate::game::Game;

/// A key that is silent for this long has been let go, even over a slow link.
const RELEASED_AFTER: Duration = Duration::from_millis(500);
/// Nobody taps a key faster than this.
const FASTEST_TAP: Duration = Duration::from_millis(80);

/// One turn arriving again and again, with no release in between.
#[derive(Clone, Copy)]
struct Run {
    turn: Direction,
    latest: Instant,
    /// It began while the snake was moving, or has been too fast for tapping.
    is_held: bool,
}

#[derive(Default)]
pub struct RepeatFilter {
    run: Option<Run>,
    /// The turn just queued or taken.
    obeyed: Option<Direction>,
}

impl RepeatFilter {
    /// Notes a turn, and says whether it is a new press.
    pub fn is_new_press(&mut self, turn: Direction, now: Instant, game: &Game) -> bool {
        let earlier = self
            .run
            .filter(|run| run.turn == turn && now - run.latest < RELEASED_AFTER);
        let repeats = earlier.is_some_and(|run| run.is_held || now - run.latest < FASTEST_TAP);
        self.run = Some(Run {
            turn,
            latest: now,
            is_held: repeats || game.is_moving(),
        });
        let is_new_press = match game.is_moving() {
            true => self.obeyed != Some(turn),
            // So the key that killed one snake does not start the next.
            false => !repeats,
        };
        if is_new_press && game.has_room_for(turn) {
            self.obeyed = Some(turn);
        }
        is_new_press
    }

    /// For a pause, whose end empties the queue.
    pub fn forget_turn(&mut self) {
        self.obeyed = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Level, Status};
    use Direction::North;

    /// Presses Up once, and then at these ticks, of which the wait after a death takes 33.
    fn lives_left(presses: impl Fn(u32) -> bool) -> u8 {
        let (mut game, mut key) = (
            Game::new(1, Level::new(5).unwrap()),
            RepeatFilter::default(),
        );
        let (start, mut dead_until) = (Instant::now(), None);
        for tick in 0..400 {
            let now = start + tick * Duration::from_millis(30);
            if (tick == 0 || presses(tick)) && key.is_new_press(North, now, &game) {
                game.queue_turn(North);
            }
            if dead_until.take_if(|until| *until == tick).is_some() && !game.next_life() {
                break;
            }
            if dead_until.is_none() && game.tick() == Status::Dead {
                dead_until = Some(tick + 33);
            }
        }
        game.lives()
    }

    #[test]
    fn a_held_key_costs_one_life_however_it_repeats() {
        assert_eq!(lives_left(|_| true), 2);
        assert_eq!(lives_left(|tick| tick % 10 == 0), 2);
        // The first repeat comes only after the death.
        assert_eq!(lives_left(|tick| tick > 30), 2);
    }

    #[test]
    fn a_new_press_or_impatient_tapping_starts_the_next_snake() {
        assert_eq!(lives_left(|tick| tick < 70 || tick == 100), 1);
        assert_eq!(
            lives_left(|tick| (35..60).contains(&tick) && tick % 5 == 3),
            1
        );
    }
}
