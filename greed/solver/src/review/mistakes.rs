//! Picks the mistakes that are worth reporting: single moves, and stretches of moves.

use std::cmp::Reverse;
use std::ops::Range;

use super::findings::Findings;
use super::noise::{self, NOISE};
use crate::reach::{self, Reach};

/// Even a proven loss is not worth reporting if it is below this share of the board.
const NEGLIGIBLE: f64 = 0.005;
/// One move is to blame for the game if it lost this share of all that was lost, or of the board.
const SHARE_OF_LOSS_TO_BLAME: f64 = 1.0 / 3.0;
const SHARE_OF_BOARD_TO_BLAME: f64 = 0.1;
/// A stretch has at most this share of the game's moves, or this many moves if that is more.
const STRETCH_SHARE: f64 = 0.08;
const STRETCH_MOVES: usize = 10;
/// A stretch is worth reporting if it lost this share of the board.
const SMALLEST_STRETCH_LOSS: f64 = 0.015;
const MOST_STRETCHES: usize = 3;
const MOST_MISTAKES: usize = 5;

/// A move, or a stretch of moves, after which less was possible than before.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mistake {
    /// The moves, counted from 0.
    pub moves: Range<usize>,
    /// The best total that was found before them.
    pub before: usize,
    /// The best total that was found after them.
    pub after: usize,
    /// Whether `after` comes from an exhaustive search.
    pub is_proven: bool,
    /// By how many cells the loss may be off.
    pub(super) noise: usize,
    /// The loss, no more exactly than it is known. A proven one is not rounded.
    pub rounded_loss: usize,
    /// Played instead of these moves and all after them, these moves give the total `before`.
    pub line: Vec<u8>,
    /// The cells that these moves cut off, as indices into the puzzle's digits.
    pub cut_off: Vec<usize>,
    /// If the loss is proven, the most cells that could still be eaten. Otherwise, how many cells some
    /// series of moves could still pass, apart from those that were cut off.
    pub left_in_reach: usize,
}

impl Mistake {
    /// How many cells were lost.
    pub fn loss(&self) -> usize {
        self.before - self.after
    }

    /// Whether this is a stretch of moves, and not a single move.
    pub fn is_stretch(&self) -> bool {
        self.moves.len() > 1
    }
}

/// The positions before the losses that are too large to be noise, the largest first.
pub fn significant_losses(findings: &Findings) -> Vec<usize> {
    let is_significant = |&position: &usize| {
        let Some(&[before, after]) = findings.estimates.get(position..position + 2) else {
            return false;
        };
        let mut least = NEGLIGIBLE * findings.cells();
        if !after.is_proven {
            least += NOISE * (after.possible - before.eaten) as f64;
        }
        findings.loss_after(position) as f64 > least
    };
    let mut losses: Vec<usize> = (findings.lines.keys().copied())
        .filter(is_significant)
        .collect();
    losses.sort_by_key(|&position| Reverse(findings.loss_after(position)));
    losses
}

/// Whether the move from `position` lost so much that it explains the game.
pub fn is_to_blame(findings: &Findings, position: usize) -> bool {
    let total = lost(findings, &(0..findings.estimates.len() - 1)) as f64;
    let least = (SHARE_OF_LOSS_TO_BLAME * total).min(SHARE_OF_BOARD_TO_BLAME * findings.cells());
    findings.loss_after(position) as f64 >= least
}

/// The moves from the positions `singles` and, if `with_stretches`, the stretches between them that
/// lost the most. The largest loss comes first.
pub fn choose(findings: &Findings, singles: &[usize], with_stretches: bool) -> Vec<Mistake> {
    let mut chosen: Vec<Range<usize>> = singles.iter().map(|&at| at..at + 1).collect();
    // Stretches take the places of the smallest single moves, and may then include those.
    let stretches = if with_stretches { MOST_STRETCHES } else { 0 };
    let smaller = chosen.split_off(chosen.len().min(MOST_MISTAKES - stretches));
    for _ in 0..stretches {
        chosen.extend(worst_stretch(findings, &chosen));
    }
    for single in smaller {
        if !chosen.iter().any(|moves| moves.contains(&single.start)) {
            chosen.push(single);
        }
    }
    chosen.truncate(MOST_MISTAKES);
    chosen.sort_by_key(|moves| Reverse(lost(findings, moves)));
    let describe = |moves| describe(findings, moves);
    chosen.into_iter().map(describe).collect()
}

/// The stretch that lost the most, and of those the shortest, that shares no move with `taken`.
fn worst_stretch(findings: &Findings, taken: &[Range<usize>]) -> Option<Range<usize>> {
    let count = findings.played.len();
    let longest = STRETCH_MOVES.max((STRETCH_SHARE * count as f64) as usize);
    // Only a move where a better line leaves the game has lost anything.
    let losses: Vec<usize> = findings.lines.range(..count).map(|(&at, _)| at).collect();
    let is_free = |moves: &Range<usize>| {
        (taken.iter()).all(|other| other.end <= moves.start || moves.end <= other.start)
    };
    let longest_from = |index: usize| {
        let stretches = losses[index..].iter().map(|&last| losses[index]..last + 1);
        stretches
            .take_while(|moves| moves.len() <= longest && is_free(moves))
            .filter(|moves| moves.len() > 1 && findings.is_confirmed(moves.end))
            .last()
    };
    (0..losses.len())
        .filter_map(longest_from)
        .max_by_key(|moves| (lost(findings, moves), Reverse(moves.len())))
        .filter(|moves| lost(findings, moves) as f64 >= SMALLEST_STRETCH_LOSS * findings.cells())
}

fn lost(findings: &Findings, moves: &Range<usize>) -> usize {
    findings.estimates[moves.start].possible - findings.estimates[moves.end].possible
}

fn describe(findings: &Findings, moves: Range<usize>) -> Mistake {
    let (after, noise) = (findings.estimates[moves.end], noise::of(findings, &moves));
    let reach = reach_after(findings, &moves).unwrap_or_default();
    let loss = lost(findings, &moves);
    let (rounded_loss, left_in_reach) = if after.is_proven {
        (loss, after.possible - after.eaten)
    } else {
        (noise::round(loss, noise, findings.cells()), reach.left)
    };
    Mistake {
        before: findings.estimates[moves.start].possible,
        after: after.possible,
        is_proven: after.is_proven,
        noise: noise as usize,
        rounded_loss,
        line: findings.grid.export(&findings.lines[&moves.start]),
        cut_off: reach.cut_off,
        left_in_reach,
        moves,
    }
}

/// Returns `None` for the run that ends the game.
fn reach_after(findings: &Findings, moves: &Range<usize>) -> Option<Reach> {
    let (grid, played) = (findings.grid, findings.played.get(moves.clone())?);
    let best = findings.problem(moves.end).best;
    let left_by_best = grid.uneaten_after(&findings.position(moves.end), &best);
    let mut uneaten = findings.position(findings.played.len()).open;
    for (word, other) in uneaten.iter_mut().zip(left_by_best) {
        *word &= other;
    }
    let before = findings.position(moves.start);
    Some(reach::after(grid, &before, played, &uneaten))
}
