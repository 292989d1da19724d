//! Measures the advice in greed(6) with scripted players. `docs/figures.md` has the results.

use std::ops::Range;

use common::random::{Generator, Lrand48};

use crate::game::{Board, Cell, Game, Heading, neighbour};
use Habit::*;

/// The advice was chosen on other seeds, from 1001 up.
const SEEDS: Range<u32> = 1..201;
/// The manual's advice, in its order.
const ADVICE: [Habit; 3] = [LookAhead, KeepTwoWaysOn, StayNearTheEdge];
/// A gain is clear if it is more than this many times its standard error.
const CLEAR: f64 = 3.0;

/// A way to choose among legal moves.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Habit {
    LookAhead,
    KeepTwoWaysOn,
    StayNearTheEdge,
    LeaveNoGap,
    ShortMoves,
    LongMoves,
    Diagonals,
    AlongRows,
    StraightOn,
}

impl Habit {
    /// How much this habit likes the move from `before` to `after`.
    fn liking(self, before: &Game, after: &Game) -> isize {
        let (made, end, board) = (after.last_move.unwrap(), after.player, after.board);
        let (dx, dy) = made.heading.step();
        match self {
            LookAhead => (1..=3).rfind(|&moves| can_make(after, moves)).unwrap_or(0),
            KeepTwoWaysOn => legal_headings(after).take(2).count() as isize,
            StayNearTheEdge => {
                let (below, right) = (board.height() - 1 - end.row, board.width() - 1 - end.column);
                -(end.row.min(end.column).min(below).min(right) as isize)
            }
            LeaveNoGap => {
                let around = |cell: Cell| Heading::ALL.iter().map(move |&way| neighbour(cell, way));
                let beside = end.line_to(made.from).flat_map(around);
                let blanks = beside.filter(|&cell| before.digit(cell).is_none()).count();
                (100 * blanks / made.length) as isize
            }
            ShortMoves => -(made.length as isize),
            LongMoves => made.length as isize,
            Diagonals => (dx != 0 && dy != 0).into(),
            AlongRows => (dy == 0).into(),
            StraightOn => (before.last_move.map(|last| last.heading) == Some(made.heading)).into(),
        }
    }
}

fn legal_headings(game: &Game) -> impl Iterator<Item = Heading> {
    (Heading::ALL.iter().copied()).filter(|&heading| game.legal_length(heading).is_some())
}

fn next_positions(game: &Game) -> impl Iterator<Item = Game> {
    legal_headings(game).map(|heading| {
        let mut next = game.clone();
        next.try_move(heading);
        next
    })
}

/// Whether some series of this many `moves`, which is at least one, is legal.
fn can_make(game: &Game, moves: isize) -> bool {
    match moves {
        1 => legal_headings(game).next().is_some(),
        _ => next_positions(game).any(|next| can_make(&next, moves - 1)),
    }
}

/// The score on the standard board of `seed` when no legal move is left. Each habit in turn keeps the
/// moves that it likes best, and a seeded die chooses among the rest.
fn score(seed: u32, habits: &[Habit]) -> f64 {
    let (mut game, mut die) = (Game::new(Board::default(), seed), Lrand48::new(!seed));
    loop {
        let mut choices: Vec<Game> = next_positions(&game).collect();
        if choices.is_empty() {
            return game.score().into();
        }
        for habit in habits {
            let liked = |next| (habit.liking(&game, &next), next);
            let rated: Vec<(isize, Game)> = choices.into_iter().map(liked).collect();
            let most = rated.iter().map(|&(liking, _)| liking).max();
            let best = rated
                .into_iter()
                .filter(|&(liking, _)| Some(liking) == most);
            choices = best.map(|(_, next)| next).collect();
        }
        game = choices.swap_remove(die.below(choices.len()));
    }
}

fn scores(habits: &[Habit]) -> Vec<f64> {
    SEEDS.map(|seed| score(seed, habits)).collect()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Compares two players' scores board by board, and prints the figures.
fn gains_clearly(name: &str, with: &[f64], without: &[f64]) -> bool {
    let gains: Vec<f64> = with.iter().zip(without).map(|(a, b)| a - b).collect();
    let gain = mean(&gains);
    let squares: Vec<f64> = gains.iter().map(|one| (one - gain).powi(2)).collect();
    let error = (mean(&squares) / (gains.len() - 1) as f64).sqrt();
    let (with, without) = (mean(with), mean(without));
    #[expect(clippy::print_stdout, reason = "the test harness captures it")]
    {
        println!("{name}: {with:.0} with, {without:.0} without, gain {gain:.0} +/- {error:.0}");
    }
    gain > CLEAR * error
}

#[test]
fn a_player_who_drops_any_one_piece_of_the_advice_scores_clearly_less() {
    let with_all = scores(&ADVICE);
    assert!(gains_clearly("All", &with_all, &scores(&[])));
    for habit in ADVICE {
        let others: Vec<Habit> = ADVICE.into_iter().filter(|&one| one != habit).collect();
        assert!(gains_clearly(
            &format!("{habit:?}"),
            &with_all,
            &scores(&others)
        ));
    }
}

#[test]
#[ignore = "it only shows why the manual leaves these habits out"]
fn no_other_habit_gains_clearly_on_top_of_the_advice() {
    let without = scores(&ADVICE);
    let gains = |habit: &Habit| {
        let with = scores(&[&ADVICE[..], &[*habit]].concat());
        gains_clearly(&format!("{habit:?}"), &with, &without)
    };
    let others = [
        LeaveNoGap, ShortMoves, LongMoves, Diagonals, AlongRows, StraightOn,
    ];
    assert_eq!(others.into_iter().filter(gains).collect::<Vec<_>>(), []);
}
