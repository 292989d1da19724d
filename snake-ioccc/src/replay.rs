//! Connects the snake to the `replay` crate: how a recording drives it, and how it is watched and resumed.

use std::time::Duration;

use common::direction::Direction;
use common::recording::{self, Format, Origin};
use common::screen::{Cursor, Screen, Size};
use common::signals::Signals;
use common::{input, output};
use replay::{Outcome, Position, Program, Replay, Rules, Setup};

use crate::colours::Colours;
use crate::companions::modes;
use crate::game::{self, Ending, Game};
use crate::round::{self, FORMAT, Round};
use crate::session;
use crate::settings::{Setting, Settings};
use crate::ui::Ui;

/// The pace at which a game with no time-out is watched.
const PACE_WITHOUT_WAIT: Duration = Duration::from_millis(120);
const SLOWEST_PACE: Duration = Duration::from_secs(1);
/// On a field that the snake nearly fills, each move of the bug takes up to a thousand tries. Without
/// this limit, a small hand-written recording could take an hour to check.
const MOST_BUG_RETRIES: u64 = 50_000_000;
const LARGEST_SIDE: usize = 1000;

pub struct SnakeSetup {
    settings: Settings,
    screen: Size,
}

impl Default for SnakeSetup {
    fn default() -> Self {
        Self {
            settings: Settings::default(),
            screen: game::SMALLEST,
        }
    }
}

impl Setup for SnakeSetup {
    /// The screen's size, which is required, and then each of the settings.
    const NAMES: &[(&str, bool)] = &{
        let mut names = [("screen", true); Setting::ALL.len() + 1];
        let mut index = 0;
        while index < Setting::ALL.len() {
            names[index + 1] = (Setting::ALL[index].name(), false);
            index += 1;
        }
        names
    };

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let Some(setting) = Setting::ALL
            .into_iter()
            .find(|setting| setting.name() == name)
        else {
            self.screen = parse_size(value).ok_or("COLUMNSxROWS, each from 10 to 1000")?;
            return Ok(());
        };
        let range = match setting {
            Setting::Wait => i32::MIN.into()..=i32::MAX.into(),
            _ => i64::MIN..=i64::MAX,
        };
        self.settings.set(setting, replay::number(value, range)?);
        Ok(())
    }

    fn category(&self) -> String {
        self.settings.category()
    }

    fn label(&self) -> String {
        modes::name_of(&self.settings)
            .map_or_else(|| self.category(), |name| format!("{name} mode"))
    }
}

fn parse_size(text: &str) -> Option<Size> {
    let side =
        |digits: &str| replay::number(digits.trim(), game::SMALLEST.rows..=LARGEST_SIDE).ok();
    let (columns, rows) = text.split_once('x')?;
    Some(Size {
        rows: side(rows)?,
        columns: side(columns)?,
    })
}

impl Rules for Game {
    type Setup = SnakeSetup;

    const FORMAT: &Format = &FORMAT;
    const LETTERS: &str = Direction::LETTERS;
    const IS_REAL_TIME: bool = true;

    fn start(setup: &SnakeSetup, seed: u32) -> Self {
        Self::new(setup.settings, setup.screen, seed)
    }

    fn start_headless(setup: &SnakeSetup, seed: u32) -> Self {
        Self::start(setup, seed).headless()
    }

    fn play(&mut self, letter: char) -> Result<(), String> {
        self.step(Direction::of_letter(letter).ok_or("is no direction")?);
        self.forget_changes();
        if self.bug_retries() > MOST_BUG_RETRIES {
            return Err(format!(
                "is over the limit of {MOST_BUG_RETRIES} retries in placing the bug"
            ));
        }
        Ok(())
    }

    fn pace(&self) -> Duration {
        let wait = self.settings().wait;
        wait.map_or(PACE_WITHOUT_WAIT, |wait| wait.min(SLOWEST_PACE))
    }

    fn score(&self) -> i64 {
        self.bugs_eaten().cast_signed()
    }

    fn ending(&self) -> Option<recording::Ending> {
        round::ending(self)
    }

    fn has_died(&self) -> bool {
        self.is_dead()
    }

    fn last_event(&self) -> Option<String> {
        let event = match self.ending()? {
            Ending::Won => "won",
            Ending::HitWall => "hit the wall",
            Ending::BitItself => "bit itself",
        };
        Some(event.to_owned())
    }

    fn verdict(&self) -> String {
        self.status()
    }
}

