//! A game under review, and the cells that show its losses, both in the report and in `watch`.

use common::error::Result;
use greed_solver::{Limit, Loss, Progress, Review};
use replay::{Mark, Replay};

use super::input;
use crate::game::{Cell, Game, Heading};

/// A game's start, and its moves.
pub struct Played {
    pub start: Game,
    pub moves: Vec<Heading>,
}

impl Played {
    pub fn of(replay: &Replay<Game>) -> Self {
        let recording = &replay.recording;
        Self {
            start: Game::new(recording.setup, recording.seed),
            moves: recording.moves().filter_map(Heading::of_key).collect(),
        }
    }

    /// Without a `limit`, the review does the default amount of work for its board.
    pub fn review(&self, limit: Option<Limit>, progress: &Progress) -> Result<Review> {
        let puzzle = input::puzzle(&self.start);
        let directions: Vec<u8> = self.moves.iter().map(|&heading| heading as u8).collect();
        let limit = limit.unwrap_or_else(|| greed_solver::default_review_limit(&puzzle));
        greed_solver::review(&puzzle, &directions, limit, progress)
    }

    /// The position just before `loss`.
    pub fn before(&self, loss: &Loss) -> Game {
        let mut game = self.start.clone();
        for &heading in &self.moves[..loss.moves.start] {
            game.try_move(heading);
        }
        game
    }

    /// Marks the moves that were played, and either the better move or the cells that were cut off.
    /// `game` is the position [before](Played::before) the loss.
    pub fn marks(&self, game: &Game, loss: &Loss) -> Vec<(Cell, Mark)> {
        let played = eaten_by(game, &self.moves[loss.moves.clone()]);
        let mut marks: Vec<_> = played
            .into_iter()
            .map(|cell| (cell, Mark::Played))
            .collect();
        if loss.is_stretch() {
            let cut_off = |&index: &usize| (input::cell(game.board(), index), Mark::CutOff);
            marks.extend(loss.cut_off.iter().map(cut_off));
        } else {
            let better = eaten_by(game, &[input::heading(loss.line[0])]);
            marks.extend(better.into_iter().map(|cell| (cell, Mark::Better)));
        }
        marks
    }
}

fn eaten_by(start: &Game, moves: &[Heading]) -> Vec<Cell> {
    let (mut game, mut cells) = (start.clone(), Vec::new());
    for &heading in moves {
        let from = game.player();
        game.try_move(heading);
        cells.extend(game.player().line_to(from));
    }
    cells
}
