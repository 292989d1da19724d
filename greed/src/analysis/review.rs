//! `greed-replay review`: finds the moves of a game that lost the most.

use clap::Args;
use common::error::Result;
use common::origin::Origin;
use common::process::output;
use greed_solver::{Mistake, Review};
use replay::{GAME_HELP, GameName, Opened, Replay};
use serde_json::{Value, json};

use super::foreground;
use super::input::{self, LimitOptions};
use super::report::Report;
use crate::game::{Game, Heading};

const MOST_MISTAKES: usize = 5;

#[derive(Args)]
pub struct Options {
    #[arg(default_value = "1", help = GAME_HELP)]
    game: GameName,
    #[command(flatten)]
    limit: LimitOptions,
    /// Print JSON
    #[arg(short, long)]
    json: bool,
}

pub fn run(options: Options) -> Result<()> {
    let Opened { replay, argument } = replay::open::<Game>(&options.game)?;
    let limit = options.limit.limit();
    let recording = &replay.recording;
    let start = Game::new(recording.setup, recording.seed);
    let played: Vec<Heading> = recording.moves().filter_map(Heading::of_key).collect();

    let directions: Vec<u8> = played.iter().map(|&heading| heading as u8).collect();
    let (mut review, was_interrupted) = foreground::run(
        |progress| {
            let review = greed_solver::review(&input::puzzle(&start), &directions, limit, progress);
            (review, progress.is_stopped())
        },
        |progress| format!("reviewing; {}% done", progress.percent_done()),
    )?;
    review.mistakes.truncate(MOST_MISTAKES);

    if options.json {
        return output::print(json(&review, &played, &replay));
    }
    let report = Report {
        review: &review,
        start: &start,
        played: &played,
        end: &replay.end,
        was_interrupted,
        can_continue: recording.origin != Origin::Solved,
        name: replay.name(),
        argument,
    };
    output::print(report.text())
}

fn json(review: &Review, played: &[Heading], replay: &Replay<Game>) -> String {
    let mistake = |mistake: &Mistake| {
        let line = mistake.line.iter().copied().map(input::heading);
        json!({
            "move": mistake.moves_before + 1,
            "played": played[mistake.moves_before].letter(),
            "before": mistake.before,
            "after": mistake.after,
            "proven": mistake.is_proven,
            "line": line.map(Heading::letter).collect::<String>(),
        })
    };
    let mistakes: Vec<Value> = review.mistakes.iter().map(mistake).collect();
    let document = json!({ "id": replay.id.to_string(), "score": replay.end.score(), "possible": review.possible, "mistakes": mistakes });
    format!("{document}\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Board;
    use greed_solver::{Limit, Progress};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    /// The position at the start and after each move, and the moves that were accepted.
    fn play(board: &str, seed: u32, tries: &[Heading]) -> (Vec<Game>, Vec<Heading>) {
        let mut game = Game::new(Board::parse(board).unwrap(), seed);
        let (mut positions, mut played) = (vec![game.clone()], Vec::new());
        for &heading in tries {
            if game.try_move(heading) {
                positions.push(game.clone());
                played.push(heading);
            }
        }
        (positions, played)
    }

    fn reviewed(start: &Game, played: &[Heading], effort: u64) -> Review {
        let moves: Vec<u8> = played.iter().map(|&heading| heading as u8).collect();
        let limit = Limit::Effort(effort);
        greed_solver::review(&input::puzzle(start), &moves, limit, &Progress::default())
    }

    fn best_of_every_line(game: &Game) -> usize {
        let after = |heading| {
            let mut next = game.clone();
            next.try_move(heading).then(|| best_of_every_line(&next))
        };
        let best = Heading::ALL.into_iter().filter_map(after).max();
        best.unwrap_or(game.score() as usize)
    }

    fn tries(most: usize) -> impl Strategy<Value = Vec<Heading>> {
        prop::collection::vec(prop::sample::select(&Heading::ALL[..]), 0..most)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn on_a_small_board_it_equals_an_exhaustive_search(seed: u32, board in "2x2|3x3|4x4|6x3|3x6", tries in tries(60)) {
            let (positions, played) = play(&board, seed, &tries);
            let review = reviewed(&positions[0], &played, 20_000_000);
            let truth: Vec<usize> = positions.iter().map(best_of_every_line).collect();
            let drops = truth.windows(2).filter(|pair| pair[0] > pair[1]).count();
            prop_assert_eq!((review.possible, review.mistakes.len()), (truth, drops));
            prop_assert!(review.mistakes.iter().all(|mistake| mistake.is_proven));
        }

        #[test]
        fn on_any_board_the_better_lines_score_as_claimed_and_the_report_fits_the_screen(
            seed: u32,
            board in "(2|9|40|79|300)x(2|5|22|70):[1-9]",
            tries in tries(300),
            effort in prop::sample::select(&[1, 3_000, 150_000][..]),
        ) {
            let (positions, played) = play(&board, seed, &tries);
            let mut review = reviewed(&positions[0], &played, effort);
            prop_assert_eq!(review.possible.len(), positions.len());
            prop_assert!(review.possible.is_sorted_by(|one, next| one >= next));
            for mistake in &review.mistakes {
                let at = mistake.moves_before;
                let mut game = positions[at].clone();
                prop_assert_ne!(input::heading(mistake.line[0]), played[at]);
                for &direction in &mistake.line {
                    prop_assert!(game.try_move(input::heading(direction)));
                }
                prop_assert_eq!((game.score() as usize, game.is_over()), (mistake.before, true));
                prop_assert_eq!(&review.possible[at..at + 2], [mistake.before, mistake.after]);
            }

            review.mistakes.truncate(MOST_MISTAKES);
            let text = Report {
                review: &review,
                start: &positions[0],
                played: &played,
                end: positions.last().unwrap(),
                was_interrupted: true,
                can_continue: true,
                name: "abcd1234 (2026-01-31 23:59, score 998001)".to_owned(),
                argument: Some(format!("some/folder/with/many/old/games/{}", "x".repeat(55))),
            }.text();
            prop_assert!(text.is_ascii() && text.lines().count() < 24, "{}", text);
            prop_assert!(text.lines().all(|line| line.len() < 80), "{}", text);
        }
    }
}
