//! What the keys do while watching.

use common::direction::Direction;
use common::terminal::event::{Event, Key};

/// Something that the watcher asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// Pause or go on. At the end, start again.
    TogglePause,
    /// Go one step forward.
    Step,
    /// Go one step back.
    StepBack,
    /// Go a tenth of the game forward.
    Skip,
    /// Go a tenth of the game back.
    SkipBack,
    /// Go to the start.
    Start,
    /// Go to the end.
    End,
    /// Go to just before the next death or mistake.
    Next,
    /// Go to just before the previous death or mistake.
    Previous,
    /// At a mistake, play the better line.
    BetterLine,
    /// Leave the better line.
    BackToGame,
    /// Play faster.
    Faster,
    /// Play slower.
    Slower,
    /// Show or hide the possible moves.
    ToggleHints,
    /// Play from the position shown or, in a better line, from its mistake.
    Retry,
    /// Show the list of keys.
    Help,
    /// Leave the program.
    Quit,
    /// Any other key, which only closes the list of keys.
    OtherKey,
}

impl Control {
    /// The control for an event from a terminal. `None` if it is neither a key nor a request to end.
    pub fn for_event(event: Event) -> Option<Self> {
        match event {
            Event::Key(key) => Some(Self::for_key(key)),
            Event::Signal(_) | Event::EndOfInput => Some(Self::Quit),
            _ => None,
        }
    }

    /// The control for a key. A keypad's digits act as the arrows, Home and so on that share their keys.
    pub fn for_key(key: Key) -> Self {
        let character = match key {
            Key::Arrow(Direction::East) => return Self::Step,
            Key::Arrow(Direction::West) => return Self::StepBack,
            Key::Arrow(Direction::North) => return Self::Faster,
            Key::Arrow(Direction::South) => return Self::Slower,
            Key::Escape => return Self::Quit,
            Key::Unknown => return Self::OtherKey,
            Key::Char(character) | Key::Keypad(character) | Key::Corner(character) => character,
        };
        match character {
            ' ' | 'p' | 'P' => Self::TogglePause,
            'l' | 'L' | '.' | '6' => Self::Step,
            'h' | 'H' | ',' | '4' => Self::StepBack,
            ']' | '3' => Self::Skip,
            '[' | '9' => Self::SkipBack,
            'g' | '7' => Self::Start,
            'G' | '1' => Self::End,
            'd' => Self::Next,
            'D' => Self::Previous,
            'b' | 'B' => Self::BetterLine,
            'x' | 'X' => Self::BackToGame,
            '+' | '=' | '8' => Self::Faster,
            '-' | '2' => Self::Slower,
            'm' | 'M' => Self::ToggleHints,
            'r' | 'R' => Self::Retry,
            '?' => Self::Help,
            'q' | 'Q' => Self::Quit,
            _ => Self::OtherKey,
        }
    }
}
