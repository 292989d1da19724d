//! Runs the real programs as players do: in a pseudo-terminal, on an X server, or installed set-gid.
//!
//! Anything unexpected panics, with the screen or the output in the message.

pub mod home;
pub mod machine;
pub mod process;
pub mod programs;
#[allow(unsafe_code)]
pub mod system;
pub mod terminal;
pub mod xserver;

use std::io::Write;
use std::time::{Duration, Instant};

/// Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(30);

/// Calls `attempt` until it returns `Some`, or the time is up.
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        let result = attempt();
        if result.is_some() || start.elapsed() > TIMEOUT {
            return result;
        }
        std::thread::sleep(
            (start.elapsed() / 10).clamp(Duration::from_micros(50), Duration::from_millis(20)),
        );
    }
}

/// Says that the present test cannot run here. In CI that is a failure.
pub fn skip(reason: &str) {
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    assert!(
        std::env::var_os("CI").is_none_or(|set| set.is_empty()),
        "{test} cannot run: {reason}"
    );
    report(&format!("SKIPPED {test}: {reason}"));
}

/// Whether one of these programs is missing, in which case the test is reported as skipped.
pub fn lacks(tools: &[&str]) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let is_missing =
        |tool: &&&str| !std::env::split_paths(&path).any(|folder| folder.join(tool).exists());
    tools
        .iter()
        .find(is_missing)
        .inspect(|tool| skip(&format!("{tool} is not installed")))
        .is_some()
}

/// Writes a line that shows even when the test passes.
pub fn report(line: &str) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

/// The size of a test that can be scaled up: the number in `variable`, or else `default`.
pub fn amount(variable: &str, default: u64) -> u64 {
    std::env::var(variable).map_or(default, |number| number.parse().expect(variable))
}
