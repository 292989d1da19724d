//! `greed-replay solve`: searches a board, and prints the best line as a recording.

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use common::output;
use common::recording::{Ending, Origin};
use getopts::Matches;
use greed_solver::{Limit, Progress, Solution};
use replay::{Extra, Failure};

use super::input::{self, option};
use super::{foreground, report};
use crate::game::{Board, Game};
use crate::round::Round;

pub const COMMAND: Extra = Extra {
    name: "solve",
    options: &["seed", "board", "seconds", "effort", "from-move"],
    usage: include_str!("solve-usage.txt"),
    run,
};

/// The position that the solver takes over.
struct Start {
    round: Round,
    /// How many of the player's moves lead to it.
    moves_kept: usize,
    /// The player's final score, if a game was given.
    own_score: Option<i32>,
}

fn run(matches: &Matches, game: Option<OsString>) -> Result<(), Failure> {
    let limit = input::limit(matches)?;
    let Start {
        mut round,
        moves_kept,
        own_score,
    } = start(matches, game)?;
    let (board, score) = (round.game.board(), round.game.score());
    let solution = foreground::run(
        |progress: &Progress| search(&round.game, limit, progress),
        |progress: &Progress| {
            let best = report::score(board, score + progress.best() as i32);
            format!("searching; best so far {best}")
        },
    )?;
    play_out(&mut round, &solution)?;

    let mut text = round.recording(Ending::Over).to_string();
    let mut summary = String::from(if solution.is_optimal {
        "optimal"
    } else {
        "best found"
    });
    if moves_kept > 0 {
        text += &format!("# watch from move {moves_kept}\n");
        summary += &format!(" from move {moves_kept}");
    }
    summary += &format!(": {}", report::score(board, round.game.score()));
    if io::stderr().is_terminal() {
        let own =
            own_score.map(|score: i32| format!("your score: {}; ", report::score(board, score)));
        output::warn(own.unwrap_or_default() + &summary);
    }
    Ok(output::print(format!("{text}# {summary}\n"))?)
}

fn start(matches: &Matches, game: Option<OsString>) -> Result<Start, Failure> {
    let seed = option(matches, "seed", |value: &str| {
        replay::number(value, 0..=u32::MAX)
    })?;
    let board = option(matches, "board", |value: &str| {
        Board::parse(value).ok_or(Board::SYNTAX.to_owned())
    })?;
    let from_move = option(matches, "from-move", |value: &str| {
        replay::number(value, 0..=usize::MAX)
    })?;
    let new_round =
        |board: Board, seed: u32| Round::new(Game::new(board, seed), Origin::Solved, false);
    let usage_error = |message: &str| Err(Failure::WrongCall(message.to_owned()));
    match seed {
        Some(_) if game.is_some() || from_move.is_some() => {
            usage_error("--seed cannot be used with a game or with --from-move")
        }
        Some(seed) => Ok(Start {
            round: new_round(board.unwrap_or_default(), seed),
            moves_kept: 0,
            own_score: None,
        }),
        None if board.is_some() => usage_error("--board needs --seed"),
        None => {
            let (replay, _) = replay::load::<Game>(&game.unwrap_or("1".into()))?;
            let (headings, moves_kept) = (input::headings(&replay), from_move.unwrap_or(0));
            let Some(kept) = headings.get(..moves_kept) else {
                let count = report::moves(headings.len());
                return Err(format!("--from-move: that game has only {count}").into());
            };
            let mut round = new_round(*replay.setup(), replay.seed());
            for &heading in kept {
                round.try_move(heading);
            }
            Ok(Start {
                round,
                moves_kept,
                own_score: Some(replay.end.score()),
            })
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
    greed_solver::solve(&input::puzzle(game), limit, progress)
}

/// Plays the solver's line by the game's own rules, which check it.
fn play_out(round: &mut Round, solution: &Solution) -> Result<(), String> {
    let promised = round.game.score() + solution.eaten as i32;
    for &direction in &solution.line {
        round.try_move(input::heading(direction));
    }
    if round.game.score() != promised || !round.game.is_over() {
        return Err(
            "the rules refuse the line that was found, which is a bug in the solver".to_owned(),
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Heading;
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
    fn a_modest_effort_eats_most_of_a_standard_board_and_claims_no_more() {
        let (score, is_optimal) = solved(&Game::new(Board::default(), 1), 800_000);
        assert!(score > 1450 && !is_optimal, "{score}");
    }

    #[test]
    fn a_board_that_is_played_in_stages_is_mostly_eaten_whichever_way_up() {
        for board in ["200x90", "90x200"] {
            let (score, _) = solved(&Game::new(Board::parse(board).unwrap(), 1), 2_000_000);
            assert!(score > 200 * 90 * 85 / 100, "{board}: {score}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn on_a_small_board_it_equals_an_exhaustive_search(seed: u32, board in "[2-4]x[2-3]|5x5|4x4|7x3|3x7|2x5") {
            let game = Game::new(Board::parse(&board).unwrap(), seed);
            prop_assert_eq!(solved(&game, 2_000_000), (best_of_every_line(&game), true));
        }

        #[test]
        fn with_little_effort_the_line_is_legal_and_optimal_only_if_it_is(seed: u32, board in "5x5|3x6|7x3", effort in 1..400u64) {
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
