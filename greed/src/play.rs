//! What each key and signal does: moves, help, the quit prompt and the end of the game.

use std::ops::ControlFlow;

use common::keys::Key;
use common::signals::Signal;

use crate::game::{Game, Outcome, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Message {
    BadMove,
    ReallyQuit,
    HitAnyKey,
}

/// What the next key is for, unless the quit prompt takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Moving,
    Help,
    Over,
}

/// Where the cursor rests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attention {
    Player,
    Message,
    Help,
}

#[derive(Clone, Copy, Debug)]
struct QuitPrompt {
    opened_by: Option<Signal>,
    /// The original holds back a repeat of the signal that opened the prompt, and then asks again.
    ask_again: bool,
}

pub struct Play {
    pub game: Game,
    pub mode: Mode,
    pub attention: Attention,
    pub highlight: bool,
    /// Stays until the next legal move.
    pub message: Option<Message>,
    prompt: Option<QuitPrompt>,
}

impl Play {
    pub fn new(game: Game, highlight: bool) -> Self {
        Self {
            game,
            mode: Mode::Moving,
            attention: Attention::Player,
            highlight,
            message: None,
            prompt: None,
        }
    }

    /// Opens the quit prompt, for a key or for a signal.
    pub fn ask_to_quit(&mut self, signal: Option<Signal>) {
        self.message = Some(Message::ReallyQuit);
        self.attention = Attention::Message;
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
        self.attention = Attention::Player;
        match (self.prompt.take(), self.mode) {
            (Some(_), _) if matches!(key, Key::Char('y' | 'Y')) => return ControlFlow::Break(()),
            (
                Some(QuitPrompt {
                    opened_by,
                    ask_again: true,
                }),
                _,
            ) => self.ask_to_quit(opened_by),
            (Some(_), _) => {}
            (None, Mode::Over) => return ControlFlow::Break(()),
            (None, Mode::Help) => self.mode = Mode::Moving,
            (None, Mode::Moving) => match key {
                Key::Char('p' | 'P') => self.highlight = !self.highlight,
                Key::Char('q' | 'Q') => self.ask_to_quit(None),
                Key::Char('?') => (self.mode, self.attention) = (Mode::Help, Attention::Help),
                _ => step_of(key)
                    .into_iter()
                    .for_each(|step| self.try_move(step)),
            },
        }
        ControlFlow::Continue(())
    }

    fn try_move(&mut self, step: Step) {
        self.message = match self.game.try_move(step) {
            Outcome::Moved => None,
            Outcome::Refused => Some(Message::BadMove),
            Outcome::LastRun => {
                (self.mode, self.attention) = (Mode::Over, Attention::Message);
                Some(Message::HitAnyKey)
            }
        };
    }
}

fn step_of(key: Key) -> Option<Step> {
    match key {
        Key::Arrow(direction) => Some(direction.step()),
        Key::Char(character) | Key::Keypad(character) => match character.to_ascii_lowercase() {
            'y' | '7' => Some((-1, -1)),
            'k' | '8' => Some((0, -1)),
            'u' | '9' => Some((1, -1)),
            'h' | '4' => Some((-1, 0)),
            'l' | '6' => Some((1, 0)),
            'b' | '1' => Some((-1, 1)),
            'j' | '2' => Some((0, 1)),
            'n' | '3' => Some((1, 1)),
            _ => None,
        },
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use common::direction::Direction;

    #[test]
    fn the_key_that_closes_help_or_the_prompt_makes_no_move() {
        for opener in ['?', 'q'] {
            let mut play = Play::new(Game::new(1), false);
            for (key, score) in [
                (Key::Char(opener), 0),
                (Key::Arrow(Direction::East), 0),
                (Key::Char('l'), 5),
            ] {
                assert!(play.press(key).is_continue());
                assert_eq!(play.game.score(), score);
            }
        }
    }

    #[test]
    fn a_second_interrupt_asks_again_after_the_answer() {
        let mut play = Play::new(Game::new(1), false);
        play.ask_to_quit(Some(Signal::Interrupt));
        play.ask_to_quit(Some(Signal::Interrupt));
        assert!(play.press(Key::Char('n')).is_continue() && play.prompt.is_some());
        assert!(play.press(Key::Char('n')).is_continue() && play.prompt.is_none());
    }
}
