//! What both commands read: their options, and a recorded game.

use std::time::Duration;

use getopts::Matches;
use greed_solver::{Limit, Puzzle};
use replay::{Failure, Replay};

use crate::game::{Cell, Game, Heading};

const DEFAULT_TIME: Duration = Duration::from_secs(5);
const MOST_SECONDS: f64 = 1e6;

/// Parses the option `name`, if it was given. The error of `parse` says what the value must be.
pub fn option<T>(
    matches: &Matches,
    name: &str,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<Option<T>, Failure> {
    replay::option_value(matches, name, parse).map_err(Failure::WrongCall)
}

/// The limit that `--seconds` or `--effort` sets.
pub fn limit(matches: &Matches) -> Result<Limit, Failure> {
    let seconds = option(matches, "seconds", |value: &str| {
        replay::number(value, 0.001..=MOST_SECONDS)
    })?;
    let effort = option(matches, "effort", |value: &str| {
        replay::number(value, 1..=u64::MAX)
    })?;
    match (seconds, effort) {
        (Some(_), Some(_)) => Err(Failure::WrongCall(
            "--seconds and --effort cannot be used together".to_owned(),
        )),
        (Some(seconds), None) => Ok(Limit::Time(Duration::from_secs_f64(seconds))),
        (None, Some(positions)) => Ok(Limit::Effort(positions)),
        (None, None) => Ok(Limit::Time(DEFAULT_TIME)),
    }
}

/// The moves of a recorded game.
pub fn headings(replay: &Replay<Game>) -> Vec<Heading> {
    let moves = replay.moves();
    let runs = moves.runs().iter();
    runs.flat_map(|&(letter, count)| std::iter::repeat_n(letter, count as usize))
        .filter_map(Heading::of_key)
        .collect()
}

/// A position in the form that the solver takes.
pub fn puzzle(game: &Game) -> Puzzle {
    let (width, height) = (game.board().width(), game.board().height());
    let digit = |index: usize| {
        let (row, column) = (index / width, index % width);
        game.digit(Cell { row, column }).unwrap_or(0)
    };
    Puzzle {
        width,
        digits: (0..width * height).map(digit).collect(),
        player: game.player().row * width + game.player().column,
    }
}

/// The heading of one of the solver's directions.
pub fn heading(direction: u8) -> Heading {
    Heading::ALL[usize::from(direction)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_solvers_directions_are_the_games() {
        assert_eq!(Heading::ALL.map(Heading::step), greed_solver::STEPS);
    }
}
