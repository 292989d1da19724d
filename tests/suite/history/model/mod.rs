//! Random sequences of play, kills, resumes, retries, dailies, syncs, deletions and changes of the clock,
//! on a player's two machines and a friend's. After each of those `steps`, `checks` compares the lists
//! and the tables with the `world`, which is a plain model of the four rules and of the daily.

mod checks;
mod steps;
mod world;

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use world::World;

/// `MODEL_RUNS` sets the number of sequences. Between them they must have each of the `rare_events`.
fn run_sequences(game: &'static str, rare_events: &[&str]) {
    let mut seen = BTreeSet::new();
    for seed in 0..harness::amount("MODEL_RUNS", 8) as u32 {
        let mut world = World::new(game, seed);
        for step in 0..80 {
            let checked = catch_unwind(AssertUnwindSafe(|| {
                world.step();
                world.check();
            }));
            assert!(checked.is_ok(), "{game}, sequence {seed}, step {step}");
        }
        seen.extend(world.seen);
    }
    for event in EVENTS_IN_BOTH.iter().chain(rare_events) {
        assert!(seen.contains(event), "no sequence had {event}");
    }
}

const EVENTS_IN_BOTH: [&str; 7] = [
    "a lower continuation",
    "a second continuation",
    "a deleted earlier part",
    "a killed continuation",
    "a continuation of a killed game",
    "two resumes of an open game at once",
    "a friend's unfinished game",
];

#[test]
fn in_greed_no_row_best_streak_or_reported_daily_is_lost() {
    run_sequences(
        "greed",
        &[
            "a replaced row beside its twin",
            "a streak with a running daily",
            "an attempt after a reported daily",
        ],
    );
}

#[test]
fn in_snake4_no_row_goes_down_and_no_best_is_lost_while_its_file_is_there() {
    run_sequences("snake4", &[]);
}
