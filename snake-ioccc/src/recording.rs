//! How a recording describes the snake: its screen and settings, and its moves as letters.

use std::time::Duration;

use common::direction::Direction;
use common::error::Result;
use common::fail;
use common::size::Size;
use replay::{Ending, Notation, Replayable, Rules, Setup};

use crate::game::{self, Game};
use crate::modes;
use crate::settings::{self, Settings};
use crate::view::{Mark, View};

/// The pace at which a game with no time-out is watched.
const PACE_WITHOUT_WAIT: Duration = Duration::from_millis(120);
const SLOWEST_PACE: Duration = Duration::from_secs(1);
/// On a field that the snake nearly fills, each move of the bug takes up to a thousand tries. Without
/// this limit, a small hand-written recording could take an hour to check.
const MOST_BUG_RETRIES: u64 = 50_000_000;
const LARGEST_SIDE: usize = 1000;
/// Friends get the same game only on the same screen. This one leaves a row of 80x24 for a message.
pub const DAILY_SCREEN: Size = Size {
    rows: 23,
    columns: 80,
};

#[derive(Clone)]
pub struct SnakeSetup {
    pub settings: Settings,
    pub screen: Size,
}

impl SnakeSetup {
    fn screen_text(&self) -> String {
        format!("{}x{}", self.screen.columns, self.screen.rows)
    }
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
    const NAMES: &[&str] = &{
        let mut names = ["screen"; 1 + settings::NAMES.len()];
        names.split_at_mut(1).1.copy_from_slice(&settings::NAMES);
        names
    };

    fn daily() -> Self {
        Self {
            screen: DAILY_SCREEN,
            ..Self::default()
        }
    }

    fn values(&self) -> Vec<String> {
        let settings = self.settings.values().map(|value| value.to_string());
        [self.screen_text()].into_iter().chain(settings).collect()
    }

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let Some(index) = settings::NAMES.iter().position(|&known| known == name) else {
            self.screen = parse_size(value).ok_or("COLUMNSxROWS, each from 10 to 1000")?;
            return Ok(());
        };
        let mut values = self.settings.values();
        values[index] = match name {
            "wait" => replay::number(value, i32::MIN..=i32::MAX)?.into(),
            _ => replay::number(value, i64::MIN..=i64::MAX)?,
        };
        self.settings = Settings::from_values(values);
        Ok(())
    }

    fn category(&self) -> String {
        self.settings.category()
    }

    fn in_words(&self) -> String {
        match modes::name_of(&self.settings) {
            Some(name) => format!("in {name} mode"),
            None if self.settings == Settings::default() => "with the default settings".to_owned(),
            None => format!("with {}", self.category()),
        }
    }

    fn setting_outside_category(&self) -> Option<(&'static str, String)> {
        Some(("screen", self.screen_text()))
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

impl Notation for View {
    const NAME: &str = "snake";
    const LETTERS: &str = Direction::LETTERS;
    const COUNTS_RUNS: bool = true;
    const MOST_MOVES: u64 = 100_000_000;
    const REQUIRED: &[&str] = &["recording", "seed", "screen"];
}

impl Rules for View {
    type Setup = SnakeSetup;

    fn start(setup: &SnakeSetup, seed: u32) -> Self {
        Self::new(Game::new(setup.settings, setup.screen, seed), true)
    }

    fn play(&mut self, letter: char) -> Result<()> {
        self.step(Direction::of_letter(letter).ok_or("is no direction")?);
        Ok(())
    }

    fn score(&self) -> i64 {
        self.game.bugs_eaten().cast_signed()
    }

    fn ending(&self) -> Option<Ending> {
        self.game.ending()
    }
}

impl Replayable for View {
    type Marks = ();

    const IS_REAL_TIME: bool = true;

    fn start_headless(setup: &SnakeSetup, seed: u32) -> Self {
        Self::new(Game::new(setup.settings, setup.screen, seed), false)
    }

    fn position_size(SnakeSetup { settings, screen }: &SnakeSetup) -> usize {
        // Each cell of the screen has a one-byte count and a mark.
        let segments = game::winning_size(*settings, *screen) as usize;
        screen.rows * screen.columns * (1 + size_of::<Mark>()) + segments * game::SEGMENT_SIZE
    }

    fn check_cost(&self) -> Result<()> {
        if self.game.bug_retries() > MOST_BUG_RETRIES {
            return fail!("is over the limit of {MOST_BUG_RETRIES} retries in placing the bug");
        }
        Ok(())
    }

    fn pace(&self) -> Duration {
        let wait = self.game.settings().wait;
        wait.map_or(PACE_WITHOUT_WAIT, |wait| wait.min(SLOWEST_PACE))
    }

    fn has_died(&self) -> bool {
        self.game.is_dead()
    }

    fn last_event(&self) -> Option<String> {
        let event = match self.game.ending()? {
            Ending::Wall => "hit the wall",
            Ending::Bite => "bit itself",
            other => return Some(other.to_string()),
        };
        Some(event.to_owned())
    }

    fn verdict(&self) -> String {
        self.game.status()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Cell;
    use crate::play::Play;
    use crate::view::Mark;
    use common::terminal::event::Key;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use replay::{Round, invariants};

    /// A direction's letter stands for its arrow, and a dot for a time-out.
    fn press(play: &mut Play, keys: &str) {
        for key in keys.chars() {
            let key =
                (key != '.').then(|| Direction::of_letter(key).map_or(Key::Char(key), Key::Arrow));
            assert!(play.press(key).is_continue());
        }
    }

    fn picture(view: &View) -> (String, Vec<Mark>) {
        let Size { rows, columns } = view.game.screen_size();
        let cells = (0..rows * columns).map(|index| Cell {
            row: index / columns,
            column: index % columns,
        });
        (
            view.game.status(),
            cells.map(|cell| view.mark(cell)).collect(),
        )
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
            let setup = SnakeSetup { settings: Settings::from_values(values), screen: Size { rows, columns } };
            let mut unbroken = Play::new(Round::new(setup, Some(seed), None), false);
            press(&mut unbroken, &before);
            let replay = invariants::read_back(&unbroken.round);
            prop_assert_eq!(replay.end.game.settings(), unbroken.game().settings());
            invariants::any_way_to_a_step(&replay, &detours, picture);

            let mut resumed = Play::new(invariants::resumed(&replay), true);
            prop_assert_eq!(picture(resumed.round.game()), picture(unbroken.round.game()));
            press(&mut resumed, &after);
            press(&mut unbroken, &after);
            let [got, wanted] = [&resumed, &unbroken].map(|play| invariants::read_back(&play.round));
            prop_assert_eq!(picture(invariants::resumed(&got).game()), picture(unbroken.round.game()));
            prop_assert!(got.moves().eq(wanted.moves()));
        }

        #[test]
        fn any_text_is_played_or_refused(
            text in "recording snake 1\nseed 1\nscreen 1[0-9]x1[0-9]\n(((size|grow|shed|sheds|maxsize|evade) -?[0-9]{1,2}|moves ([0-9]{0,3}[nesw]){0,9}|(?s).{0,3})\n){0,4}"
        ) {
            invariants::any_bytes::<View>(text.as_bytes());
        }
    }
}
