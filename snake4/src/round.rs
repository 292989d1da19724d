//! One game, together with the moves that a recording of it needs.

use common::direction::Direction;
use common::recording::{Ending, Format, Moves, Origin, Recording};

use crate::game::{Game, Level, Status};

pub const FORMAT: Format = Format {
    game: "snake4",
    counts_runs: true,
    most_moves: 10_000_000,
};
/// The letters of a recording, besides those of the turns.
pub const TICK: char = '.';
pub const END_OF_PAUSE: char = 'p';

pub struct Round {
    pub game: Game,
    pub origin: Origin,
    pub seed: u32,
    pub moves: Moves,
}

impl Round {
    pub fn new(seed: u32, level: Level, origin: Origin) -> Self {
        Self {
            game: Game::new(seed, level),
            origin,
            seed,
            moves: Moves::default(),
        }
    }

    pub fn queue_turn(&mut self, turn: Direction) {
        if self.game.has_room_for(turn) {
            self.moves.push(turn.letter());
            self.game.queue_turn(turn);
        }
    }

    pub fn end_pause(&mut self) {
        self.moves.push(END_OF_PAUSE);
        self.game.forget_turns();
    }

    pub fn tick(&mut self) -> Status {
        self.moves.push(TICK);
        self.game.tick()
    }

    /// `cut_short` is how it ended unless the rules ended it. `None` if the snake was never steered.
    pub fn recording(&self, cut_short: Ending) -> Option<Recording> {
        let was_steered = self
            .moves
            .runs()
            .iter()
            .any(|&(letter, _)| Direction::of_letter(letter).is_some());
        was_steered.then(|| Recording {
            format: &FORMAT,
            played: None,
            origin: self.origin,
            seed: self.seed,
            settings: vec![("level", self.game.level().number().to_string())],
            ending: ending(&self.game).unwrap_or(cut_short),
            score: self.game.score(),
            moves: self.moves.clone(),
        })
    }
}

pub fn ending(game: &Game) -> Option<Ending> {
    game.is_over().then(|| {
        if game.status() == Status::Idle {
            Ending::Idle
        } else {
            Ending::Over
        }
    })
}

/// Each level has a personal best of its own.
pub fn category(level: Level) -> String {
    format!("level {}", level.number())
}
