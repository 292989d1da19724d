//! Runs `make install` and `make uninstall` with the programs under test, into a scratch folder.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use harness::process::{Run, shell};
use harness::programs::{self, SCORE_FOLDER};

use crate::helpers::source_tree::{built_tree, make};

/// Lists what is installed, one file to a line: its path, and then `format` as `find -printf` expands it.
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
        "usr/bin/gamescores root:root 755",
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
    // Four of the manuals are symbolic links. Everyone can read the other files, despite the umask.
    let count_mode = |mode| shared.iter().filter(|line| line.ends_with(mode)).count();
    assert_eq!(count_mode(" 777"), 4);
    assert_eq!(count_mode(" 644"), shared.len() - 4, "{installed}");
    assert!(programs::ALL.iter().all(|name| {
        tree.path()
            .join(format!("root/usr/share/man/man6/{name}.6"))
            .exists()
    }));

    for file in [
        "applications/greed.desktop",
        "applications/snake.desktop",
        "applications/snake4.desktop",
        "doc/unix-games/LICENSE",
        "doc/unix-games/SECURITY.md",
        "doc/unix-games/THIRD-PARTY-NOTICES",
        "doc/unix-games/differences.md",
        "doc/unix-games/running-a-site.md",
        "doc/unix-games/score-files.md",
        "icons/hicolor/scalable/apps/greed.svg",
        "icons/hicolor/scalable/apps/snake.svg",
        "icons/hicolor/scalable/apps/snake4.svg",
        "metainfo/unix_games.clones.snake4.metainfo.xml",
    ] {
        assert!(installed.contains(&format!("usr/share/{file} ")), "{file}");
    }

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
        // With a bindir of the user's choice, no program is put anywhere else.
        assert!(installed.contains("opt/bin/gamescores 755") && !installed.contains("local/bin"));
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

#[test]
fn gamescores_goes_in_bin_wherever_the_games_folder_leads() {
    let tree = built_tree();
    let prefix = tree.path().join("root/prefix");
    let elsewhere = tree.path().join("root/elsewhere");
    let unstaged = format!("DESTDIR= PREFIX={} scorefiles=no", prefix.display());

    // The games folder may itself be a link: to another disk, or to bin.
    fs::create_dir_all(&elsewhere).unwrap();
    for games in [&elsewhere, &prefix.join("bin")] {
        fs::create_dir_all(prefix.join("bin")).unwrap();
        symlink(games, prefix.join("games")).unwrap();
        make(tree.path(), &format!("install {unstaged}")).succeed();
        let mut gamescores = Command::new(prefix.join("bin/gamescores"));
        assert!(gamescores.arg("--help").succeed().contains("merge"));
        assert!(!elsewhere.join("gamescores").exists());
        make(tree.path(), &format!("uninstall {unstaged}")).succeed();
        assert_eq!(fs::read_dir(games).unwrap().count(), 0);
        fs::remove_dir_all(&prefix).unwrap();
    }
}

#[test]
fn it_says_when_the_programs_are_not_on_path() {
    let tree = built_tree();
    let install_with_path = |path| {
        make(tree.path(), "install PREFIX=/opt/x")
            .env("PATH", path)
            .succeed()
    };
    let note = "/opt/x/games is not on PATH";
    assert!(install_with_path("/usr/bin:/bin:/opt/x/games-old").contains(note));
    assert!(!install_with_path("/usr/bin:/opt/x/games:/bin").contains(note));
}

#[test]
fn the_installed_guide_names_the_score_folder_of_the_build() {
    let tree = built_tree();
    make(tree.path(), "install").succeed();
    let guide = "root/usr/local/share/doc/unix-games/running-a-site.md";
    let guide = fs::read_to_string(tree.path().join(guide)).unwrap();
    for table in ["greed/greed.hs", "snake4.score"] {
        assert!(guide.contains(&format!("{SCORE_FOLDER}/{table}")));
        assert!(!guide.contains(&format!("/var/games/{table}")));
    }
}

#[test]
fn the_installed_guides_link_only_to_each_other() {
    let tree = built_tree();
    make(tree.path(), "install").succeed();
    let folder = tree.path().join("root/usr/local/share/doc/unix-games");
    for guide in [
        "differences.md",
        "recordings.md",
        "running-a-site.md",
        "score-files.md",
        "SECURITY.md",
    ] {
        let text = fs::read_to_string(folder.join(guide)).unwrap();
        for link in text.split("](").skip(1) {
            let page = link.split([')', '#']).next().unwrap();
            assert!(folder.join(page).exists(), "{guide} links to {page}");
        }
    }
}

#[test]
fn the_folders_follow_gnus_conventions_and_the_command_line_beats_the_environment() {
    let tree = built_tree();
    for (arguments, programs, data, documents) in [
        ("", "env", "env/share", "env/share"),
        ("prefix=/usr", "usr", "usr/share", "usr/share"),
        ("PREFIX=/usr", "usr", "usr/share", "usr/share"),
        ("exec_prefix=/arch", "arch", "env/share", "env/share"),
        ("datarootdir=/all", "env", "all", "all"),
        ("datadir=/data", "env", "data", "env/share"),
        (
            "prefix='/a/games  b'",
            "a/games  b",
            "a/games  b/share",
            "a/games  b/share",
        ),
    ] {
        let run_make = |target| {
            make(tree.path(), &format!("{target} scorefiles=no {arguments}"))
                .env("PREFIX", "/env")
                .succeed();
            files(tree.path(), "%y")
        };
        let installed = run_make("install");
        for file in [
            format!("{programs}/games/greed f"),
            format!("{programs}/bin/gamescores f"),
            format!("{data}/applications/greed.desktop f"),
            format!("{documents}/man/man6/greed.6 f"),
            format!("{documents}/doc/unix-games/LICENSE f"),
        ] {
            assert!(
                installed.lines().any(|line| line == file),
                "{arguments}: {installed}"
            );
        }
        assert_eq!(run_make("uninstall"), "", "{arguments}");
    }
}

#[test]
fn each_system_has_its_own_default_folders() {
    let tree = built_tree();
    for (system, programs, manuals) in [
        ("Linux", "games", "share/man"),
        ("Darwin", "bin", "share/man"),
        ("FreeBSD", "bin", "share/man"),
        ("NetBSD", "bin", "man"),
        ("OpenBSD", "bin", "man"),
    ] {
        shell(r#"mkdir -p fake; printf '#!/bin/sh\necho %s\n' "$0" > fake/uname; chmod +x fake/uname"#)
            .arg(system)
            .current_dir(&tree)
            .succeed();
        let run_make = |target| {
            let path = format!("{}/fake:/usr/bin:/bin", tree.path().display());
            make(tree.path(), &format!("{target} scorefiles=no"))
                .env("PATH", path)
                .succeed();
            files(tree.path(), "%y")
        };
        let installed = run_make("install");
        for file in [
            format!("{programs}/greed"),
            format!("{manuals}/man6/greed.6"),
            "bin/gamescores".to_owned(),
        ] {
            let line = format!("usr/local/{file} f\n");
            assert!(installed.contains(&line), "{system}: {installed}");
        }
        assert_eq!(run_make("uninstall"), "", "{system}");
    }
}
