//! Measures our programs beside Debian's, and prints a table. `docs/figures.md` quotes the main rows.
//!
//! The original and our release build take turns, and each figure is a median. A time is from start to
//! exit unless its function says otherwise. Between runs the times vary by up to a half and their ratios
//! by about a tenth. A row that divides a large input's time by a small one's shows how the cost grows.

mod listings;
mod noise;
mod plain_search;
mod replays;
mod solver;
mod terminals;
mod window;

use std::process::Command;
use std::time::{Duration, Instant};

use harness::machine::{self, GREED_SITE, PROGRAMS, SNAKE4_SITE};
use harness::programs;

#[derive(Clone, Copy, PartialEq)]
enum Whose {
    Original,
    Ours,
}

fn main() {
    assert!(
        programs::originals().is_some(),
        "the benchmark needs Debian's programs: tests/fetch-originals"
    );
    let tables = [(GREED_SITE, "greed-full.hs"), (SNAKE4_SITE, "full.score")]
        .map(|(site, file)| (site, programs::score_file(file)));
    machine::with_programs(&programs::release_folder(), || {
        tables
            .iter()
            .for_each(|(site, table)| std::fs::write(site, table).unwrap());
        print("| Measure | Original | Ours | Ratio |\n|---|--:|--:|--:|");
        let parts: [(&str, fn()); 7] = [
            ("listings", listings::measure),
            ("terminals", terminals::measure),
            ("window", window::measure),
            ("replays", replays::measure),
            ("solver", solver::measure),
            ("review", solver::measure_review),
            ("noise", noise::measure),
        ];
        let chosen = std::env::var("BENCH").unwrap_or_default();
        for (_, measure) in parts
            .iter()
            .filter(|(name, _)| chosen.is_empty() || chosen.contains(name))
        {
            measure();
        }
    });
}

/// Runs the program directly, so that no shell is timed with it.
fn program(whose: Whose, name: &str) -> Command {
    let folder = if whose == Whose::Original {
        "/original"
    } else {
        ""
    };
    let mut command = Command::new(format!("{PROGRAMS}{folder}/{name}"));
    command.env_clear().envs([
        ("HOME", "/var/home"),
        ("TERM", "xterm-256color"),
        ("LANG", "C.UTF-8"),
    ]);
    command
}

/// The medians of `rounds` measurements of each of two things, taken in turns.
fn medians<T: Copy>(rounds: usize, things: [T; 2], mut measure: impl FnMut(T) -> f64) -> [f64; 2] {
    medians_of((0..rounds).map(|_| things.map(&mut measure)).collect())
}

fn medians_of(pairs: Vec<[f64; 2]>) -> [f64; 2] {
    [0, 1].map(|side| {
        let mut values: Vec<f64> = pairs.iter().map(|pair| pair[side]).collect();
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    })
}

fn median(rounds: usize, mut measure: impl FnMut() -> f64) -> f64 {
    medians(rounds.div_ceil(2), [(); 2], |()| measure())[0]
}

fn compare(name: &str, rounds: usize, measure: impl FnMut(Whose) -> f64) {
    print_pair(
        name,
        medians(rounds, [Whose::Original, Whose::Ours], measure),
    );
}

fn print_pair(name: &str, [original, ours]: [f64; 2]) {
    print(&format!(
        "| {name} | {original:.2} | {ours:.2} | {:.2} |",
        ours / original
    ));
}

fn ours_alone(name: &str, value: f64) {
    print(&format!("| {name} | | {value:.2} | |"));
}

fn print(line: &str) {
    common::process::output::print(format!("{line}\n")).unwrap();
}

fn milliseconds(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1000.0
}

/// How long `command` takes to run to its end, in milliseconds.
fn time(command: &mut Command) -> f64 {
    let start = Instant::now();
    assert!(
        command
            .stdout(std::process::Stdio::null())
            .status()
            .unwrap()
            .success()
    );
    milliseconds(start.elapsed())
}

/// The mean tick in milliseconds, from when a snake at level 1, heading east, reaches two columns.
fn mean_tick(mut has_reached: impl FnMut(usize) -> bool) -> f64 {
    const COLUMNS: [usize; 2] = [35, 59];
    const TICKS_PER_STEP: usize = 5;
    let [first, last] = COLUMNS.map(|column| {
        let start = Instant::now();
        while !has_reached(column) {
            assert!(
                start.elapsed().as_secs() < 10,
                "the snake has run into something; try again"
            );
            std::thread::sleep(Duration::from_micros(200));
        }
        Instant::now()
    });
    milliseconds(last - first) / (TICKS_PER_STEP * (COLUMNS[1] - COLUMNS[0])) as f64
}