impl Program for Game {
    fn watch_or_retry(replay: &Replay<Self>) -> Result<Option<Position<Self>>, String> {
        let (colours, mut signals) = (Colours::from_environment()?, Signals::catch()?);
        // A game with no time-out is watched at a steady pace, so it may flash here and not in play.
        let as_watched = Settings {
            wait: Some(replay.end.pace()),
            ..replay.end.settings()
        };
        if !may_show(&as_watched, &mut signals)? {
            return Ok(None);
        }
        let screen = Screen::open(&mut signals, Cursor::Hidden)?;
        replay::play_back(replay, &mut Ui::new(screen, colours, None), false)
    }

    fn play_on(replay: Replay<Self>, notice: &str) -> Result<Outcome, String> {
        let (colours, mut signals) = (Colours::from_environment()?, Signals::catch()?);
        if !may_show(&replay.end.settings(), &mut signals)? {
            return Ok(Outcome::NoNewMove);
        }
        let (screen, mut round) = (Screen::open(&mut signals, Cursor::Hidden)?, resumed(replay));
        let outcome = session::run(Ui::new(screen, colours, Some(notice)), &mut round, false)?;
        Ok(if outcome.is_failure() {
            Outcome::Reported { succeeded: false }
        } else if round.has_new_move {
            Outcome::Scored(round.game.score())
        } else {
            Outcome::NoNewMove
        })
    }
}

fn resumed(replay: Replay<Game>) -> Round {
    let (seed, moves, is_practice) = (replay.seed(), replay.moves(), replay.is_practice());
    Round {
        moves,
        is_practice,
        paused: true,
        ..Round::new(replay.end, seed, Origin::Resumed)
    }
}

/// Asks before showing a game that flashes.
fn may_show(settings: &Settings, signals: &mut Signals) -> Result<bool, String> {
    if !settings.flashes() {
        return Ok(true);
    }
    output::print(
        "WARNING: this game flashes rapidly, and may trigger seizures in people with\n\
         photosensitive epilepsy. Go on? [y/N] ",
    )?;
    match input::read_line(signals) {
        Ok(answer) => Ok(answer.starts_with(['y', 'Y'])),
        Err(_) => output::print("\n").map(|()| false),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Cell, Mark};
    use common::keys::Key;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use replay::invariants;

    /// A direction's letter stands for its arrow, and a dot for a time-out.
    fn press(round: &mut Round, keys: &str) {
        for key in keys.chars() {
            let key =
                (key != '.').then(|| Direction::of_letter(key).map_or(Key::Char(key), Key::Arrow));
            assert!(round.press(key).is_continue());
        }
    }

    fn picture(game: &Game) -> (String, Vec<Mark>) {
        let Size { rows, columns } = game.screen_size();
        let cells = (0..rows * columns).map(|index| Cell {
            row: index / columns,
            column: index % columns,
        });
        (game.status(), cells.map(|cell| game.mark(cell)).collect())
    }

    fn read_back(round: &Round) -> Replay<Game> {
        let text = round.recording(recording::Ending::Signal).to_string();
        invariants::resumed(Replay::read(&text).unwrap())
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_play_checks_and_steps_and_resumes_as_it_was_played(
            seed: u32,
            values in [-2..300i64, 0..9, 0..9, 0..12, -9..9, -3..9, 0..9, 0..30, -3..4],
            (rows, columns) in (10..14usize, 10..30usize),
            before in "[nesw x....]{0,400}",
            after in "[nesw][nesw x....]{0,400}",
            detours: [u64; 4],
        ) {
            let mut settings = Settings::default();
            Setting::ALL.into_iter().zip(values).for_each(|(setting, value)| settings.set(setting, value));
            let mut unbroken = Round::new(Game::new(settings, Size { rows, columns }, seed), seed, Origin::Fair);
            press(&mut unbroken, &before);
            let replay = read_back(&unbroken);
            prop_assert_eq!((picture(&replay.end), replay.end.settings(), replay.false_claim()), (picture(&unbroken.game), settings, None));
            invariants::any_way_to_a_step(&replay, &detours, picture);

            let mut resumed = resumed(replay);
            press(&mut resumed, &after);
            press(&mut unbroken, &after);
            prop_assert_eq!((picture(&read_back(&resumed).end), resumed.moves), (picture(&unbroken.game), unbroken.moves));
        }

        #[test]
        fn any_text_is_played_or_refused(
            text in "recording snake 1\nseed 1\nscreen 1[0-9]x1[0-9]\n(((size|grow|shed|sheds|maxsize|evade) -?[0-9]{1,2}|moves ([0-9]{0,3}[nesw]){0,9}|(?s).{0,3})\n){0,4}"
        ) {
            invariants::any_bytes::<Game>(text.as_bytes());
        }
    }
}
