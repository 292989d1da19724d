//! How much of a standard board greed's solver eats, beside a plain search.

use std::time::Instant;

use harness::process::Run;

use crate::plain_search::{self, CELLS};
use crate::{Whose, ours_alone, program};

/// None of them was used for tuning.
const SEEDS: std::ops::Range<u32> = 101..131;
/// About two seconds' worth.
const PLAIN_BEAM: usize = 1100;

pub fn measure() {
    report("solver, 2 s", |seed| {
        let line = program(Whose::Ours, "greed-replay")
            .args(["solve", "--seconds=2", &format!("--seed={seed}")])
            .succeed();
        let checked = program(Whose::Ours, "greed-replay")
            .args(["check", "-"])
            .run_with_input(&line);
        checked.cleanly().trim().parse().unwrap()
    });
    report("plain search", |seed| {
        plain_search::search(seed, PLAIN_BEAM)
    });
}

fn report(name: &str, score: impl Fn(u32) -> usize) {
    let start = Instant::now();
    let shares: Vec<f64> = SEEDS
        .map(|seed| score(seed) as f64 * 100.0 / CELLS as f64)
        .collect();
    ours_alone(
        &format!("{name}: mean share eaten (%)"),
        shares.iter().sum::<f64>() / shares.len() as f64,
    );
    ours_alone(
        &format!("{name}: worst share (%)"),
        shares.iter().copied().fold(100.0, f64::min),
    );
    ours_alone(
        &format!("{name}: time for a board (s)"),
        start.elapsed().as_secs_f64() / shares.len() as f64,
    );
}
