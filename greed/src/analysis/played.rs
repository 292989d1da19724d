//! A game under review, and the cells that show its mistakes, both in the report and in `watch`.

use common::error::Result;
use greed_solver::{Limit, Mistake, Progress, Review};
use replay::Replay;

use super::input;
use crate::game::{Cell, Game, Heading};
use crate::mark::{Mark, Marks};

/// A game's start, and its moves.
pub struct Played {
    pub start: Game,
    pub moves: Vec<Heading>,
}

impl Played {
    pub fn of(replay: &Replay<Game>) -> Self {
        let header = replay.recording.header();
        Self {
            start: Game::new(header.setup, header.seed),
            moves: replay.moves().filter_map(Heading::of_key).collect(),
        }
    }

    /// Without a `limit`, the review does the default amount of work for its board.
    pub fn review(&self, limit: Option<Limit>, progress: &Progress) -> Result<Review> {
        let puzzle = input::puzzle(&self.start);
        let directions: Vec<u8> = self.moves.iter().map(|&heading| heading as u8).collect();
        let limit = limit.unwrap_or_else(|| greed_solver::default_review_limit(&puzzle));
        greed_solver::review(&puzzle, &directions, limit, progress)
    }

    /// The position just before `mistake`.
    pub fn before(&self, mistake: &Mistake) -> Game {
        let mut game = self.start.clone();
        for &heading in &self.moves[..mistake.moves.start] {
            game.try_move(heading);
        }
        game
    }

    /// Marks the moves that were played, the cells that they cut off and a better first move.
    /// `game` is the position [before](Played::before) the mistake.
    pub fn marks(&self, game: &Game, mistake: &Mistake) -> Marks {
        let cut_off = |&index: &usize| (input::cell(game.board(), index), Mark::CutOff);
        let mut marks: Marks = mistake.cut_off.iter().map(cut_off).collect();
        let played = eaten_by(game, &self.moves[mistake.moves.clone()]);
        marks.extend(played.into_iter().map(|cell| (cell, Mark::Played)));
        let better = eaten_by(game, &[input::heading(mistake.line[0])]);
        marks.extend(better.into_iter().map(|cell| (cell, Mark::Better)));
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
