//! `greed-replay solve`: searches a board, and prints the best line as a recording.

use std::io::{self, IsTerminal};
use std::time::Duration;

use clap::Args;
use common::error::Result;
use common::fail;
use common::process::output;
use greed_solver::{Limit, Progress, Solution};
use replay::{Ending, GAME_HELP, RecordingName, Round};

use super::input::{self, LimitOptions};
use super::{foreground, report};
use crate::game::{Board, Game};

const DEFAULT_LIMIT: Limit = Limit::Time(Duration::from_secs(5));

#[derive(Args)]
pub struct Options {
    #[arg(default_value = "1", help = GAME_HELP)]
    game: RecordingName,
    /// Keep the game's first N moves
    #[arg(long, value_name = "N", default_value_t = 0)]
    from_move: u64,
    /// Search this seed's board: a number, a date or daily
    #[arg(long, value_name = "N", conflicts_with_all = ["game", "from_move"], value_parser = replay::parse_seed)]
    seed: Option<u32>,
    /// With --seed, use this board: WIDTHxHEIGHT[:LARGEST]
    #[arg(long, requires = "seed", conflicts_with_all = ["game", "from_move"], value_parser = input::parse_board)]
    board: Option<Board>,
    #[command(flatten)]
    limit: LimitOptions,
}

pub fn run(options: Options) -> Result<()> {
    let (mut round, own_score) = start(&options)?;
    let (board, score) = (round.game().board(), round.game().score());
    let limit = options.limit.limit().unwrap_or(DEFAULT_LIMIT);
    let solution = foreground::run(
        |progress| search(round.game(), limit, progress),
        |progress| {
            let best = report::score(board, score + progress.best() as i32);
            format!("searching; best so far {best}")
        },
    )??;
    play_out(&mut round, &solution)?;

    let recording = round.recording(Ending::Over);
    let mut summary = if solution.is_optimal {
        "optimal"
    } else {
        "best found"
    }
    .to_owned();
    if options.from_move > 0 {
        summary += &format!(" from move {}", options.from_move);
    }
    summary += &format!(": {}", report::score(board, round.game().score()));
    if io::stderr().is_terminal() {
        let own = own_score.map(|score| format!("your score: {}; ", report::score(board, score)));
        output::warn(own.unwrap_or_default() + &summary);
    }
    output::print(format!("{recording}# {summary}\n"))
}

/// The round that the solver takes over, and the player's final score if it comes from a game.
fn start(options: &Options) -> Result<(Round<Game>, Option<i32>)> {
    if let Some(seed) = options.seed {
        let board = options.board.unwrap_or_default();
        return Ok((Round::for_solver(board, seed, None), None));
    }
    let replay = replay::open::<Game>(&options.game)?.replay;
    replay.check_step(options.from_move)?;
    let (header, watch_from) = (replay.recording.header(), options.from_move);
    let mut round = Round::for_solver(
        header.setup,
        header.seed,
        (watch_from > 0).then_some(watch_from),
    );
    for letter in replay.moves().take(options.from_move as usize) {
        round.play(letter)?;
    }
    Ok((round, Some(replay.end.score())))
}

fn search(game: &Game, limit: Limit, progress: &Progress) -> Result<Solution> {
    if game.is_over() {
        return Ok(Solution {
            is_optimal: true,
            ..Solution::default()
        });
    }
    greed_solver::solve(&input::puzzle(game), limit, progress)
}

/// Plays the solver's line by the game's own rules, which check it.
fn play_out(round: &mut Round<Game>, solution: &Solution) -> Result<()> {
    let promised = round.game().score() + solution.eaten as i32;
    let letters = input::letters(&solution.line);
    let is_legal = letters.chars().all(|letter| round.play(letter).is_ok());
    if !is_legal || round.game().score() != promised || !round.game().is_over() {
        return fail!("the rules refuse the line that was found, which is a bug in the solver");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Heading;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn solved(board: &str, seed: u32, effort: u64) -> (i32, bool) {
        let mut round = Round::new(Board::parse(board).unwrap(), Some(seed), None);
        let solution = search(round.game(), Limit::Effort(effort), &Progress::default()).unwrap();
        play_out(&mut round, &solution).unwrap();
        (round.game().score(), solution.is_optimal)
    }

    fn best_of_every_line(game: &Game) -> i32 {
        let after = |heading| {
            let mut next = game.clone();
            next.try_move(heading).then(|| best_of_every_line(&next))
        };
        Heading::ALL
            .iter()
            .copied()
            .filter_map(after)
            .max()
            .unwrap_or(game.score())
    }

    #[test]
    fn a_modest_effort_eats_most_of_a_standard_board_and_claims_no_more() {
        let (score, is_optimal) = solved("79x22", 1, 800_000);
        assert!(score > 1450 && !is_optimal, "{score}");
    }

    #[test]
    fn a_board_that_is_played_in_stages_is_mostly_eaten_whichever_way_up() {
        for board in ["200x90", "90x200"] {
            let (score, _) = solved(board, 1, 2_000_000);
            assert!(score > 200 * 90 * 85 / 100, "{board}: {score}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn on_a_small_board_it_equals_an_exhaustive_search(seed: u32, board in "[2-4]x[2-3]|5x5|4x4|7x3|3x7|2x5") {
            let game = Game::new(Board::parse(&board).unwrap(), seed);
            prop_assert_eq!(solved(&board, seed, 2_000_000), (best_of_every_line(&game), true));
        }

        #[test]
        fn with_little_effort_the_line_is_legal_and_optimal_only_if_it_is(seed: u32, board in "5x5|3x6|7x3", effort in 1..400u64) {
            let game = Game::new(Board::parse(&board).unwrap(), seed);
            let (score, is_optimal) = solved(&board, seed, effort);
            prop_assert!(!is_optimal || score == best_of_every_line(&game));
        }

        #[test]
        fn on_any_shape_of_board_the_line_is_legal(seed: u32, board in "(2|9|63|64|65|128|200)x(2|3|17|70):[1-9]") {
            prop_assert!(solved(&board, seed, 2000).0 > 0);
        }
    }
}
