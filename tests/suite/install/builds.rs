//! Runs `make` with the real Cargo, on stand-ins for the programs that compile in a moment.

use std::fs;
use std::path::Path;

use harness::home::Home;
use harness::process::{Run, shell};
use harness::programs;
use harness::terminal::Terminal;
use tempfile::TempDir;

use crate::helpers::source_tree::{built_tree, make};

/// Replaces the workspace with four small packages, whose programs print their score folder,
/// where they were built, and whether they were given `--cfg users_flag`.
const STAND_INS: &str = r#"
    rm -r target Cargo.* greed snake4 snake-ioccc scores
    echo 'workspace = { members = ["greed", "snake4", "snake-ioccc", "scores"], resolver = "3" }' > Cargo.toml
    for folder in greed snake4 snake-ioccc scores; do
        name=$folder; [ $name != scores ] || name=gamescores
        mkdir -p $folder/src/bin; touch $folder/src/lib.rs
        printf 'package = { name = "%s", edition = "2024" }\n' $name > $folder/Cargo.toml
    done
    echo 'fn main() {}' > greed/build.rs
    for program in "$@"; do
        echo 'fn main() { println!("{} {} {}", env!("GAMES_SCORE_DIR"), env!("OUT_DIR"), cfg!(users_flag)); }' \
            > greed/src/bin/$program.rs
    done
    "$CARGO" generate-lockfile --offline --quiet
"#;

fn unbuilt_tree() -> TempDir {
    let tree = built_tree();
    shell(STAND_INS)
        .arg("sh")
        .args(programs::ALL)
        .env("CARGO", env!("CARGO"))
        .current_dir(&tree)
        .succeed();
    tree
}

/// Asserts that every installed program runs, and was built under `folder`.
#[track_caller]
fn assert_installed_from(tree: &Path, folder: &str) {
    let printed = shell("for program in root/usr/local/[bg]*/*; do $program; done")
        .current_dir(tree)
        .succeed();
    let is_from_there = |line: &&str| line.contains(&format!("/{folder}/release/build/"));
    let count = printed.lines().filter(is_from_there).count();
    assert_eq!(count, programs::ALL.len(), "{folder}: {printed}");
}

#[test]
fn it_installs_what_cargo_built_wherever_cargo_put_it() {
    let host = shell("rustc --print host-tuple")
        .succeed()
        .trim()
        .to_owned();
    let with_cargo = format!("CARGO='{}'", env!("CARGO"));
    let tree = unbuilt_tree();
    let tree = tree.path();
    fs::create_dir(tree.join(".cargo")).unwrap();
    // Each build is made beside the earlier ones, which must not be mistaken for it.
    for (setting, configuration, folder) in [
        (
            Some(("CARGO_BUILD_TARGET", &*host)),
            String::new(),
            format!("target/{host}"),
        ),
        (
            Some(("CARGO_BUILD_TARGET_DIR", "my builds")),
            String::new(),
            "my builds".to_owned(),
        ),
        (
            Some(("CARGO_TARGET_DIR", "other")),
            format!("build.target = '{host}'"),
            format!("other/{host}"),
        ),
        (
            None,
            "build.target-dir = 'configured'".to_owned(),
            "configured".to_owned(),
        ),
    ] {
        fs::write(tree.join(".cargo/config.toml"), configuration).unwrap();
        let run_make = |arguments: &str| make(tree, arguments).envs(setting).succeed();
        run_make(&format!("install {with_cargo}"));
        assert_installed_from(tree, &folder);
        assert!(
            run_make(&format!("play {with_cargo}")).contains(&format!("{folder}/release/build"))
        );

        // Cargo is not run again, whether the setting is still there or sudo has removed it.
        for setting in [setting, None] {
            make(tree, "uninstall").succeed();
            make(tree, "install").envs(setting).succeed();
            assert_installed_from(tree, &folder);
        }
        assert!(!tree.join("target/release/greed").exists());
    }
    make(tree, "install CARGO_TARGET_DIR=new")
        .run()
        .expect(2, ": all] Error");
}

#[test]
fn the_score_folder_is_built_into_the_programs() {
    let tree = unbuilt_tree();
    let arguments = format!("play scoredir='/my scores' CARGO='{}'", env!("CARGO"));
    let printed = make(tree.path(), &arguments).succeed();
    assert!(printed.contains("\n/my scores /"), "{printed}");
}

#[test]
fn make_play_builds_with_the_users_flags_wherever_they_are_set() {
    let tree = unbuilt_tree();
    let tree = tree.path();
    fs::create_dir(tree.join(".cargo")).unwrap();
    let as_text = "build.rustflags = '--cfg users_flag'";
    for (variable, configuration, has_flag) in [
        (None, as_text, true),
        (Some(("RUSTFLAGS", "")), as_text, false),
        (None, "build.rustflags = ['--cfg', 'users_flag']", true),
        (
            None,
            "target.'cfg(unix)'.rustflags = '--cfg users_flag'",
            true,
        ),
        (Some(("RUSTFLAGS", "--cfg users_flag")), "", true),
        (
            Some(("CARGO_BUILD_RUSTFLAGS", "--cfg users_flag")),
            "",
            true,
        ),
        (
            Some(("CARGO_ENCODED_RUSTFLAGS", "--cfg\x1fusers_flag")),
            "",
            true,
        ),
    ] {
        fs::write(tree.join(".cargo/config.toml"), configuration).unwrap();
        let printed = make(tree, &format!("play CARGO='{}'", env!("CARGO")))
            .env("CARGO_HOME", tree.join("cargo-home"))
            .env_remove("RUSTFLAGS")
            .env_remove("CARGO_ENCODED_RUSTFLAGS")
            .envs(variable)
            .succeed();
        assert!(
            printed.ends_with(&format!("/out {has_flag}\n")),
            "{variable:?} {configuration}: {printed}"
        );
    }
}

#[test]
fn a_bsd_make_asks_for_gmake_whatever_the_target() {
    if harness::lacks(&["bmake"]) {
        return;
    }
    let tree = built_tree();
    for target in ["", "play", "install", "uninstall", "test", "help"] {
        let finished = shell(&format!("bmake DESTDIR=root {target}"))
            .env_remove("MAKEFLAGS")
            .current_dir(&tree)
            .run();
        assert_ne!(finished.status, 0);
        assert_eq!(
            finished.stderr, "GNU make is needed; try gmake.\n",
            "{target}"
        );
    }
}

#[test]
fn a_program_that_is_missing_or_empty_is_never_installed() {
    let tree = built_tree();
    fs::write(tree.path().join("target/release/greed"), "").unwrap();
    make(tree.path(), "install").run().expect(2, ": all] Error");

    fs::remove_file(tree.path().join("target/release/greed")).unwrap();
    make(tree.path(), "install CARGO=true")
        .run()
        .expect(2, "no folder");
    assert!(!tree.path().join("target/release/greed").exists());
    assert_eq!(fs::read_dir(tree.path().join("root")).unwrap().count(), 0);
}

#[test]
fn make_play_names_the_replay_program_after_the_game_but_only_on_a_terminal() {
    let (tree, home) = (built_tree(), Home::default());
    let line = format!("make -s -C {} start GAME=snake-play", tree.path().display());
    assert!(!home.output(&line).contains("snake-replay"));
    let mut terminal = Terminal::start(home.command(&line));
    terminal.send("n\nq\n");
    assert_eq!(terminal.finish(), 0);
    let last = terminal.closing_lines().pop().unwrap();
    assert!(
        last.ends_with(", run target/release/snake-replay"),
        "{last}"
    );
}
