//! How far an estimate may be off, and so how exactly a loss may be stated and ranked.
//!
//! `docs/figures.md` has the measurements behind the two shares.

use std::ops::Range;

use super::Mistake;
use super::findings::Findings;

/// A search can fall short by about this share of the cells that it eats, above all before a narrow
/// gap. Smaller losses often shrink or vanish in a longer review.
pub const NOISE: f64 = 0.12;
/// An error as large as the noise is rare, and the usual one is below this share of the board, so no
/// loss is rounded more coarsely. It is twice the smallest loss of a stretch, which is therefore never rounded to 0.
const COARSEST_STEP: f64 = 0.03;

/// By how many cells the loss of `moves` may be off. Either of the two searches behind it can fall
/// short, and the one before the moves eats more.
pub fn of(findings: &Findings, moves: &Range<usize>) -> f64 {
    let before = findings.estimates[moves.start];
    if before.is_proven {
        return 0.0;
    }
    NOISE * (before.possible - before.eaten) as f64
}

/// Rounds `loss` to a multiple of 1, 5, 10, 50, 100 and so on: the largest that cannot move it by more than its `noise`.
pub fn round(loss: usize, noise: f64, board_cells: f64) -> usize {
    let limit = (2.0 * noise).min(COARSEST_STEP * board_cells) as usize;
    let power = 10_usize.pow(limit.max(1).ilog10());
    let step = if 5 * power <= limit { 5 * power } else { power };
    (loss + step / 2) / step * step
}

/// Whether the first of `mistakes` lost more than each of the others, and more than nothing, even
/// if one of the estimates is off by all its noise.
pub fn is_first_clearly_worst(mistakes: &[Mistake]) -> bool {
    let Some((first, others)) = mistakes.split_first() else {
        return false;
    };
    // A proven loss may be larger than it seems, but not smaller.
    let noise = if first.is_proven { 0 } else { first.noise };
    let is_clearly_less = |other: &Mistake| other.loss() + noise.max(other.noise) < first.loss();
    noise < first.loss() && others.iter().all(is_clearly_less)
}

#[cfg(test)]
mod tests {
    use super::*;

    const STANDARD_CELLS: f64 = 79.0 * 22.0;

    fn is_clear(losses_and_noises: &[(usize, usize)]) -> bool {
        let mistake = |&(loss, noise)| Mistake {
            before: loss,
            noise,
            ..Mistake::default()
        };
        is_first_clearly_worst(&losses_and_noises.iter().map(mistake).collect::<Vec<_>>())
    }

    #[test]
    fn a_noisier_loss_is_rounded_more_coarsely_up_to_a_limit_that_grows_with_the_board() {
        let rounded =
            [0.0, 2.4, 2.5, 24.0, 25.0, 170.0].map(|noise| round(173, noise, STANDARD_CELLS));
        assert_eq!(rounded, [173, 173, 175, 170, 150, 150]);
        assert_eq!(round(173, 170.0, 10.0 * STANDARD_CELLS), 200);
    }

    #[test]
    fn a_mistake_is_the_worst_only_by_more_than_the_noise_of_either_loss() {
        assert!(is_clear(&[(250, 90), (106, 0), (50, 20)]));
        assert!(is_clear(&[(21, 0), (20, 0)]));
        assert!(!is_clear(&[(20, 0), (20, 0)]));
        assert!(!is_clear(&[(194, 90), (181, 0)]));
        assert!(!is_clear(&[(194, 0), (150, 0), (120, 90)]));
        assert!(!is_clear(&[(30, 90)]) && !is_clear(&[]));
    }

    #[test]
    fn a_proven_loss_cannot_shrink_but_another_may_outgrow_it() {
        let proven = |loss, noise| Mistake {
            before: loss,
            noise,
            is_proven: true,
            ..Mistake::default()
        };
        assert!(is_first_clearly_worst(&[proven(100, 90), proven(50, 9)]));
        assert!(!is_first_clearly_worst(&[proven(21, 5), proven(20, 5)]));
    }
}
