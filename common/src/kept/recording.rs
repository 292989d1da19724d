//! A game as a few lines of text. `docs/recordings.md` gives the format; the `replay` crate reads it.

use std::fmt;

use super::utc;
use crate::input::Event;
use crate::signals::Signal;

/// The version of the format that is written.
pub const VERSION: u32 = 1;
/// The largest size of a recording, in bytes.
pub const LARGEST: usize = 8 << 20;
/// The line that marks a retry. It is a comment, so that every reader of version 1 accepts it.
pub const PRACTICE_COMMENT: &str = "# practice";
const LINE_WIDTH: usize = 64;

/// Where a game came from. Only a fair one can be a personal best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// Played from a random seed.
    Fair,
    /// Played from a seed that the player chose.
    Seeded,
    /// Continued or retried from a recording.
    Resumed,
    /// Played by the solver.
    Solved,
}

impl Origin {
    /// Every origin.
    pub const ALL: [Self; 4] = [Self::Fair, Self::Seeded, Self::Resumed, Self::Solved];

    /// The origin of a new game, given the seed that the player chose, if any.
    pub fn with_seed(chosen: Option<u32>) -> Self {
        chosen.map_or(Self::Fair, |_| Self::Seeded)
    }

    /// The word for it in a recording.
    pub fn word(self) -> &'static str {
        match self {
            Self::Fair => "fair",
            Self::Seeded => "seeded",
            Self::Resumed => "resumed",
            Self::Solved => "solved",
        }
    }
}

/// How a game ended. After the last three it is unfinished, and can be resumed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// No move or no life was left.
    Over,
    /// The snake lay still for too long.
    Idle,
    /// The snake reached the winning size.
    Won,
    /// The snake hit a wall.
    Wall,
    /// The snake bit itself.
    Bite,
    /// The player quit.
    Quit,
    /// The terminal, the display or the input went away.
    HangUp,
    /// Another signal ended the program.
    Signal,
}

impl Ending {
    /// Every ending.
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

    /// The ending of a game that `event` cut short.
    pub fn by(event: Event) -> Self {
        match event {
            Event::Signal(Signal::HangUp) | Event::EndOfInput => Self::HangUp,
            Event::Signal(_) => Self::Signal,
            _ => Self::Quit,
        }
    }

    /// The word for it in a recording.
    pub fn word(self) -> &'static str {
        match self {
            Self::Over => "over",
            Self::Idle => "idle",
            Self::Won => "won",
            Self::Wall => "wall",
            Self::Bite => "bite",
            Self::Quit => "quit",
            Self::HangUp => "hang-up",
            Self::Signal => "signal",
        }
    }
}

/// What all recordings of one game have in common.
#[derive(Debug)]
pub struct Format {
    /// The game's name, which also names its history folder.
    pub game: &'static str,
    /// Whether a run of one letter is written with a count, as `12n`.
    pub counts_runs: bool,
    /// The most moves that a recording may have.
    pub most_moves: u64,
}

/// A game's moves, one letter each, run-length encoded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moves(Vec<(char, u64)>);

impl Moves {
    /// Adds a move at the end.
    pub fn push(&mut self, letter: char) {
        self.extend([(letter, 1)]);
    }

    /// Each letter, with the number of times that it is repeated.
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

/// A game that has ended. Its `Display` form is the text of the file.
#[derive(Clone, Debug)]
pub struct Recording {
    /// Which game it is.
    pub format: &'static Format,
    /// When it ended, in seconds since 1970.
    pub played: Option<i64>,
    /// Where it came from.
    pub origin: Origin,
    /// The seed of its random numbers.
    pub seed: u32,
    /// The name and the value of each setting that affects the rules.
    pub settings: Vec<(&'static str, String)>,
    /// How it ended.
    pub ending: Ending,
    /// Its final score.
    pub score: i64,
    /// All of its moves.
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
