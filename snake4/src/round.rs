//! A game with its moves.

use common::direction::Direction;
use common::recording::{Ending, Format, Moves, Origin, Recording};

use crate::game::{Game, Level, Status};

pub const FORMAT: Format = Format {
    game: "snake4",
    counts_runs: true,
    most_moves: 10_000_000,
};
/// A recording's letter for a tick. A turn is the letter of its direction.
pub const TICK_LETTER: char = '.';
/// A recording's letter for the end of a pause, which empties the queue of turns.
pub const END_OF_PAUSE_LETTER: char = 'p';

#[derive(Clone)]
pub struct Round {
    pub game: Game,
    pub origin: Origin,
    pub seed: u32,
    pub moves: Moves,
    /// Whether there is anything to keep since the round was started or resumed.
    pub has_new_move: bool,
    /// Whether it is a retry, whose score enters no table.
    pub is_practice: bool,
    /// Ticks count as moves only after the first turn.
    was_steered: bool,
}

impl Round {
    pub fn new(seed: u32, level: Level, origin: Origin) -> Self {
        Self {
            game: Game::new(seed, level),
            origin,
            seed,
            moves: Moves::default(),
            has_new_move: false,
            is_practice: false,
            was_steered: false,
        }
    }

    /// Goes on with `game`, which `moves` have led to from `seed`.
    pub fn resumed(mut game: Game, seed: u32, moves: Moves, is_practice: bool) -> Self {
        if game.status() == Status::Dead {
            game.next_life();
        }
        let is_turn = |&(letter, _): &(char, u64)| Direction::of_letter(letter).is_some();
        Self {
            was_steered: moves.runs().iter().any(is_turn),
            game,
            origin: Origin::Resumed,
            seed,
            moves,
            has_new_move: false,
            is_practice,
        }
    }

    pub fn queue_turn(&mut self, turn: Direction) {
        if self.game.has_room_for(turn) {
            self.moves.push(turn.letter());
            self.game.queue_turn(turn);
            (self.was_steered, self.has_new_move) = (true, true);
        }
    }

    pub fn end_pause(&mut self) {
        self.moves.push(END_OF_PAUSE_LETTER);
        self.game.forget_turns();
    }

    pub fn tick(&mut self) -> Status {
        self.moves.push(TICK_LETTER);
        self.has_new_move |= self.was_steered;
        self.game.tick()
    }

    /// Whether the score is offered to a table. A new game's always is, as in the original.
    pub fn counts_for_table(&self) -> bool {
        !self.is_practice && (self.origin != Origin::Resumed || self.has_new_move)
    }

    /// `cut_short` is the ending to record if the game is not over.
    pub fn recording(&self, cut_short: Ending) -> Recording {
        Recording {
            format: &FORMAT,
            played: None,
            origin: self.origin,
            seed: self.seed,
            settings: vec![("level", self.game.level().number().to_string())],
            ending: ending(&self.game).unwrap_or(cut_short),
            score: self.game.score(),
            moves: self.moves.clone(),
        }
    }
}

/// How the rules have ended the game, if they have.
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
