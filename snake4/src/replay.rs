//! Connects snake4 to the `replay` crate: how a recording drives it, and how it is watched and resumed.

use std::time::{Duration, Instant};

use common::direction::Direction;
use common::recording::{Ending, Format};
use common::{environment, output};
use replay::{
    Control, Outcome, Position, Program, Replay, Rules, ScoreTable, Setup, WatchScreen, WatchStatus,
};
use scores::Store;
use scores::snake4::Snake4Table;

use crate::app::{self, App};
use crate::game::{Game, Level, Status};
use crate::round::{self, FORMAT, Round, TICK_LETTER};
use crate::session;
use crate::standings::Standings;
use crate::ui::choice::FrontEndChoice;
use crate::ui::{Figures, FrontEnd, Scene};
use crate::x_options::XOptions;

impl Setup for Level {
    const NAMES: &[(&str, bool)] = &[("level", true)];

    fn set(&mut self, _name: &str, value: &str) -> Result<(), String> {
        *self = value
            .parse()
            .ok()
            .and_then(Self::new)
            .ok_or("a number from 1 to 5")?;
        Ok(())
    }

    fn category(&self) -> String {
        round::category(*self)
    }
}

impl Rules for Game {
    type Setup = Level;

    const FORMAT: &Format = &FORMAT;
    const LETTERS: &str = ".neswp";
    const IS_REAL_TIME: bool = true;

    fn start(level: &Level, seed: u32) -> Self {
        Self::new(seed, *level)
    }

    fn play(&mut self, letter: char) -> Result<(), String> {
        if self.status() == Status::Dead {
            self.next_life();
        }
        if letter == TICK_LETTER {
            self.tick();
        } else if let Some(turn) = Direction::of_letter(letter) {
            self.queue_turn(turn);
        } else {
            self.forget_turns();
        }
        Ok(())
    }

    fn is_step(letter: char) -> bool {
        letter == TICK_LETTER
    }

    fn pace(&self) -> Duration {
        if self.status() == Status::Dead {
            app::WAIT_AFTER_DEATH
        } else {
            app::TICK
        }
    }

    fn score(&self) -> i64 {
        self.score()
    }

    fn ending(&self) -> Option<Ending> {
        round::ending(self)
    }

    fn has_died(&self) -> bool {
        self.status() == Status::Dead
    }

    fn last_event(&self) -> Option<String> {
        let idled = (self.status() == Status::Idle).then_some("idled too long");
        self.cause_of_death().or(idled).map(str::to_owned)
    }
}

impl Program for Game {
    const TABLE: Option<ScoreTable> = Some(ScoreTable::of::<Snake4Table>());

    fn check_screen() -> Result<(), String> {
        FrontEndChoice::from_environment()?.check()
    }

    fn watch_or_retry(replay: &Replay<Self>) -> Result<Option<Position<Self>>, String> {
        let mut signals = None;
        let opened = FrontEndChoice::from_environment()?
            .for_watching()
            .open(&XOptions::default(), &mut signals)?;
        // `High` shows the game's final score.
        let standings = Standings {
            high: replay.end.score(),
            ..Standings::default()
        };
        let mut screen = Watch {
            front_end: opened.front_end,
            standings,
        };
        let position = replay::play_back(replay, &mut screen, false);
        drop(screen);
        opened.fallback_reason.iter().for_each(output::warn);
        position
    }

    fn play_on(replay: Replay<Self>, notice: &str) -> Result<Outcome, String> {
        let store = Store::open().map_err(|error| error.to_string())?;
        let app = App::new(environment::seed("SNAKE4_SEED")?).resuming(resumed(replay));
        let choice = FrontEndChoice::from_environment()?;
        let report = session::run(&store, &XOptions::default(), choice, app, Some(notice))?;
        Ok(match (report.resumed_score, report.resumed_entered) {
            _ if report.lost_a_score || report.lost_the_display => {
                Outcome::Reported { succeeded: false }
            }
            (None, _) => Outcome::NoNewMove,
            (Some(score), None) => Outcome::Scored(score),
            (Some(score), Some(entered)) => Outcome::Offered { score, entered },
        })
    }
}

fn resumed(replay: Replay<Game>) -> Round {
    let (seed, moves, is_practice) = (replay.seed(), replay.moves(), replay.is_practice());
    Round::resumed(replay.end, seed, moves, is_practice)
}

struct Watch<'a> {
    front_end: Box<dyn FrontEnd + 'a>,
    standings: Standings,
}

impl WatchScreen<Game> for Watch<'_> {
    fn draw(&mut self, game: &Game, status: &WatchStatus) -> Result<(), String> {
        self.front_end.show(Scene {
            game: Some(game),
            figures: Figures::of(game),
            paused: false,
            notice: None,
            standings: &self.standings,
            watch: Some(status),
        })
    }

    fn next_control(&mut self, deadline: Option<Instant>) -> Result<Option<Control>, String> {
        self.front_end.wait_for_control(deadline)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::Command;
    use crate::game::{Position, Sight};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use replay::invariants;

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
        let ending =
            press(app, keys).or_else(|| app.obey(Command::Leave(Ending::HangUp), Instant::now()));
        let text = app.round().unwrap().recording(ending.unwrap()).to_string();
        (
            Replay::read(&text).unwrap(),
            app.latest_game().unwrap().score(),
        )
    }

    fn picture(game: &Game) -> (i64, Vec<Sight>) {
        (
            game.score(),
            Position::all().map(|cell| game.sight(cell)).collect(),
        )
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
            let (replay, shown) = record(&mut App::new(Some(seed)), &before);
            prop_assert_eq!((replay.end.score(), replay.false_claim()), (shown, None));
            invariants::any_way_to_a_step(&replay, &detours, picture);
            if replay.end.is_over() {
                return Ok(());
            }

            // A resumed game starts paused, so the unbroken one takes a pause at the same point.
            let mut unbroken = App::new(Some(seed));
            press(&mut unbroken, &before);
            if unbroken.game().unwrap().status() == Status::Dead {
                unbroken.advance(unbroken.deadline().unwrap());
            }
            press(&mut unbroken, "!");
            let resumed = App::new(None).resuming(resumed(replay));
            let [got, wanted] = [resumed, unbroken].map(|mut app| record(&mut app, &format!("p{after}")).0);
            prop_assert_eq!((picture(&got.end), got.moves()), (picture(&wanted.end), wanted.moves()));
        }

        #[test]
        fn any_text_is_played_or_refused(
            text in "recording snake4 1\nseed [0-9]\nlevel [0-5]\n((moves ([0-9]{0,3}[.neswp]){0,19}|(?s).{0,3})\n){0,4}"
        ) {
            invariants::any_bytes::<Game>(text.as_bytes());
        }
    }
}
