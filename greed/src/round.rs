//! A game with its moves, and what each key does to it: moving, the help and the quit prompt.

use std::ops::ControlFlow;

use common::keys::Key;
use common::recording::{Ending, Format, Moves, Origin, Recording};
use common::signals::Signal;

use crate::game::{Game, Heading, Outcome};

pub const FORMAT: Format = Format {
    game: "greed",
    counts_runs: false,
    most_moves: 1_000_000,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Message {
    BadMove,
    ReallyQuit,
    HitAnyKey,
}

/// Where the cursor rests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CursorPlace {
    Player,
    Message,
    Help,
}

#[derive(Clone, Copy, Debug)]
struct QuitPrompt {
    opened_by: Option<Signal>,
    /// If the signal that opened the prompt comes again, the original asks again after the answer.
    ask_again: bool,
}

pub struct Round {
    pub game: Game,
    pub origin: Origin,
    pub moves: Moves,
    /// Whether a move has been made since the round was started or resumed.
    pub has_new_move: bool,
    /// Whether it is a retry, whose score enters no table.
    pub is_practice: bool,
    pub in_help: bool,
    pub cursor: CursorPlace,
    pub highlight: bool,
    /// The message on the status line. It stays until the next legal move.
    pub message: Option<Message>,
    prompt: Option<QuitPrompt>,
}

impl Round {
    pub fn new(game: Game, origin: Origin, highlight: bool) -> Self {
        Self {
            game,
            origin,
            moves: Moves::default(),
            has_new_move: false,
            is_practice: false,
            in_help: false,
            cursor: CursorPlace::Player,
            highlight,
            message: None,
            prompt: None,
        }
    }

    /// Opens the quit prompt, for a key or for a signal.
    pub fn ask_to_quit(&mut self, signal: Option<Signal>) {
        self.message = Some(Message::ReallyQuit);
        self.cursor = CursorPlace::Message;
        match &mut self.prompt {
            Some(prompt) => prompt.ask_again |= prompt.opened_by == signal,
            None => {
                self.prompt = Some(QuitPrompt {
                    opened_by: signal,
                    ask_again: false,
                })
            }
        }
    }

    /// Breaks when the key ends the program.
    pub fn press(&mut self, key: Key) -> ControlFlow<()> {
        self.cursor = CursorPlace::Player;
        match (self.prompt.take(), key) {
            (Some(_), Key::Char('y' | 'Y')) => return ControlFlow::Break(()),
            (Some(prompt), _) if prompt.ask_again => self.ask_to_quit(prompt.opened_by),
            (Some(_), _) => {}
            (None, _) if self.game.is_over() => return ControlFlow::Break(()),
            (None, _) if self.in_help => self.in_help = false,
            (None, Key::Char('p' | 'P')) => self.highlight = !self.highlight,
            (None, Key::Char('q' | 'Q')) => self.ask_to_quit(None),
            (None, Key::Char('?')) => (self.in_help, self.cursor) = (true, CursorPlace::Help),
            (None, Key::Arrow(direction)) => self.try_move(direction.into()),
            (None, Key::Char(key) | Key::Keypad(key)) => {
                if let Some(heading) = Heading::of_key(key) {
                    self.try_move(heading);
                }
            }
            (None, Key::Escape | Key::Unknown) => {}
        }
        ControlFlow::Continue(())
    }

    pub fn try_move(&mut self, heading: Heading) {
        let outcome = self.game.try_move(heading);
        self.message = match outcome {
            Outcome::Refused => Some(Message::BadMove),
            Outcome::Moved => None,
            Outcome::LastRun => Some(Message::HitAnyKey),
        };
        if outcome == Outcome::LastRun {
            self.cursor = CursorPlace::Message;
        }
        if outcome != Outcome::Refused {
            self.moves.push(heading.letter());
            self.has_new_move = true;
        }
    }

    /// `cut_short` is the ending to record if the game is not over.
    pub fn recording(&self, cut_short: Ending) -> Recording {
        Recording {
            format: &FORMAT,
            played: None,
            origin: self.origin,
            seed: self.game.seed(),
            settings: vec![("board", self.game.board().to_string())],
            ending: if self.game.is_over() {
                Ending::Over
            } else {
                cut_short
            },
            score: self.game.score().into(),
            moves: self.moves.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use common::direction::Direction;

    #[test]
    fn the_key_that_closes_help_or_the_prompt_makes_no_move() {
        for opener in ['?', 'q'] {
            let mut round = Round::new(Game::new(Default::default(), 1), Origin::Fair, false);
            for (key, score) in [
                (Key::Char(opener), 0),
                (Key::Arrow(Direction::East), 0),
                (Key::Char('l'), 5),
            ] {
                assert!(round.press(key).is_continue());
                assert_eq!(round.game.score(), score);
            }
        }
    }

    #[test]
    fn a_second_interrupt_asks_again_after_the_answer() {
        let mut round = Round::new(Game::new(Default::default(), 1), Origin::Fair, false);
        round.ask_to_quit(Some(Signal::Interrupt));
        round.ask_to_quit(Some(Signal::Interrupt));
        assert!(round.press(Key::Char('n')).is_continue() && round.prompt.is_some());
        assert!(round.press(Key::Char('n')).is_continue() && round.prompt.is_none());
    }
}
