//! What each key does to a round: moving, the help and the quit prompt.

use std::ops::ControlFlow;

use common::process::signals::Signal;
use common::terminal::event::Key;
use replay::Round;

use crate::game::{Game, Heading};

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

/// A round, and what the screen shows besides its board.
pub struct Play {
    pub round: Round<Game>,
    pub in_help: bool,
    pub cursor: CursorPlace,
    pub highlight: bool,
    /// The message on the status line. It stays until the next legal move.
    pub message: Option<&'static str>,
    prompt: Option<QuitPrompt>,
}

impl Play {
    pub fn new(round: Round<Game>, highlight: bool) -> Self {
        Self {
            round,
            in_help: false,
            cursor: CursorPlace::Player,
            highlight,
            message: None,
            prompt: None,
        }
    }

    /// Opens the quit prompt, for a key or for a signal.
    pub fn ask_to_quit(&mut self, signal: Option<Signal>) {
        self.message = Some("Really quit? ");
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
            (None, _) if self.round.game().is_over() => return ControlFlow::Break(()),
            (None, _) if self.in_help => self.in_help = false,
            (None, Key::Char('p' | 'P')) => self.highlight = !self.highlight,
            (None, Key::Char('q' | 'Q')) => self.ask_to_quit(None),
            (None, Key::Char('?')) => (self.in_help, self.cursor) = (true, CursorPlace::Help),
            (None, _) => {
                if let Some(heading) = heading_of(key) {
                    self.try_move(heading);
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn try_move(&mut self, heading: Heading) {
        self.message = match self.round.play(heading.letter()) {
            Err(_) => Some("Bad move."),
            Ok(()) if self.round.game().is_over() => {
                self.cursor = CursorPlace::Message;
                Some("Hit any key..")
            }
            Ok(()) => None,
        };
    }
}

/// The move that `key` stands for, if any.
pub fn heading_of(key: Key) -> Option<Heading> {
    match key {
        Key::Arrow(direction) => Some(direction.into()),
        Key::Char(key) | Key::Keypad(key) | Key::Corner(key) => Heading::of_key(key),
        Key::Escape | Key::Unknown => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use common::direction::Direction;

    #[test]
    fn the_key_that_closes_help_or_the_prompt_makes_no_move() {
        for opener in ['?', 'q'] {
            let mut play = Play::new(Round::new(Default::default(), Some(1), None), false);
            for (key, score) in [
                (Key::Char(opener), 0),
                (Key::Arrow(Direction::East), 0),
                (Key::Char('l'), 5),
            ] {
                assert!(play.press(key).is_continue());
                assert_eq!(play.round.game().score(), score);
            }
        }
    }

    #[test]
    fn a_second_interrupt_asks_again_after_the_answer() {
        let mut play = Play::new(Round::new(Default::default(), Some(1), None), false);
        play.ask_to_quit(Some(Signal::Interrupt));
        play.ask_to_quit(Some(Signal::Interrupt));
        assert!(play.press(Key::Char('n')).is_continue() && play.prompt.is_some());
        assert!(play.press(Key::Char('n')).is_continue() && play.prompt.is_none());
    }
}
