//! Where the programs under test are. They are built on first use, so they are never stale.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use serde_json::Value;

use crate::process::Run;

/// Built in as the site-wide folder, so that no test can touch a real one. It exists only in a `Machine`.
pub const SCORE_FOLDER: &str = "/var/games-under-test";

/// The names of all the programs.
pub const ALL: [&str; 11] = [
    "greed",
    "snake4",
    "snake4scores",
    "snake",
    "snake-termcaps",
    "snake-colours",
    "snake-play",
    "gamescores",
    "greed-replay",
    "snake4-replay",
    "snake-replay",
];

/// The top folder of the source.
pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The folder with the recordings and other test data.
pub fn recordings() -> PathBuf {
    workspace().join("tests/recordings")
}

/// The contents of one of the made-up score files.
pub fn score_file(name: &str) -> Vec<u8> {
    std::fs::read(recordings().join("score-files").join(name)).unwrap()
}

/// The folder with the programs, and the examples under it.
pub fn folder() -> &'static Path {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    BUILT.get_or_init(|| {
        build(
            "under-test",
            "checked",
            &[
                "--workspace",
                "--exclude=harness",
                "--lib",
                "--bins",
                "--examples",
            ],
        )
    })
}

/// The same programs as they are shipped, for measuring.
pub fn release_folder() -> PathBuf {
    build(
        "under-test",
        "release",
        &["--workspace", "--exclude=harness", "--lib", "--bins"],
    )
}

/// Builds snake4 without its window, and returns the path of the program.
pub fn snake4_without_x11() -> PathBuf {
    build(
        "without-x11",
        "checked",
        &["--package=snake4", "--no-default-features"],
    )
    .join("snake4")
}

fn build(name: &str, profile: &str, selection: &[&str]) -> PathBuf {
    let target = workspace().join("target").join(name);
    let messages = Command::new(env!("CARGO"))
        .args(["build", "--locked", "--profile", profile])
        .arg("--message-format=json-render-diagnostics")
        .args(selection)
        .current_dir(workspace())
        .envs([
            ("GAMES_SCORE_DIR", Path::new(SCORE_FOLDER)),
            ("CARGO_TARGET_DIR", &target),
        ])
        .succeed();
    // With a `build.target` in Cargo's configuration, the folder is one level further down.
    let folder_in = |line: &str| {
        let message: Value = serde_json::from_str(line).ok()?;
        let program = Path::new(message["executable"].as_str()?);
        program
            .ancestors()
            .find(|folder| folder.ends_with(profile))
            .map(Path::to_owned)
    };
    messages.lines().find_map(folder_in).unwrap()
}

/// Debian's packages and their unpacked files, if `tests/fetch-originals` has got them.
pub fn originals() -> Option<PathBuf> {
    Some(workspace().join("target/originals"))
        .filter(|folder| folder.join("usr/games/snake4").exists())
}

/// As [`originals`], but without them the test is reported as skipped.
pub fn originals_or_skip() -> Option<PathBuf> {
    if originals().is_none() {
        crate::skip("Debian's greed and snake4 are not there (tests/fetch-originals)");
    }
    originals()
}
