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
        r#"cp -r Makefile Cargo.* LICENSE man packaging common scores greed snake4 snake-ioccc "$TREE"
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
        "usr/games/gamescores root:root 755",
        "usr/games/greed root:games 2755",
        "usr/games/greed-replay root:root 755",
        "usr/games/snake root:root 755",
        "usr/games/snake-colours root:root 755",
        "usr/games/snake-play root:root 755",
        "usr/games/snake-replay root:root 755",
        "usr/games/snake-termcaps root:root 755",
        "usr/games/snake4 root:games 2755",
        "usr/games/snake4-replay root:root 755",
        "usr/games/snake4scores root:games 2755",
        "var/games-under-test/greed/greed.hs root:games 664",
        "var/games-under-test/snake4.score root:games 664",
    ];
    assert_eq!(others, wanted);
    // Eleven manuals, of which four are links, three desktop entries, three icons and two notices.
    assert_eq!(
        (
            shared.len(),
            shared.iter().filter(|line| line.ends_with(" 644")).count()
        ),
        (19, 15)
    );
    assert!(programs::ALL.iter().all(|name| {
        tree.path()
            .join(format!("root/usr/share/man/man6/{name}.6"))
            .exists()
    }));

    assert!(installed.contains("usr/share/doc/unix-games/THIRD-PARTY-NOTICES"));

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
        .expect(2, ": all] Error");
    shell("touch -d tomorrow scores/src/lib.rs")
        .current_dir(tree.path())
        .succeed();
    make(tree.path(), "install").run().expect(2, ": all] Error");
}

#[test]
fn a_staged_install_can_leave_out_the_score_files_and_its_manuals_name_the_snake_as_installed() {
    let tree = built_tree();
    make(
        tree.path(),
        "install PREFIX=/usr scorefiles=no snake_name=worm",
    )
    .succeed();
    assert!(!tree.path().join("root/var").exists());
    let manual = fs::read_to_string(tree.path().join("root/usr/share/man/man6/worm.6")).unwrap();
    assert!(
        manual.contains("\n.B worm\n")
            && manual.contains("SIZE=7 worm\n")
            && manual.contains("\nworm, ")
    );
    assert!(
        !manual
            .lines()
            .any(|line| line.ends_with(" snake") && line.contains(['=', 'B'])),
        "{manual}"
    );
}

/// Runs the set-up script where the only programs are a few of POSIX's and these, each a line of shell.
fn set_up_with(programs: &[(&str, &str)], purpose: &str) -> harness::process::Finished {
    let bin = TempDir::new().unwrap();
    let mut script =
        "for tool in sh sed awk cut tr dirname uname; do ln -s $(command -v $tool) .; done"
            .to_owned();
    for (name, line) in programs {
        script += &format!("; printf '#!/bin/sh\\n%s\\n' '{line}' > {name}; chmod +x {name}");
    }
    shell(&script).current_dir(&bin).succeed();
    Command::new(workspace().join("packaging/install-tools"))
        .arg(purpose)
        .env_clear()
        .env("PATH", bin.path())
        .run()
}

#[test]
fn the_set_up_script_compares_versions_as_numbers_and_says_how_to_get_rust() {
    for (version, is_enough) in [
        ("1.88.0", true),
        ("1.95.0", true),
        ("1.100.0-nightly", true),
        ("2.0.0", true),
        ("1.9.0", false),
        ("1.63.0", false),
    ] {
        let checked = set_up_with(
            &[
                ("rustc", &format!("echo rustc {version}")),
                ("cargo", ""),
                ("apt-get", ""),
            ],
            "rust",
        );
        checked.expect(
            i32::from(!is_enough),
            if is_enough { "" } else { "rustc-web cargo-web" },
        );
    }
    set_up_with(&[], "rust").expect(1, "Rust 1.88 or later is needed, with Cargo (found: none)");
}

#[test]
fn the_set_up_script_prints_each_systems_command() {
    for (manager, command) in [
        ("brew", "    brew install pkgconf ncurses\n"),
        ("pkg", "'pkg install pkgconf ncurses'"),
        ("apk", "'apk add pkgconf ncurses-dev'"),
        ("pacman", "'pacman -S --needed pkgconf ncurses'"),
    ] {
        set_up_with(
            &[
                ("rustc", "echo rustc 1.95.0"),
                ("cargo", ""),
                ("cc", ""),
                (manager, ""),
            ],
            "build",
        )
        .expect(1, command);
    }
}
