//! `greed-replay solve`. The search is another crate's; here its line is played by the game's own rules.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use common::output;
use common::recording::{Ending, Origin};
use common::signals::{Signals, Wake};
use getopts::Matches;
use greed_solver::{Limit, Progress, Puzzle, Solution};
use replay::{Extra, Failure};

use crate::board::Board;
use crate::game::{Cell, Game};
use crate::heading::Heading;
use crate::round::Round;

pub const COMMAND: Extra = Extra {
    name: "solve",
    options: &["seed", "board", "seconds", "effort", "from-move"],
    usage: include_str!("solve-usage.txt"),
    run,
};
const USUAL_TIME: Duration = Duration::from_secs(5);
const LONGEST_TIME: f64 = 1e6;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

fn run(matches: &Matches, game: Option<OsString>) -> Result<(), Failure> {
    let limit = limit(matches)?;
    let (mut round, own_score) = starting_point(matches, game)?;
    let kept: u64 = round.moves.runs().iter().map(|&(_, count)| count).sum();
    let solution = search_until_stopped(&round.game, limit)?;
    play_out(&mut round, &solution)?;

    let claim = if solution.is_optimal {
        "optimal"
    } else {
        "best found"
    };
    let from = if kept > 0 {
        format!(" from move {kept}")
    } else {
        String::new()
    };
    let result = format!(
        "{claim}{from}: {}",
        figures(&round.game, round.game.score())
    );
    if io::stderr().is_terminal() {
        let yours = own_score.map(|score| format!("your score: {}; ", figures(&round.game, score)));
        output::warn(format_args!("\r{:40}", yours.unwrap_or_default() + &result));
    }
    Ok(output::print(format!(
        "{}# {result}\n",
        round.recording(Ending::Over)
    ))?)
}

fn figures(game: &Game, score: i32) -> String {
    format!(
        "{score} ({:.2}%)",
        game.board().in_table().percentage(score)
    )
}

