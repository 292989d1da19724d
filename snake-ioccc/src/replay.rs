//! How a recording drives the snake, and shows on its screen.

use std::time::{Duration, Instant};

use common::direction::Direction;
use common::input::{self, Input};
use common::output;
use common::recording::{Ending, Format, Origin};
use common::screen::{Cursor, Screen, Size};
use common::signals::Signals;
use common::style::Style;
use replay::{Caption, Program, Replay, Rules, Setup, Viewer};

use crate::colours::Colours;
use crate::game;
use crate::round::{FORMAT, Round};
use crate::settings::Settings;
use crate::ui::{self, Sitting};

/// For a game that moved only on a key.
const UNHURRIED: Duration = Duration::from_millis(120);

pub struct Conditions {
    settings: Settings,
    size: Size,
}

impl Default for Conditions {
    fn default() -> Self {
        Self {
            settings: Settings::default(),
            size: game::SMALLEST,
        }
    }
}

impl Setup for Conditions {
    const NAMES: &[(&str, bool)] = &{
        let mut names = [("screen", true); Settings::NAMES.len() + 1];
        let mut index = 0;
        while index < Settings::NAMES.len() {
            names[index + 1] = (Settings::NAMES[index], false);
            index += 1;
        }
        names
    };

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        if name == "screen" {
            let side =
                |digits: &str| replay::number(digits.trim(), game::SMALLEST.rows..=1000).ok();
            let size = value.split_once('x').and_then(|(columns, rows)| {
                Some(Size {
                    rows: side(rows)?,
                    columns: side(columns)?,
                })
            });
            self.size = size.ok_or("COLUMNSxROWS, each from 10 to 1000")?;
        } else {
            let most = if name == "wait" {
                i32::MAX.into()
            } else {
                i64::MAX
            };
            self.settings
                .set(name, replay::number(value, -most - 1..=most)?);
        }
        Ok(())
    }

    fn category(&self) -> String {
        self.settings.category()
    }
}

impl Rules for Round {
    type Setup = Conditions;

    const FORMAT: &Format = &FORMAT;
    const LETTERS: &str = Direction::LETTERS;

    fn start(conditions: &Conditions, seed: u32) -> Self {
        Self::new(conditions.settings, conditions.size, seed)
    }

    fn play(&mut self, letter: char) -> Result<(), String> {
        self.step(Direction::of_letter(letter).ok_or("is no direction")?);
        // Nobody draws them one by one, and they must not pile up.
        self.game.canvas.take_changed();
        Ok(())
    }

    fn pace(&self) -> Duration {
        self.settings
            .wait
            .map_or(UNHURRIED, |wait| wait.min(Duration::from_secs(1)))
    }

    fn score(&self) -> i64 {
        self.game.bugs_eaten().cast_signed()
    }

    fn ending(&self) -> Option<Ending> {
        self.recorded_ending()
    }

    fn verdict(&self) -> String {
        self.game.status()
    }
}

impl Program for Round {
    fn watch(replay: &Replay<Self>) -> Result<(), String> {
        let (colours, mut signals) = (Colours::from_environment()?, Signals::catch()?);
        // What flashes is what is shown, and that has a pace even if the game had none.
        let shown = Settings {
            wait: Some(replay.end.pace()),
            ..replay.end.settings
        };
        if !may_show(&shown, &mut signals)? {
            return Ok(());
        }
        let screen = Screen::open(&mut signals, Cursor::Hidden)?;
        replay::watch(
            replay,
            &mut Stage {
                screen,
                needed: replay.end.size,
                colours,
            },
        )
    }

    fn resume(replay: Replay<Self>) -> Result<bool, String> {
        let (colours, mut signals) = (Colours::from_environment()?, Signals::catch()?);
        if !may_show(&replay.end.settings, &mut signals)? {
            return Ok(true);
        }
        let (moves, mut round) = (replay.moves(), replay.end);
        round.paused = true;
        let sitting = Sitting {
            screen: Screen::open(&mut signals, Cursor::Hidden)?,
            colours,
            round,
            moves,
        };
        Ok(!sitting.finish(Origin::Resumed, false)?.is_failure())
    }
}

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

struct Stage<'a> {
    screen: Screen<'a>,
    needed: Size,
    colours: Colours,
}

impl Viewer<Round> for Stage<'_> {
    fn show(&mut self, round: &Round, caption: &Caption) -> Result<(), String> {
        ui::draw_all(
            &mut self.screen,
            &round.game.canvas,
            round.size,
            self.colours,
        );
        // Under the field if there is room, and otherwise on its wall.
        let Size { rows, columns } = self.screen.size();
        let row = round.size.rows.min(rows.saturating_sub(1));
        self.screen
            .print(row, 0, &caption.line(columns), Style::STANDOUT);
        Ok(())
    }

    fn wait(&mut self, deadline: Option<Instant>) -> Result<Input, String> {
        Ok(self.screen.next_input_in(self.needed, deadline))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Cell, Mark};
    use common::keys::Key;
    use common::recording::Moves;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use replay::invariants;

    /// A letter of a direction stands for its arrow, and a dot for a time-out.
    fn press(round: &mut Round, moves: &mut Moves, keys: &str) {
        for key in keys.chars() {
            let key =
                (key != '.').then(|| Direction::of_letter(key).map_or(Key::Char(key), Key::Arrow));
            assert!(round.turn(key, moves).is_continue());
        }
    }

    fn picture(round: &Round) -> (String, Vec<Mark>) {
        let Size { rows, columns } = round.size;
        let cells = (0..rows * columns).map(|index| Cell {
            row: index / columns,
            column: index % columns,
        });
        (
            round.verdict(),
            cells.map(|cell| round.game.canvas.get(cell)).collect(),
        )
    }

    fn read_back(round: &Round, moves: &Moves) -> Replay<Round> {
        Replay::read(
            &round
                .recording(moves.clone(), Origin::Fair, Ending::Signal)
                .to_string(),
        )
        .unwrap()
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
            Settings::NAMES.into_iter().zip(values).for_each(|(name, value)| settings.set(name, value));
            let (mut unbroken, mut moves) = (Round::new(settings, Size { rows, columns }, seed), Moves::default());
            press(&mut unbroken, &mut moves, &before);
            let replay = read_back(&unbroken, &moves);
            prop_assert_eq!((picture(&replay.end), replay.end.settings, replay.false_claim()), (picture(&unbroken), settings, None));
            invariants::any_way_to_a_step(&replay, &detours, picture);

            let (mut all_moves, mut resumed) = (replay.moves(), replay.end);
            press(&mut resumed, &mut all_moves, &after);
            press(&mut unbroken, &mut moves, &after);
            prop_assert_eq!((picture(&read_back(&resumed, &all_moves).end), all_moves), (picture(&unbroken), moves));
        }

        #[test]
        fn any_text_is_played_or_refused(
            text in "recording snake 1\nseed 1\nscreen 1[0-9]x1[0-9]\n(((size|grow|shed|sheds|maxsize|evade) -?[0-9]{1,2}|moves ([0-9]{0,3}[nesw]){0,9}|(?s).{0,3})\n){0,4}"
        ) {
            invariants::any_bytes::<Round>(text.as_bytes());
        }
    }
}
