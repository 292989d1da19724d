//! How a recording describes snake4: its level, and its ticks, turns and pauses as letters.

use std::time::Duration;

use common::direction::Direction;
use common::error::Result;
use replay::{Ending, Notation, Replayable, Rules, Setup};

use crate::game::{Game, Level, Status};

pub const TICK: Duration = Duration::from_millis(30);
pub const WAIT_AFTER_DEATH: Duration = Duration::from_secs(1);
/// The letter for a tick. A turn is the letter of its direction.
pub const TICK_LETTER: char = '.';
/// The letter for the end of a pause, which empties the queue of turns.
pub const END_OF_PAUSE_LETTER: char = 'p';

impl Setup for Level {
    const NAMES: &[&str] = &["level"];

    fn daily() -> Self {
        Self::DAILY
    }

    fn values(&self) -> Vec<String> {
        vec![self.number().to_string()]
    }

    fn set(&mut self, _name: &str, value: &str) -> Result<()> {
        let level = value.parse().ok().and_then(Self::new);
        *self = level.ok_or("a number from 1 to 5")?;
        Ok(())
    }

    fn category(&self) -> String {
        format!("level {}", self.number())
    }

    fn in_words(&self) -> String {
        format!("at {}", self.category())
    }
}

impl Notation for Game {
    const NAME: &str = "snake4";
    const LETTERS: &str = ".neswp";
    const COUNTS_RUNS: bool = true;
    const MOST_MOVES: u64 = 10_000_000;
    const REQUIRED: &[&str] = &["recording", "seed", "level"];
}

impl Rules for Game {
    type Setup = Level;

    const CAN_BE_ABANDONED: bool = true;

    fn start(level: &Level, seed: u32) -> Self {
        Self::new(seed, *level)
    }

    fn play(&mut self, letter: char) -> Result<()> {
        self.prepare();
        if letter == TICK_LETTER {
            self.tick();
        } else if let Some(turn) = Direction::of_letter(letter) {
            self.queue_turn(turn);
        } else {
            self.forget_turns();
        }
        Ok(())
    }

    fn prepare(&mut self) {
        if self.status() == Status::Dead {
            self.next_life();
        }
    }

    fn is_steering(letter: char) -> bool {
        Direction::of_letter(letter).is_some()
    }

    fn is_step(letter: char) -> bool {
        letter == TICK_LETTER
    }

    fn score(&self) -> i64 {
        self.score()
    }

    fn ending(&self) -> Option<Ending> {
        match self.status() {
            Status::Idle => Some(Ending::Idle),
            _ => self.is_over().then_some(Ending::Over),
        }
    }

    fn abandoned_at(&self) -> Option<u64> {
        self.abandoned_at().map(|tick| tick as u64)
    }
}

impl Replayable for Game {
    type Marks = ();

    const IS_REAL_TIME: bool = true;

    fn pace(&self) -> Duration {
        if self.status() == Status::Dead {
            WAIT_AFTER_DEATH
        } else {
            TICK
        }
    }

    fn has_died(&self) -> bool {
        self.status() == Status::Dead
    }

    fn last_event(&self) -> Option<String> {
        let idled = (self.status() == Status::Idle).then_some("idled too long");
        self.cause_of_death().or(idled).map(str::to_owned)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::{App, Command};
    use crate::game::{Position, Sight};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use replay::{Replay, invariants};
    use std::time::Instant;

    /// A dot waits for what is due next, and `!` takes the focus away.
    fn press(app: &mut App, keys: &str) -> Option<Ending> {
        let now = Instant::now();
        keys.chars().find_map(|key| match key {
            '.' => (0..3).find_map(|_| app.advance(app.deadline()?)),
            '!' => app.obey(Command::Focus(false), now),
            _ => app.obey(Command::for_character(key)?, now),
        })
    }

    /// Plays, then hangs up unless the game is over. Returns the score that was shown too.
    fn record(app: &mut App, keys: &str) -> (Replay<Game>, i64) {
        press(app, keys).or_else(|| app.obey(Command::Leave(Ending::HangUp), Instant::now()));
        let round = app.round_mut().unwrap();
        (invariants::read_back(round), round.game().score())
    }

    fn picture(game: &Game) -> (i64, Vec<Sight>) {
        (
            game.score(),
            Position::all().map(|cell| game.sight(cell)).collect(),
        )
    }

    #[test]
    fn a_game_that_the_rules_have_ended_says_whether_it_was_abandoned() {
        for (keys, last_line) in [
            (format!("5{}", "k.".repeat(99)), "# the game was finished"),
            (
                format!("5k{}", ".".repeat(9000)),
                "# the game was abandoned",
            ),
            ("5k".to_owned(), "moves n"),
        ] {
            let mut app = App::new(Some(1), None);
            press(&mut app, &keys);
            let text = app.round_mut().unwrap().recording(Ending::Quit);
            assert_eq!(text.lines().last(), Some(last_line));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_play_checks_and_steps_and_resumes_as_it_was_played(
            seed: u32,
            before in r"[1-5]k([hjkl]{1,3}\.{1,3}|\.|pp|[p!]\.?hp){0,150}",
            after in r"([hjkl]\.{1,3}){0,100}",
            detours: [u64; 3],
        ) {
            let (replay, shown) = record(&mut App::new(Some(seed), None), &before);
            prop_assert_eq!(replay.end.score(), shown);
            invariants::any_way_to_a_step(&replay, &detours, picture);
            if replay.end.is_over() {
                return Ok(());
            }

            // A resumed game starts paused, so the unbroken one takes a pause at the same point.
            let mut unbroken = App::new(Some(seed), None);
            press(&mut unbroken, &before);
            if unbroken.game().unwrap().status() == Status::Dead {
                unbroken.advance(unbroken.deadline().unwrap());
            }
            press(&mut unbroken, "!");
            let resumed = App::resuming(invariants::resumed(&replay));
            let [got, wanted] = [resumed, unbroken].map(|mut app| record(&mut app, &format!("p{after}")).0);
            prop_assert_eq!(picture(&got.end), picture(&wanted.end));
            prop_assert!(got.moves().eq(wanted.moves()));
        }

        #[test]
        fn any_text_is_played_or_refused(
            text in "recording snake4 1\nseed [0-9]\nlevel [0-5]\n((moves ([0-9]{0,3}[.neswp]){0,19}|(?s).{0,3})\n){0,4}"
        ) {
            invariants::any_bytes::<Game>(text.as_bytes());
        }
    }
}
