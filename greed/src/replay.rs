//! Connects greed to the `replay` crate: how a recording drives it, and how it is watched and resumed.

use std::time::Duration;

use common::recording::{Ending, Format, Origin};
use common::screen::{Cursor, Screen};
use common::signals::Signals;
use replay::{Extra, Position, Program, Replay, Rules, ScoreTable, Setup};
use scores::Store;
use scores::greed::GreedTable;

use crate::analysis;
use crate::game::{Board, Game, Heading, Move, Outcome};
use crate::round::{FORMAT, Round};
use crate::session::{self, Report};
use crate::ui::{Palette, Watch};

impl Setup for Board {
    const NAMES: &[(&str, bool)] = &[("board", false)];
    const CHECK_OPTION: Option<&str> = Some("board");

    fn set(&mut self, _name: &str, value: &str) -> Result<(), String> {
        *self = Self::parse(value).ok_or(Self::SYNTAX)?;
        Ok(())
    }

    fn category(&self) -> String {
        Self::category(*self)
    }

    fn percentage(&self, score: i64) -> Option<f32> {
        Some(self.in_table().percentage(score.try_into().ok()?))
    }
}

impl Rules for Game {
    type Setup = Board;

    const FORMAT: &Format = &FORMAT;
    const LETTERS: &str = Heading::LETTERS;
    const IS_IMPLIED: bool = true;
    const HAS_HINTS: bool = true;

    fn start(board: &Board, seed: u32) -> Self {
        Self::new(*board, seed)
    }

    fn play(&mut self, letter: char) -> Result<(), String> {
        match Heading::of_key(letter).map(|heading| self.try_move(heading)) {
            Some(Outcome::Moved | Outcome::LastRun) => Ok(()),
            _ => Err("is impossible: it would leave the board or cross an eaten cell".to_owned()),
        }
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(200)
    }

    fn score(&self) -> i64 {
        self.score().into()
    }

    fn ending(&self) -> Option<Ending> {
        self.is_over().then_some(Ending::Over)
    }

    fn last_event(&self) -> Option<String> {
        let Move {
            heading, length, ..
        } = self.last_move()?;
        Some(format!("{} {length}", heading.name()))
    }
}

impl Program for Game {
    const EXTRAS: &[Extra] = analysis::COMMANDS;
    const TABLE: Option<ScoreTable> = Some(ScoreTable::of::<GreedTable>());

    fn fits_table(board: &Board) -> bool {
        *board == Board::default()
    }

    fn watch_or_retry(replay: &Replay<Self>) -> Result<Option<Position<Self>>, String> {
        let (palette, mut signals) = (Palette::from_environment(), Signals::catch()?);
        let hints = palette.starts_highlighted;
        let screen = Screen::open(&mut signals, Cursor::Hidden)?;
        replay::play_back(
            replay,
            &mut Watch::new(screen, *replay.setup(), palette),
            hints,
        )
    }

    fn play_on(replay: Replay<Self>, notice: &str) -> Result<replay::Outcome, String> {
        let store = Store::open().map_err(|error| error.to_string())?;
        let Report { round, entered } = session::run(&store, Some(notice), |_| resumed(replay))?;
        let score = round.game.score().into();
        Ok(match entered {
            _ if !round.has_new_move => replay::Outcome::NoNewMove,
            Some(entered) => replay::Outcome::Offered { score, entered },
            None => replay::Outcome::Scored(score),
        })
    }
}

fn resumed(replay: Replay<Game>) -> Round {
    let (moves, is_practice) = (replay.moves(), replay.is_practice());
    let mut round = Round::new(replay.end, Origin::Resumed, false);
    (round.moves, round.is_practice) = (moves, is_practice);
    round
}

#[cfg(test)]
mod tests {
    use super::*;
    use common::keys::Key;
    use common::signals::Signal;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use replay::invariants;

    /// `!` stands for Ctrl-C.
    fn press(round: &mut Round, keys: &str) {
        for key in keys.chars() {
            match key {
                '!' => round.ask_to_quit(Some(Signal::Interrupt)),
                _ if round.press(Key::Char(key)).is_break() => return,
                _ => {}
            }
        }
    }

    fn read_back(round: &Round) -> Replay<Game> {
        Replay::read(&round.recording(Ending::HangUp).to_string()).unwrap()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_play_checks_and_steps_and_resumes_as_it_was_played(
            seed: u32,
            board in "[2-9]x[2-9]|79x22|30x12:3",
            before in "[1-9hjklubn?pq! ]{0,600}",
            after in "[1-9]{0,600}",
            detours: [u64; 4],
        ) {
            let mut unbroken = Round::new(Game::new(Board::parse(&board).unwrap(), seed), Origin::Fair, false);
            // Spaces close any prompt and the help.
            press(&mut unbroken, &(before + "   "));
            let replay = read_back(&unbroken);
            prop_assert_eq!((&replay.end, replay.false_claim()), (&unbroken.game, None));
            invariants::any_way_to_a_step(&replay, &detours, Game::clone);

            let mut resumed = resumed(replay);
            press(&mut resumed, &after);
            press(&mut unbroken, &after);
            prop_assert_eq!((&read_back(&resumed).end, resumed.moves), (&unbroken.game, unbroken.moves));
        }

        #[test]
        fn any_text_is_played_or_refused(text in "(seed [0-9]{1,3}\n)?((board [0-9]{1,2}x[0-9]|moves [ykuhlbjn]{0,9}|score [0-9]|ending over|(?s).{0,9})\n){0,4}") {
            invariants::any_bytes::<Game>(text.as_bytes());
        }
    }
}
