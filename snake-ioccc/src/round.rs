//! One game with all that a recording of it needs, and what each key does to it.

use std::ops::ControlFlow;

use common::direction::Direction;
use common::keys::Key;
use common::recording::{self, Format, Moves, Origin, Recording};
use common::screen::Size;

use crate::game::{Ending, Game};
use crate::settings::Settings;

pub const FORMAT: Format = Format {
    game: "snake",
    counts_runs: true,
    most_moves: 100_000_000,
};

#[derive(Clone)]
pub struct Round {
    pub game: Game,
    pub settings: Settings,
    /// The screen's size at the start, which the field keeps.
    pub size: Size,
    seed: u32,
    pub ending: Option<Ending>,
    direction: Option<Direction>,
    pub paused: bool,
}

impl Round {
    pub fn new(settings: Settings, size: Size, seed: u32) -> Self {
        let (game, flow) = Game::start(settings, size, seed);
        Self {
            game,
            settings,
            size,
            seed,
            ending: flow.break_value(),
            direction: None,
            paused: false,
        }
    }

    /// Where the snake is going, unless it is standing still.
    pub fn heading(&self) -> Option<Direction> {
        self.direction.filter(|_| !self.paused)
    }

    /// Takes a key, or the lack of one in time, and notes the move that follows. Breaks on `q`.
    pub fn turn(&mut self, key: Option<Key>, moves: &mut Moves) -> ControlFlow<()> {
        match key {
            Some(Key::Arrow(direction)) => (self.direction, self.paused) = (Some(direction), false),
            Some(Key::Char(' ')) => self.paused = !self.paused,
            Some(Key::Char('q' | 'Q')) => return ControlFlow::Break(()),
            // As in the original, any other key hurries the snake along.
            _ => {}
        }
        if let Some(direction) = self.heading().filter(|_| self.ending.is_none()) {
            self.step(direction);
            moves.push(direction.letter());
        }
        ControlFlow::Continue(())
    }

    /// The game must not have ended.
    pub fn step(&mut self, direction: Direction) {
        self.direction = Some(direction);
        self.ending = self.game.step(direction).break_value();
    }

    pub fn recorded_ending(&self) -> Option<recording::Ending> {
        Some(match self.ending? {
            Ending::Won => recording::Ending::Won,
            Ending::HitWall => recording::Ending::Wall,
            Ending::BitItself => recording::Ending::Bite,
        })
    }

    /// `cut_short` is how it ended unless the rules ended it. The score is the bugs eaten.
    pub fn recording(
        &self,
        moves: Moves,
        origin: Origin,
        cut_short: recording::Ending,
    ) -> Recording {
        let screen = (
            "screen",
            format!("{}x{}", self.size.columns, self.size.rows),
        );
        let settings = self
            .settings
            .values()
            .map(|(name, value)| (name, value.to_string()));
        Recording {
            format: &FORMAT,
            played: None,
            origin,
            seed: self.seed,
            settings: [screen].into_iter().chain(settings).collect(),
            ending: self.recorded_ending().unwrap_or(cut_short),
            score: self.game.bugs_eaten().cast_signed(),
            moves,
        }
    }
}
