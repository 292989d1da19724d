//! Listing and merging score tables.

use std::fs;
use std::process::Command;

use harness::process::Run;

use crate::{Whose, compare, medians, ours_alone, program, time};

pub fn measure() {
    for (what, name) in [
        ("`greed -s`, 10 entries", "greed"),
        ("`snake4scores`, 200 entries", "snake4scores"),
    ] {
        compare(&format!("{what}: time (ms)"), 1001, |whose| {
            time(program(whose, name).arg("-s"))
        });
        compare(&format!("{what}: memory (MB)"), 51, |whose| {
            let mut measured = Command::new("/usr/bin/time");
            measured
                .args(["--format=%M"])
                .arg(program(whose, name).get_program())
                .arg("-s");
            measured
                .env_clear()
                .env("HOME", "/var/home")
                .run()
                .stderr
                .trim()
                .parse::<f64>()
                .unwrap()
                / 1000.0
        });
    }

    let [small, large] = medians(31, [2_000, 20_000], |entries| {
        let line = |number| {
            format!(
                "user{number},User,{},3,2020-01-01 00:00:00\n",
                number * 7919 % 100_003
            )
        };
        fs::write("/var/source", (0..entries).map(line).collect::<String>()).unwrap();
        fs::write("/var/target", "").unwrap();
        time(
            program(Whose::Ours, "snake4")
                .env("SNAKE4_SCOREFILE", "/var/target")
                .args(["-M", "/var/source"]),
        )
    });
    ours_alone("merging 20,000 entries, over merging 2,000", large / small);
}
