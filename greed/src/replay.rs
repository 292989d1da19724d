//! How a recording drives greed, and shows on its screen.

use std::time::{Duration, Instant};

use common::input::Input;
use common::recording::{Ending, Format, Origin};
use common::screen::{Cursor, Screen, Size};
use common::signals::Signals;
use common::style::Style;
use replay::{Caption, Extra, Program, Replay, Rules, Setup, Viewer};
use scores::Store;

use crate::board::Board;
use crate::game::{Game, Outcome};
use crate::heading::Heading;
use crate::palette::Palette;
use crate::round::{FORMAT, Round};
use crate::ui::{self, Picture};
use crate::{analysis, session};

impl Setup for Board {
    const NAMES: &[(&str, bool)] = &[("board", false)];

    fn set(&mut self, _name: &str, value: &str) -> Result<(), String> {
        *self = Self::parse(value).ok_or(Self::SYNTAX)?;
        Ok(())
    }

    fn category(&self) -> String {
        Self::category(*self)
    }
}

impl Rules for Game {
    type Setup = Board;

    const FORMAT: &Format = &FORMAT;
    const LETTERS: &str = Heading::LETTERS;
    const IS_IMPLIED: bool = true;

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
}

impl Program for Game {
    const EXTRAS: &[Extra] = analysis::COMMANDS;

    fn watch(replay: &Replay<Self>) -> Result<(), String> {
        let mut signals = Signals::catch()?;
        let mut stage = Stage {
            screen: Screen::open(&mut signals, Cursor::Hidden)?,
            needed: ui::size_needed(*replay.setup()),
            palette: Palette::from_environment(),
        };
        replay::watch(replay, &mut stage)
    }

    fn resume(replay: Replay<Self>) -> Result<bool, String> {
        let store = Store::open().map_err(|error| error.to_string())?;
        session::run(&store, |_| resumed(replay)).map(|()| true)
    }
}

fn resumed(replay: Replay<Game>) -> Round {
    let moves = replay.moves();
    let mut round = Round::new(replay.end, Origin::Resumed, false);
    round.moves = moves;
    round
}

struct Stage<'a> {
    screen: Screen<'a>,
    needed: Size,
    palette: Palette,
}

impl Viewer<Game> for Stage<'_> {
    fn show(&mut self, game: &Game, caption: &Caption) -> Result<(), String> {
        let (screen, blank_row) = (&mut self.screen, game.board().height());
        let mut picture = Picture::new(&self.palette);
        picture.draw(screen, game, self.palette.starts_highlighted);
        if ui::status_row(screen, game.board()) > blank_row {
            screen.print(
                blank_row,
                0,
                &caption.line(screen.size().columns),
                Style::PLAIN.bold(),
            );
            picture.draw_status(screen, game, Some(""));
        } else {
            picture.draw_status(screen, game, Some(&caption.line(screen.size().columns / 2)));
        }
        Ok(())
    }

    fn wait(&mut self, deadline: Option<Instant>) -> Result<Input, String> {
        Ok(self.screen.next_input_in(self.needed, deadline))
    }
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
