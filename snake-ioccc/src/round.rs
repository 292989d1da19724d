//! A game with its moves, and what each key does to it.

use std::ops::ControlFlow;

use common::direction::Direction;
use common::keys::Key;
use common::recording::{self, Format, Moves, Origin, Recording};
use common::screen::Size;

use crate::game::{Ending, Game};
use crate::settings::Setting;

pub const FORMAT: Format = Format {
    game: "snake",
    counts_runs: true,
    most_moves: 100_000_000,
};

pub struct Round {
    pub game: Game,
    pub origin: Origin,
    pub seed: u32,
    pub moves: Moves,
    /// Whether a move has been made since the round was started or resumed.
    pub has_new_move: bool,
    /// Whether it is a retry.
    pub is_practice: bool,
    pub paused: bool,
}

impl Round {
    /// `seed` is the one that `game` was started with.
    pub fn new(game: Game, seed: u32, origin: Origin) -> Self {
        Self {
            game,
            origin,
            seed,
            moves: Moves::default(),
            has_new_move: false,
            is_practice: false,
            paused: false,
        }
    }

    /// The direction in which the snake is moving. `None` while it stands still.
    pub fn heading(&self) -> Option<Direction> {
        self.game.facing().filter(|_| !self.paused)
    }

    /// Handles a key, or `None` for a time-out, and makes the move that follows. Breaks on `q`.
    pub fn press(&mut self, key: Option<Key>) -> ControlFlow<()> {
        let mut turn = None;
        match key {
            Some(Key::Arrow(direction)) => (turn, self.paused) = (Some(direction), false),
            Some(Key::Char(' ')) => self.paused = !self.paused,
            Some(Key::Char('q' | 'Q')) => return ControlFlow::Break(()),
            // As in the original, any other key makes the snake move at once.
            _ => {}
        }
        if let Some(direction) = turn.or(self.heading())
            && self.game.ending().is_none()
        {
            self.game.step(direction);
            self.moves.push(direction.letter());
            self.has_new_move = true;
        }
        ControlFlow::Continue(())
    }

    /// `cut_short` is the ending to record if the game is not over. The score is the bugs eaten.
    pub fn recording(&self, cut_short: recording::Ending) -> Recording {
        let Size { rows, columns } = self.game.screen_size();
        let value = |setting: Setting| {
            (
                setting.name(),
                self.game.settings().get(setting).to_string(),
            )
        };
        let mut settings = vec![("screen", format!("{columns}x{rows}"))];
        settings.extend(Setting::ALL.map(value));
        Recording {
            format: &FORMAT,
            played: None,
            origin: self.origin,
            seed: self.seed,
            settings,
            ending: ending(&self.game).unwrap_or(cut_short),
            score: self.game.bugs_eaten().cast_signed(),
            moves: self.moves.clone(),
        }
    }
}

/// How the rules have ended the game, in a recording's terms.
pub fn ending(game: &Game) -> Option<recording::Ending> {
    Some(match game.ending()? {
        Ending::Won => recording::Ending::Won,
        Ending::HitWall => recording::Ending::Wall,
        Ending::BitItself => recording::Ending::Bite,
    })
}
