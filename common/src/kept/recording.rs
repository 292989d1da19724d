//! A game as a few lines of text. `docs/recordings.md` gives the format; the `replay` crate reads it.

use std::fmt;

use crate::input::Event;
use crate::signals::Signal;
use crate::utc;

pub const VERSION: u32 = 1;
/// In bytes.
pub const LARGEST: usize = 8 << 20;
const LINE_WIDTH: usize = 64;

/// Where a game came from. Only a fair one can be a personal best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    Fair,
    Seeded,
    Resumed,
    Solved,
}

impl Origin {
    pub const ALL: [Self; 4] = [Self::Fair, Self::Seeded, Self::Resumed, Self::Solved];

    pub fn with_seed(chosen: Option<u32>) -> Self {
        chosen.map_or(Self::Fair, |_| Self::Seeded)
    }

    pub fn word(self) -> &'static str {
        ["fair", "seeded", "resumed", "solved"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// No move or no life was left.
    Over,
    Idle,
    Won,
    Wall,
    Bite,
    Quit,
    /// The terminal, the display or the input went away.
    HangUp,
    Signal,
}

impl Ending {
    pub const ALL: [Self; 8] = [
        Self::Over,
        Self::Idle,
        Self::Won,
        Self::Wall,
        Self::Bite,
        Self::Quit,
        Self::HangUp,
        Self::Signal,
    ];

    /// Of a game that `event` cut short.
    pub fn by(event: Event) -> Self {
        match event {
            Event::Signal(Signal::HangUp) | Event::EndOfInput => Self::HangUp,
            Event::Signal(_) => Self::Signal,
            _ => Self::Quit,
        }
    }

    pub fn word(self) -> &'static str {
        [
            "over", "idle", "won", "wall", "bite", "quit", "hang-up", "signal",
        ][self as usize]
    }
}

/// What is fixed about one game's recordings.
#[derive(Debug)]
pub struct Format {
    pub game: &'static str,
    /// Whether a run of one letter is written with a count, as `12n`.
    pub counts_runs: bool,
    /// How many letters a recording may stand for.
    pub most_moves: u64,
}

/// A letter for each move, kept as runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moves(Vec<(char, u64)>);

impl Moves {
    pub fn push(&mut self, letter: char) {
        self.extend([(letter, 1)]);
    }

    /// Each letter, and how many times in a row it stands.
    pub fn runs(&self) -> &[(char, u64)] {
        &self.0
    }
}

impl Extend<(char, u64)> for Moves {
    fn extend<I: IntoIterator<Item = (char, u64)>>(&mut self, runs: I) {
        for (letter, count) in runs {
            match self.0.last_mut() {
                Some((last, total)) if *last == letter => *total += count,
                _ => self.0.push((letter, count)),
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Recording {
    pub format: &'static Format,
    /// When it ended, in seconds since 1970.
    pub played: Option<i64>,
    pub origin: Origin,
    pub seed: u32,
    /// The name and the value of whatever else decides the game.
    pub settings: Vec<(&'static str, String)>,
    pub ending: Ending,
    pub score: i64,
    pub moves: Moves,
}

impl fmt::Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "recording {} {VERSION}", self.format.game)?;
        if let Some(played) = self.played {
            writeln!(f, "played {}", utc::text(played))?;
        }
        writeln!(f, "origin {}\nseed {}", self.origin.word(), self.seed)?;
        for (name, value) in &self.settings {
            writeln!(f, "{name} {value}")?;
        }
        writeln!(f, "ending {}\nscore {}", self.ending.word(), self.score)?;
        let mut line = String::new();
        for &(letter, count) in self.moves.runs() {
            match (self.format.counts_runs, count) {
                (true, 1) => line.extend([letter, ' ']),
                (true, _) => line += &format!("{count}{letter} "),
                (false, _) => line.extend(std::iter::repeat_n(letter, count as usize)),
            }
            if line.len() >= LINE_WIDTH {
                writeln!(f, "moves {}", std::mem::take(&mut line).trim_end())?;
            }
        }
        match line.trim_end() {
            "" => Ok(()),
            rest => writeln!(f, "moves {rest}"),
        }
    }
}
