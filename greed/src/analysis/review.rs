//! `greed-replay review`: finds the moves of a game that lost the most.

use clap::Args;
use common::error::Result;
use common::process::output;
use greed_solver::Review;
use replay::{GAME_HELP, Opened, RecordingName, Replay};
use serde_json::{Value, json};

use super::foreground;
use super::ink::Ink;
use super::input::{self, LimitOptions};
use super::played::Played;
use super::report::Report;
use crate::game::Game;

#[derive(Args)]
pub struct Options {
    #[arg(default_value = "1", help = GAME_HELP)]
    game: RecordingName,
    #[command(flatten)]
    limit: LimitOptions,
    /// Print JSON
    #[arg(short, long)]
    json: bool,
}

pub fn run(options: Options) -> Result<()> {
    let Opened {
        replay, argument, ..
    } = replay::open::<Game>(&options.game)?;
    let played = Played::of(&replay);
    let (review, was_interrupted) = foreground::run(
        |progress| {
            (
                played.review(options.limit.limit(), progress),
                progress.is_stopped(),
            )
        },
        |progress| format!("reviewing; {}% done", progress.percent_done()),
    )?;
    let review = review?;
    replay::keep_review(&replay, &input::best_known(&review));

    if options.json {
        return output::print(json(&review, &played, &replay));
    }
    let report = Report {
        review: &review,
        played: &played,
        end: &replay.end,
        was_interrupted,
        can_continue: !replay.recording.header().is_solution(),
        name: replay.name(),
        argument,
        effort: options.limit.effort,
        ink: Ink::for_stdout(),
    };
    output::print(report.text())
}

