//! How much greed's solver eats, and how well a review agrees with a much longer one.

use std::ops::Range;
use std::thread::sleep;
use std::time::{Duration, Instant};

use harness::process::{Process, Run};
use serde_json::Value;

use crate::plain_search::{self, CELLS};
use crate::{Whose, ours_alone, program};

/// None of these seeds was used for tuning.
const SEEDS: Range<u32> = 101..131;
/// The slower rows use only the first few.
const TEN_SEEDS: Range<u32> = 101..111;
const FIVE_SEEDS: Range<u32> = 101..106;
/// A beam of this width takes the plain search about two seconds.
const PLAIN_BEAM: usize = 1100;
/// A review is compared with one that does this many times as much work.
const LONGER: u64 = 20;

pub fn measure() {
    report("solver, 2 s", SEEDS, CELLS, |seed| {
        score(start_solver(seed, "79x22", 2))
    });
    report("plain search", SEEDS, CELLS, |seed| {
        plain_search::search(seed, PLAIN_BEAM)
    });
    report(
        "solver, interrupted after 1 s of 60",
        TEN_SEEDS,
        CELLS,
        |seed| {
            let solver = start_solver(seed, "79x22", 60);
            sleep(Duration::from_secs(1));
            solver.signal(libc::SIGINT);
            score(solver)
        },
    );
    report("solver, 2 s, stopped for 2 s", FIVE_SEEDS, CELLS, |seed| {
        let solver = start_solver(seed, "79x22", 2);
        sleep(Duration::from_millis(100));
        solver.signal(libc::SIGSTOP);
        sleep(Duration::from_secs(2));
        solver.signal(libc::SIGCONT);
        score(solver)
    });
    for (width, height) in [(237, 60), (400, 200), (999, 999)] {
        let board = format!("{width}x{height}");
        report(
            &format!("solver, {board}, 5 s"),
            FIVE_SEEDS,
            width * height,
            |seed| score(start_solver(seed, &board, 5)),
        );
    }
}

/// Reviews two sets of games. The second has the first games after those of the first in which the
/// default review finds a worst mistake that it cannot prove.
pub fn measure_review() {
    compare_reviews("any games", SEEDS.map(ReviewedGame::new));
    let later = (SEEDS.end..).map(ReviewedGame::new);
    let unproven = later.filter(|game| game.review["mistakes"][0]["proven"] == false);
    compare_reviews("worst mistake not proven", unproven.take(SEEDS.len()));
}

/// A scripted player's game, with its default review.
struct ReviewedGame {
    recording: String,
    review: Value,
    seconds: f64,
}

impl ReviewedGame {
    fn new(seed: u32) -> Self {
        let keys = plain_search::scripted_game(seed, 2 + seed as usize % 5);
        let recording = format!("seed {seed}\nmoves {keys}\n");
        let start = Instant::now();
        Self {
            review: review(&recording, None),
            seconds: start.elapsed().as_secs_f64(),
            recording,
        }
    }
}

fn compare_reviews(set: &str, games: impl Iterator<Item = ReviewedGame>) {
    let (mut agreed, mut unproven, mut seconds) = (0, 0, Vec::new());
    for game in games {
        let effort = LONGER * game.review["effort"].as_u64().unwrap();
        let long = review(&game.recording, Some(effort));
        let [worst, true_worst] = [&game.review, &long].map(|review| &review["mistakes"][0]);
        agreed += u32::from(worst["move"] == true_worst["move"]);
        unproven += u32::from(true_worst["proven"] == false);
        seconds.push(game.seconds);
    }
    let count = seconds.len();
    let rows = [
        ("same worst move as the longer review", agreed.into()),
        ("not proven by the longer review", unproven.into()),
        ("mean time (s)", seconds.iter().sum::<f64>() / count as f64),
        ("longest time (s)", seconds.into_iter().fold(0.0, f64::max)),
    ];
    for (measure, value) in rows {
        ours_alone(&format!("review of {count}, {set}: {measure}"), value);
    }
}

fn review(recording: &str, effort: Option<u64>) -> Value {
    std::fs::write("/var/home/game", recording).unwrap();
    let review = program(Whose::Ours, "greed-replay")
        .args(["review", "/var/home/game", "--json"])
        .args(effort.map(|effort| format!("--effort={effort}")))
        .succeed();
    serde_json::from_str(&review).unwrap()
}

fn start_solver(seed: u32, board: &str, seconds: u32) -> Process {
    let mut command = program(Whose::Ours, "greed-replay");
    command.arg("solve").args([
        format!("--seed={seed}"),
        format!("--board={board}"),
        format!("--seconds={seconds}"),
    ]);
    Process::start_piped(&mut command, "")
}

/// Waits for the solver's line, and returns the score that the game's rules give it.
fn score(solver: Process) -> usize {
    let line = solver.finish().cleanly();
    let checked = program(Whose::Ours, "greed-replay")
        .args(["check", "-"])
        .run_with_input(&line);
    checked.cleanly().trim().parse().unwrap()
}

fn report(name: &str, seeds: Range<u32>, cells: usize, score: impl Fn(u32) -> usize) {
    let start = Instant::now();
    let shares: Vec<f64> = seeds
        .map(|seed| score(seed) as f64 * 100.0 / cells as f64)
        .collect();
    let count = shares.len() as f64;
    let rows = [
        ("mean share eaten (%)", shares.iter().sum::<f64>() / count),
        (
            "worst share (%)",
            shares.iter().copied().fold(100.0, f64::min),
        ),
        (
            "time for a board (s)",
            start.elapsed().as_secs_f64() / count,
        ),
    ];
    for (measure, value) in rows {
        ours_alone(&format!("{name}: {measure}"), value);
    }
}
