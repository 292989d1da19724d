//! How a recording describes greed: its board, and its moves as letters.

use std::time::Duration;

use common::error::Result;
use common::fail;
use replay::{Ending, Notation, Replayable, Rules, Setup};

use crate::game::{Board, Game, Heading};
use crate::mark::Marks;

impl Setup for Board {
    const NAMES: &[&str] = &["board"];
    const PERCENTAGE_HEADING: &str = "eaten";

    fn values(&self) -> Vec<String> {
        vec![self.to_string()]
    }

    fn set(&mut self, _name: &str, value: &str) -> Result<()> {
        *self = Self::parse(value).ok_or(Self::SYNTAX)?;
        Ok(())
    }

    fn category(&self) -> String {
        format!("board {self}")
    }

    fn in_words(&self) -> String {
        let (width, height) = (self.width(), self.height());
        match self.largest_digit() {
            _ if *self == Self::default() => "on the standard board".to_owned(),
            9 => format!("on a board of {width}x{height}"),
            digit => format!("on a board of {width}x{height} with digits up to {digit}"),
        }
    }

    /// Most games are on the standard board, so only other boards are named.
    fn label(&self) -> String {
        if *self == Self::default() {
            String::new()
        } else {
            self.to_string()
        }
    }

    fn percentage(&self, score: i64) -> Option<f32> {
        Some(self.in_table().percentage(score.try_into().ok()?))
    }
}

impl Notation for Game {
    const NAME: &str = "greed";
    const LETTERS: &str = Heading::LETTERS;
    const COUNTS_RUNS: bool = false;
    const MOST_MOVES: u64 = 1_000_000;
    const REQUIRED: &[&str] = &["seed"];
}

impl Rules for Game {
    type Setup = Board;

    fn start(board: &Board, seed: u32) -> Self {
        Self::new(*board, seed)
    }

    fn play(&mut self, letter: char) -> Result<()> {
        match Heading::of_key(letter).map(|heading| self.try_move(heading)) {
            Some(true) => Ok(()),
            _ => fail!("is impossible: it would leave the board or cross an eaten cell"),
        }
    }

    fn score(&self) -> i64 {
        self.score().into()
    }

    fn ending(&self) -> Option<Ending> {
        self.is_over().then_some(Ending::Over)
    }
}

impl Replayable for Game {
    type Marks = Marks;

    const HAS_HINTS: bool = true;

    fn position_size(board: &Board) -> usize {
        board.width() * board.height()
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(200)
    }

    fn last_event(&self) -> Option<String> {
        let last = self.last_move()?;
        Some(format!("{} {}", last.heading, last.length))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use common::process::signals::Signal;
    use common::terminal::event::Key;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use replay::{Round, invariants};

    use crate::play::Play;

    /// `!` stands for Ctrl-C.
    fn press(play: &mut Play, keys: &str) {
        for key in keys.chars() {
            match key {
                '!' => play.ask_to_quit(Some(Signal::Interrupt)),
                _ if play.press(Key::Char(key)).is_break() => return,
                _ => {}
            }
        }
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
            let mut unbroken = Play::new(Round::new(Board::parse(&board).unwrap(), Some(seed), None), false);
            // Spaces close any prompt and the help.
            press(&mut unbroken, &(before + "   "));
            let replay = invariants::read_back(&unbroken.round);
            prop_assert_eq!(&replay.end, unbroken.round.game());
            invariants::any_way_to_a_step(&replay, &detours, Game::clone);

            let mut resumed = Play::new(invariants::resumed(&replay), false);
            press(&mut resumed, &after);
            press(&mut unbroken, &after);
            let [got, wanted] = [&resumed, &unbroken].map(|play| invariants::read_back(&play.round));
            prop_assert_eq!(&got.end, unbroken.round.game());
            prop_assert!(got.moves().eq(wanted.moves()));
        }

        #[test]
        fn any_text_is_played_or_refused(text in "(seed [0-9]{1,3}\n)?((board [0-9]{1,2}x[0-9]|moves [ykuhlbjn]{0,9}|score [0-9]|ending over|(?s).{0,9})\n){0,4}") {
            invariants::any_bytes::<Game>(text.as_bytes());
        }
    }
}
