//! Runs `make` with the real Cargo, on stand-ins for the programs that compile in a moment.

use std::fs;
use std::path::Path;

use harness::home::Home;
use harness::process::{Run, shell};
use harness::programs;
use harness::terminal::Terminal;
use tempfile::TempDir;

use crate::helpers::source_tree::{built_tree, make};

/// Replaces the workspace with four small packages, whose programs print where they were built.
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
        echo 'fn main() { println!(env!("OUT_DIR")); }' > greed/src/bin/$program.rs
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
