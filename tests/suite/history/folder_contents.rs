//! History folders as they are found: with copies, side files, broken files and very many files.

use std::fs;

use harness::home::Home;
use harness::process::{Run, latin1};
use harness::programs;
use serde_json::Value;

use crate::helpers::history::{home_with, id_of};
use crate::helpers::samples::{GREED, NAMES, SAMPLES};

#[test]
fn copies_of_a_recording_are_one_recording_and_side_files_are_ignored() {
    for (name, text) in SAMPLES {
        let home = home_with(name, &[text.to_owned()]);
        let list = || home.output(&format!("GAMES_HISTORY=. {name}-replay --json"));
        let (before, text) = (list(), latin1(&home.read(&format!("{name}/0.txt"))));
        for (file, contents) in [
            ("0.txt~", text.clone()),
            ("#0.txt#", format!("# mine\n{text}")),
            (
                "0 (conflicted copy 2026-01-31).txt",
                text.replace('\n', "\r\n"),
            ),
            ("0.sync-conflict-20260131-235959-ABCDEFG.txt", text.clone()),
            (
                "0.txt:Zone.Identifier",
                "[ZoneTransfer]\r\nZoneId=3\r\n".to_owned(),
            ),
            (
                "0.txt\u{F03A}Zone.Identifier",
                "[ZoneTransfer]\r\nZoneId=3\r\n".to_owned(),
            ),
            ("0.txt.sha256", "0123abcd  0.txt\n".to_owned()),
            ("Thumbs.db", "\0\0\0".to_owned()),
        ] {
            home.write(&format!("{name}/{file}"), contents);
            assert_eq!(list(), before, "{file}");
        }
    }
}

#[test]
fn a_false_or_cut_recording_is_no_best_and_every_command_that_plays_it_warns() {
    for name in NAMES {
        let whole =
            fs::read_to_string(programs::recordings().join(format!("kept/{name}.txt"))).unwrap();
        let lines = whole
            .lines()
            .filter(|line| !line.starts_with("origin") && !line.starts_with("played"));
        let whole =
            lines
                .collect::<Vec<_>>()
                .join("\n")
                .replacen("\nseed", "\norigin fair\nseed", 1);
        let first_moves = whole.find("\nmoves").unwrap();
        // One has no moves at all, and the other only its first line of them.
        let second_line = first_moves + 1 + whole[first_moves + 1..].find('\n').unwrap_or(7);
        for broken in [&whole[..first_moves], &whole[..second_line]] {
            let home = home_with(name, &[broken.to_owned()]);
            let run = |command: &str| {
                home.command(&format!(
                    "GAMES_HISTORY=. SNAKE4_UI=terminal {name}-replay {command}"
                ))
                .run()
            };
            let list = run("--json");
            list.expect(0, "so it is not a best");
            assert!(list.stdout.contains("\"bests\": []"));
            run("show best").expect(1, "there is no best yet");
            let own: &[&str] = if name == "greed" {
                &["review --effort 100", "solve --effort 100"]
            } else {
                &[]
            };
            for command in ["show", "watch", "resume 1", "resume --from-move 0"]
                .iter()
                .chain(own)
            {
                run(command).expect(0, "0.txt: line ");
                run(command).expect(0, "may have been cut short");
            }

            // The best is then the highest score that is true.
            home.write(&format!("{name}/whole"), &whole);
            assert_eq!(
                run("check best").stdout,
                run(&format!("check {name}/whole")).stdout
            );
        }
    }
}

#[test]
fn resume_prefers_a_whole_recording_to_a_cut_copy_and_any_cut_is_noticed() {
    let home = Home::default();
    home.command("GREED_SEED=22 greed")
        .run_with_input("yjlkn")
        .cleanly();
    let (text, list) = (
        home.output("greed-replay show"),
        crate::helpers::history::listed(&home, "greed"),
    );
    let (id, file) = (
        id_of(&list["games"][0]),
        list["games"][0]["file"].as_str().unwrap(),
    );
    fs::write(format!("{file}.part"), &text[..text.len() - 2]).unwrap();
    let resumed = home.command("greed-replay resume").run();
    resumed.expect(0, ".part: line ");
    assert!(resumed.stdout.starts_with(&format!("Resuming {id} ")));
    for length in 0..text.len() - 1 {
        let shown = home
            .command("greed-replay show -")
            .run_with_input(&text[..length]);
        assert_ne!(shown.stderr, "", "{}", &text[..length]);
    }
}

#[test]
fn a_name_like_an_id_is_a_file_if_no_game_has_that_id() {
    let home = Home::default();
    home.command("greed-replay check mygame01")
        .run()
        .expect(1, "mygame01: there is no such game or file");
    home.write("mygame01", GREED);
    assert_eq!(home.output("greed-replay check mygame01"), "27\n");
    assert!(
        home.output("greed-replay review mygame01 --effort 100")
            .contains("resume mygame01")
    );
}

#[test]
fn resume_opens_each_file_at_most_three_times() {
    if harness::lacks(&["strace"]) {
        return;
    }
    let part = |index: usize| {
        let (origin, moves) = if index.is_multiple_of(2) {
            ("seeded", "ending quit\nmoves h")
        } else {
            ("resumed", "ending over\nmoves huhn")
        };
        format!("seed 1\nboard 2x2\norigin {origin}\n{moves}")
    };
    let home = home_with("greed", &(0..60).map(part).collect::<Vec<_>>());
    let finished = home
        .command("GAMES_HISTORY=. strace -o calls -e trace=openat greed-replay resume")
        .run();
    finished.expect(1, "every game is finished");
    assert!((60..=180).contains(&latin1(&home.read("calls")).matches(".txt").count()));
}

#[test]
fn a_hundred_thousand_recordings_are_listed_in_200_mb() {
    if harness::lacks(&["prlimit"]) {
        return;
    }
    let home = Home::default();
    fs::create_dir(home.path("snake")).unwrap();
    for seed in 0..100_000 {
        let name = format!("snake/2026-01-31T235959.{seed:09}_0_01234567_01234567.txt");
        home.write(
            &name,
            format!("recording snake 1\nseed {seed}\nscreen 80x24\nmoves 3e n 2w"),
        );
    }
    let printed = home
        .command("GAMES_HISTORY=$PWD prlimit --as=204800000 snake-replay list --all --json")
        .succeed();
    let list: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!(list["games"][99_999]["number"], 100_000);
}
