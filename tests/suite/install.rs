//! `make install` and `make uninstall`, of the programs under test.

use std::fs;
use std::path::Path;
use std::process::Command;

use harness::process::{Run, shell};
use harness::programs::{self, SCORE_FOLDER, workspace};
use tempfile::TempDir;

/// A source tree that has been built, and in which Cargo would fail.
fn built_tree() -> TempDir {
    let tree = TempDir::new().unwrap();
    shell(&format!(
        r#"cp -r Makefile Cargo.* man packaging common scores greed snake4 snake-ioccc "$TREE"
           mkdir -p "$TREE/target/release"; cd "$BUILT"; cp {} "$TREE/target/release"
           cd "$TREE"; echo {SCORE_FOLDER} > target/release/scoredir; mkdir -m 777 root; chmod -R a+rX ."#,
        programs::ALL.join(" ")
    ))
    .current_dir(workspace())
    .envs([("TREE", tree.path()), ("BUILT", programs::folder())])
    .succeed();
    tree
}

fn make(tree: &Path, arguments: &str) -> Command {
    let mut command = shell(&format!(
        "umask 077; make -s CARGO=false DESTDIR=root scoredir={SCORE_FOLDER} {arguments}"
    ));
    command
        .current_dir(tree)
        .env_remove("MAKEFLAGS")
        .env_remove("CARGO_TARGET_DIR")
        .env_remove("PREFIX");
    command
}

fn files(tree: &Path, format: &str) -> String {
    shell(&format!(
        "find . ! -type d -printf '%P {format}\\n' | LC_ALL=C sort"
    ))
    .current_dir(tree.join("root"))
    .succeed()
}

fn is_root() -> bool {
    shell("id -u").succeed() == "0\n"
}

#[test]
fn as_root_it_installs_set_gid_and_never_touches_a_score() {
    if !is_root() {
        return harness::skip("a set-gid install needs root");
    }
    let tree = built_tree();
    let scores = tree.path().join(format!("root{SCORE_FOLDER}/snake4.score"));
    make(tree.path(), "install PREFIX=/usr").succeed();
    let installed = files(tree.path(), "%u:%g %m");
    let (shared, others): (Vec<_>, Vec<_>) = installed
        .lines()
        .partition(|line| line.starts_with("usr/share/"));
    let wanted = [
        "usr/games/greed root:games 2755",
        "usr/games/snake root:root 755",
        "usr/games/snake-colours root:root 755",
        "usr/games/snake-play root:root 755",
        "usr/games/snake-termcaps root:root 755",
        "usr/games/snake4 root:games 2755",
        "usr/games/snake4scores root:root 755",
        "var/games-under-test/greed/greed.hs root:games 664",
        "var/games-under-test/snake4.score root:games 664",
    ];
    assert_eq!(others, wanted);
    // Seven manuals, of which four are links, three desktop entries and three icons.
    assert_eq!(
        (
            shared.len(),
            shared.iter().filter(|line| line.ends_with(" 644")).count()
        ),
        (13, 9)
    );
    assert!(programs::ALL.iter().all(|name| {
        tree.path()
            .join(format!("root/usr/share/man/man6/{name}.6"))
            .exists()
    }));

    fs::write(&scores, "kept").unwrap();
    make(tree.path(), "install PREFIX=/usr").succeed();
    make(tree.path(), "uninstall PREFIX=/usr").succeed();
    assert_eq!(
        files(tree.path(), "%s"),
        "var/games-under-test/greed/greed.hs 0\nvar/games-under-test/snake4.score 4\n"
    );
}

#[test]
fn without_root_or_the_group_it_says_that_scores_will_be_personal() {
    for group in ["games", "nonesuch"] {
        let tree = built_tree();
        let mut command = make(
            tree.path(),
            &format!("install bindir=/opt/bin snake_name=worm group={group}"),
        );
        if is_root() && group == "games" {
            std::os::unix::process::CommandExt::uid(&mut command, 61001);
        }
        assert!(command.succeed().contains("scores will be personal"));
        let installed = files(tree.path(), "%m %l");
        assert!(
            installed.contains("opt/bin/greed 755")
                && installed.contains("snake-play.6 777 worm.6"),
            "{installed}"
        );
        assert!(
            !installed.contains("2755") && !installed.contains("var/"),
            "{installed}"
        );
    }
}

#[test]
fn a_changed_source_or_score_folder_is_built_again() {
    let tree = built_tree();
    make(tree.path(), "install scoredir=/elsewhere")
        .run()
        .expect(2, "all");
    shell("touch -d tomorrow scores/src/lib.rs")
        .current_dir(tree.path())
        .succeed();
    make(tree.path(), "install").run().expect(2, "all");
}