fn option<T>(
    matches: &Matches,
    name: &str,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<Option<T>, Failure> {
    let parse = |value: String| {
        parse(&value).map_err(|what| format!("--{name} must be {what}, not `{value}'"))
    };
    matches
        .opt_str(name)
        .map(parse)
        .transpose()
        .map_err(Failure::WrongCall)
}

fn limit(matches: &Matches) -> Result<Limit, Failure> {
    let seconds = option(matches, "seconds", |value| {
        replay::number(value, 0.001..=LONGEST_TIME)
    })?;
    match (
        seconds,
        option(matches, "effort", |value| {
            replay::number(value, 1..=u64::MAX)
        })?,
    ) {
        (Some(_), Some(_)) => Err(Failure::WrongCall(
            "--seconds and --effort exclude each other".to_owned(),
        )),
        (_, Some(positions)) => Ok(Limit::Effort(positions)),
        (seconds, None) => Ok(Limit::Time(
            seconds.map_or(USUAL_TIME, Duration::from_secs_f64),
        )),
    }
}

/// Also returns the player's own score, if a game was given.
fn starting_point(
    matches: &Matches,
    game: Option<OsString>,
) -> Result<(Round, Option<i32>), Failure> {
    let seed = option(matches, "seed", |value| replay::number(value, 0..=u32::MAX))?;
    let board = option(matches, "board", |value| {
        Board::parse(value).ok_or(Board::SYNTAX.to_owned())
    })?;
    let kept = option(matches, "from-move", |value| {
        replay::number(value, 0..=usize::MAX)
    })?;
    let start = |board: Board, seed: u32| Round::new(Game::new(board, seed), Origin::Solved, false);
    let wrong = |message: &str| Err(Failure::WrongCall(message.to_owned()));
    match seed {
        Some(_) if game.is_some() || kept.is_some() => {
            wrong("--seed takes the place of a game, and has no moves to keep")
        }
        Some(seed) => Ok((start(board.unwrap_or_default(), seed), None)),
        None if board.is_some() => wrong("--board needs --seed"),
        None => {
            let (replay, _) = replay::load::<Game>(&game.unwrap_or("1".into()))?;
            let (moves, mut round) = (replay.moves(), start(*replay.setup(), replay.seed()));
            let letters = moves
                .runs()
                .iter()
                .flat_map(|&(letter, count)| (0..count).map(move |_| letter));
            let headings: Vec<Heading> = letters.filter_map(Heading::of_key).collect();
            let kept = headings.get(..kept.unwrap_or(0)).ok_or(format!(
                "--from-move: that game has only {} moves",
                headings.len()
            ))?;
            kept.iter().for_each(|&heading| round.try_move(heading));
            Ok((round, Some(replay.end.score())))
        }
    }
}

fn search(game: &Game, limit: Limit, progress: &Progress) -> Solution {
    if game.is_over() {
        return Solution {
            is_optimal: true,
            ..Solution::default()
        };
    }
    let (width, player) = (game.board().width(), game.player());
    let digit = |place: usize| {
        game.digit(Cell {
            row: place / width,
            column: place % width,
        })
        .unwrap_or(0)
    };
    let puzzle = Puzzle {
        width,
        digits: (0..width * game.board().height()).map(digit).collect(),
        player: player.row * width + player.column,
    };
    greed_solver::solve(&puzzle, limit, progress)
}

/// Shows the progress on a terminal, and stops at a signal.
fn search_until_stopped(game: &Game, limit: Limit) -> Result<Solution, String> {
    let (mut signals, progress) = (Signals::catch()?, &Progress::default());
    let (finished, running) =
        io::pipe().map_err(|error| format!("cannot start the search: {error}"))?;
    std::thread::scope(|scope| {
        let searcher = scope.spawn(move || {
            // Closing it wakes the other thread.
            let _running = running;
            search(game, limit, progress)
        });
        let shows_progress = io::stderr().is_terminal();
        loop {
            match signals.wait(
                finished.as_fd(),
                shows_progress.then(|| Instant::now() + PROGRESS_INTERVAL),
            ) {
                Wake::Readable => {
                    return searcher.join().map_err(|_| "the search failed".to_owned());
                }
                Wake::Signal(_) => progress.stop(),
                Wake::Suspend => drop(signals.suspend()),
                Wake::Resize => {}
                Wake::Timeout => {
                    let best = figures(game, game.score() + progress.best() as i32);
                    let line = format!("\rsearching; best so far {best}");
                    let _ = io::stderr().write_all(line.as_bytes());
                }
            }
        }
    })
}

/// Plays the line, and if it was cut short, any moves that end the game.
fn play_out(round: &mut Round, solution: &Solution) -> Result<(), String> {
    let promised = round.game.score() + solution.eaten as i32;
    for &direction in &solution.line {
        round.try_move(Heading::ALL[usize::from(direction)]);
    }
    if round.game.score() != promised {
        return Err(
            "the rules refuse the line that was found, which is a fault in the solver".to_owned(),
        );
    }
    while !round.game.is_over() {
        for heading in Heading::ALL {
            round.try_move(heading);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Outcome;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn solved(game: &Game, effort: u64) -> (i32, bool) {
        let solution = search(game, Limit::Effort(effort), &Progress::default());
        let mut round = Round::new(game.clone(), Origin::Solved, false);
        play_out(&mut round, &solution).unwrap();
        (round.game.score(), solution.is_optimal)
    }

    fn best_of_every_line(game: &Game) -> i32 {
        let after = |heading| {
            let mut next = game.clone();
            (next.try_move(heading) != Outcome::Refused).then(|| best_of_every_line(&next))
        };
        Heading::ALL
            .into_iter()
            .filter_map(after)
            .max()
            .unwrap_or(game.score())
    }

    #[test]
    fn the_solvers_directions_are_the_games() {
        assert_eq!(Heading::ALL.map(Heading::step), greed_solver::STEPS);
    }

    #[test]
    fn a_modest_effort_eats_most_of_a_standard_board_and_claims_no_more() {
        let (score, is_optimal) = solved(&Game::new(Board::default(), 1), 800_000);
        assert!(score > 1250 && !is_optimal, "{score}");
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn on_a_small_board_it_equals_an_exhaustive_search(seed: u32, board in "[2-4]x[2-3]|5x5|6x5|4x4|7x3|2x5") {
            let game = Game::new(Board::parse(&board).unwrap(), seed);
            prop_assert_eq!(solved(&game, 2_000_000), (best_of_every_line(&game), true));
        }

        #[test]
        fn with_little_effort_the_line_is_legal_and_optimal_only_if_it_is(seed: u32, board in "5x5|6x5|7x3", effort in 1..400u64) {
            let game = Game::new(Board::parse(&board).unwrap(), seed);
            let (score, is_optimal) = solved(&game, effort);
            prop_assert!(!is_optimal || score == best_of_every_line(&game));
        }

        #[test]
        fn on_any_shape_of_board_the_line_is_legal(seed: u32, board in "(2|9|63|64|65|128|200)x(2|3|17|70):[1-9]") {
            let game = Game::new(Board::parse(&board).unwrap(), seed);
            prop_assert!(solved(&game, 2000).0 > 0);
        }
    }
}