fn json(review: &Review, played: &Played, replay: &Replay<Game>) -> String {
    let (mut singles, mut stretches) = (Vec::new(), Vec::new());
    for mistake in &review.mistakes {
        let cells = mistake.cut_off.iter().map(|&index| {
            let cell = input::cell(played.start.board(), index);
            [cell.column, cell.row]
        });
        let mut object = json!({
            "move": mistake.moves.start + 1,
            "before": mistake.before,
            "after": mistake.after,
            "proven": mistake.is_proven,
            "cut_off": Value::from_iter(cells),
            "left_in_reach": mistake.left_in_reach,
            "line": input::letters(&mistake.line),
        });
        if mistake.is_stretch() {
            object["last_move"] = mistake.moves.end.into();
            stretches.push(object);
        } else {
            object["played"] = json!(played.moves[mistake.moves.start].letter());
            singles.push(object);
        }
    }
    let document = json!({
        "id": replay.recording.id().to_string(),
        "score": replay.end.score(),
        "possible": review.possible,
        "mistakes": singles,
        "stretches": stretches,
        "effort": review.effort,
    });
    format!("{document}\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::excerpt;
    use crate::game::{Board, Heading};
    use greed_solver::{Limit, Progress};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    /// The position at the start and after each move, and the moves that were accepted.
    fn play(board: &str, seed: u32, tries: &[Heading]) -> (Vec<Game>, Played) {
        let mut game = Game::new(Board::parse(board).unwrap(), seed);
        let (mut positions, mut played) = (vec![game.clone()], Vec::new());
        for &heading in tries {
            if game.try_move(heading) {
                positions.push(game.clone());
                played.push(heading);
            }
        }
        let start = positions[0].clone();
        (
            positions,
            Played {
                start,
                moves: played,
            },
        )
    }

    fn reviewed(played: &Played, effort: u64) -> Review {
        played
            .review(Some(Limit::Effort(effort)), &Progress::default())
            .unwrap()
    }

    fn best_of_every_line(game: &Game) -> usize {
        let after = |heading| {
            let mut next = game.clone();
            next.try_move(heading).then(|| best_of_every_line(&next))
        };
        let best = Heading::ALL.iter().copied().filter_map(after).max();
        best.unwrap_or(game.score() as usize)
    }

    fn tries(most: usize) -> impl Strategy<Value = Vec<Heading>> {
        prop::collection::vec(prop::sample::select(Heading::ALL), 0..most)
    }

    /// `make test-foreign` runs this on other processors too. A change to the search changes the figures.
    #[test]
    fn a_fixed_effort_gives_these_figures_on_every_machine() {
        let text = include_bytes!("../../../tests/recordings/reviewed/slow-loss-60.txt");
        let review = reviewed(&Played::of(&Replay::read(text).unwrap()), 1_000_000);
        let sum: usize = review.possible.iter().sum();
        assert_eq!((review.effort, sum), (1014033, 115187));
    }

    #[test]
    fn the_cells_of_the_best_lines_last_run_are_in_reach_and_not_cut_off() {
        use Heading::{East, North, NorthWest, West};
        let moves = [West, West, NorthWest, North, East, East, East];
        let (positions, played) = play("40x70:7", 294331242, &moves);
        let mistake = &reviewed(&played, 150_000).mistakes[0];
        let eaten = positions[mistake.moves.end].score();
        // The run has three cells. If they counted twice, the sum would exceed the board's 2800 cells.
        let counts = (eaten, mistake.left_in_reach, mistake.cut_off.len());
        assert_eq!(counts, (11, 10, 2777));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn on_a_small_board_it_equals_an_exhaustive_search(seed: u32, board in "2x2|3x3|4x4|6x3|3x6", tries in tries(60)) {
            let (positions, played) = play(&board, seed, &tries);
            let review = reviewed(&played, 20_000_000);
            let truth: Vec<usize> = positions.iter().map(best_of_every_line).collect();
            let losses = truth.windows(2).filter(|pair| pair[0] > pair[1]).count();
            prop_assert_eq!((review.possible, review.mistakes.is_empty()), (truth, losses == 0));
            prop_assert!(!review.is_one_move_to_blame || review.mistakes.len() == losses.min(5));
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
            let review = reviewed(&played, effort);
            prop_assert_eq!(review.possible.len(), positions.len());
            prop_assert!(review.possible.is_sorted_by(|one, next| one >= next));
            prop_assert!(review.mistakes.len() <= 5 && review.mistakes.is_sorted_by(|one, next| one.loss() >= next.loss()));
            for mistake in &review.mistakes {
                let (at, end) = (mistake.moves.start, mistake.moves.end);
                let mut game = positions[at].clone();
                prop_assert_ne!(input::heading(mistake.line[0]), played.moves[at]);
                for &direction in &mistake.line {
                    prop_assert!(game.try_move(input::heading(direction)));
                }
                prop_assert_eq!((game.score() as usize, game.is_over()), (mistake.before, true));
                prop_assert_eq!([review.possible[at], review.possible[end]], [mistake.before, mistake.after]);
                prop_assert_eq!(review.mistakes.iter().filter(|other| other.moves.contains(&at)).count(), 1);
                prop_assert!(mistake.rounded_loss > 0 && (!mistake.is_proven || mistake.rounded_loss == mistake.loss()));
                // What is left in reach is uneaten and not cut off. It holds the best line, but for its last run.
                let (eaten, board) = (positions[end].score() as usize, game.board());
                prop_assert!(eaten + mistake.cut_off.len() + mistake.left_in_reach < board.width() * board.height());
                prop_assert!(!mistake.is_proven || eaten + mistake.left_in_reach == mistake.after);
                prop_assert!(mistake.after < eaten + mistake.left_in_reach + usize::from(board.largest_digit()));
                // A cell that is cut off is uneaten then, and no later move but the last run eats it.
                let later = &positions[end.max(positions.len() - 2)];
                for (cell, mark) in played.marks(&positions[at], mistake) {
                    prop_assert!(mark != crate::mark::Mark::CutOff || later.digit(cell).is_some());
                }
            }

            let text = Report {
                review: &review,
                played: &played,
                effort: effort.try_into().ok(),
                ink: Ink { has_colour: false },
                end: positions.last().unwrap(),
                was_interrupted: true,
                can_continue: true,
                name: "abcd1234 (2026-01-31 23:59, score 998001)".to_owned(),
                argument: Some(format!("some/folder/with/many/old/games/{}", "x".repeat(55))),
            }.text();
            prop_assert!(text.is_ascii() && text.lines().count() < 24, "{}", text);
            prop_assert!(text.lines().all(|line| line.len() < 80), "{}", text);
            // The excerpt shows the player and the better move, however far a stretch leads.
            if let Some(worst) = review.mistakes.first() {
                let game = &positions[worst.moves.start];
                let excerpt = excerpt::draw(game, &played.marks(game, worst), Ink { has_colour: false }).concat();
                prop_assert!(excerpt.contains('@') && excerpt.contains('o'), "{}", text);
            }
        }
    }
}
