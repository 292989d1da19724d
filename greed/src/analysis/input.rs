//! Converts the options and the game to the solver's types, and its results back.

use std::num::NonZeroU64;
use std::time::Duration;

use clap::Args;
use common::error::Result;
use greed_solver::{Limit, Puzzle, Review};

use crate::game::{Board, Cell, Game, Heading};

#[derive(Args)]
pub struct LimitOptions {
    /// Search for this long
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// Search N positions, for a repeatable result
    #[arg(long, value_name = "N", conflicts_with = "seconds")]
    pub effort: Option<NonZeroU64>,
}

impl LimitOptions {
    /// The limit that the user has chosen, if any.
    pub fn limit(&self) -> Option<Limit> {
        self.effort
            .map(effort_limit)
            .or(self.seconds.map(Limit::Time))
    }
}

pub fn effort_limit(positions: NonZeroU64) -> Limit {
    Limit::Effort(positions.get())
}

fn parse_seconds(value: &str) -> Result<Duration> {
    let seconds =
        replay::number(value, 0.001..=1e6).map_err(|valid| format!("it must be {valid}"))?;
    Ok(Duration::from_secs_f64(seconds))
}

pub fn parse_board(value: &str) -> Result<Board> {
    Ok(Board::parse(value).ok_or(format!("it must be {}", Board::SYNTAX))?)
}

/// A position in the form that the solver takes.
pub fn puzzle(game: &Game) -> Puzzle {
    let (width, height) = (game.board().width(), game.board().height());
    let digit = |index| game.digit(cell(game.board(), index)).unwrap_or(0);
    Puzzle {
        width,
        digits: (0..width * height).map(digit).collect(),
        player: game.player().row * width + game.player().column,
    }
}

/// The cell at `index` in the digits of a [`Puzzle`].
pub fn cell(board: Board, index: usize) -> Cell {
    Cell {
        row: index / board.width(),
        column: index % board.width(),
    }
}

/// The best score that `review` has found from each position of its game.
pub fn best_known(review: &Review) -> Vec<i64> {
    review.possible.iter().map(|&total| total as i64).collect()
}

/// The heading of one of the solver's directions.
pub fn heading(direction: u8) -> Heading {
    Heading::ALL[usize::from(direction)]
}

/// The keys of some of the solver's directions.
pub fn letters(line: &[u8]) -> String {
    line.iter()
        .map(|&direction| heading(direction).letter())
        .collect()
}
