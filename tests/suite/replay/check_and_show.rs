//! `check` and `show`, in all three replay programs.

use std::fs;

use harness::home::Home;
use harness::process::{Run, latin1};
use harness::programs;
use serde_json::{Value, json};

use crate::helpers::history::home_with;
use crate::helpers::samples::{GREED, SAMPLES, SNAKE, SNAKE4};

fn check(game: &str, text: &str) -> harness::process::Finished {
    Home::default()
        .command(&format!("{game}-replay check -"))
        .run_with_input(text)
}

#[test]
fn two_lines_are_a_greed_recording_and_give_what_the_game_gives() {
    let home = Home::default();
    home.command("GREED_SEED=22 greed")
        .run_with_input("yjlkn")
        .cleanly();
    assert_eq!(
        check("greed", GREED).cleanly().trim(),
        home.output("greed -s")[26..32].trim()
    );
    assert_eq!(
        check("snake", SNAKE).cleanly(),
        "X:50/79 Y:8/23 S:5/997 B:0\n"
    );
}

#[test]
fn the_way_that_it_was_typed_or_mailed_changes_nothing() {
    for (game, text) in SAMPLES {
        for twin in [
            format!("\u{FEFF}{}", text.replace('\n', "\r\n")),
            format!("# mine\n\n{}", text.replace('\n', "  # so\n\n\t ")),
            text.to_uppercase().replace(' ', "\u{A0} "),
            text.replace("yjlkn", "y j\nmoves\nmoves lk n")
                .trim_end()
                .to_owned(),
        ] {
            assert_eq!(check(game, &twin), check(game, text), "{twin:?}");
        }
    }
}

#[test]
fn what_is_wrong_is_named_with_its_line() {
    for (game, text, complaint) in [
        (
            "greed",
            "seed 22\nmoves yjlkn\nmoves y",
            "line 3: move 6, `y', is impossible",
        ),
        ("greed", "seed 22\nmoves 2y", "line 2: \"2\" is no move"),
        (
            "greed",
            "seed -1",
            "line 1: seed must be a number from 0 to 4294967295",
        ),
        ("greed", "seed 1\nSeed 1", "line 2: seed is given twice"),
        ("greed", "seed 1\nboard 1000x9", "line 2: board must be"),
        ("greed", "moves y", "no seed line"),
        (
            "greed",
            "recording greed 2\nnovelty",
            "line 1: this recording is of version 2, which is newer",
        ),
        (
            "greed",
            SNAKE4,
            "line 1: this is a recording of snake4, not of greed",
        ),
        ("snake4", GREED, "line 1: a snake4 recording begins with"),
        (
            "snake4",
            "recording snake4 1\nseed 1\nlevel 1\nmoves 9999.",
            "line 4: move 3961, `.', comes after the end",
        ),
        (
            "snake4",
            "recording snake4 1\nmoves 99999999999999999999999.\nseed 1\nlevel 1",
            "line 2: a recording may have at most 10000000 moves",
        ),
        (
            "snake",
            "recording snake 1\nscreen 9x24",
            "line 2: screen must be",
        ),
        (
            "snake",
            "recording snake 1\nmoves 3e 4",
            "line 2: the count 4 has no move",
        ),
        (
            "snake",
            "recording snake 1\nmoves 3e 14\nmoves n\n",
            "line 2: the count 14 has no move",
        ),
    ] {
        check(game, text).expect(1, complaint);
    }
    Home::default()
        .command("greed-replay check /dev/zero")
        .run()
        .expect(1, "over 8 MiB");
}

#[test]
fn a_recording_that_would_take_an_hour_to_check_is_rejected() {
    let header = "recording snake 1\nseed 1\nscreen 1000x100\nsize 96708\nmaxsize -1\ngrow 0\nevade 1\ncannibal 1\n";
    let text = format!("{header}{}", "moves 997e s\n".repeat(100_000));
    check("snake", &text).expect(1, "retries in placing the bug");
}

#[test]
fn a_false_claim_fails_and_the_true_score_is_printed() {
    let true_score = check("greed", GREED).cleanly();
    for (claim, complaint) in [
        ("score 999", "line 3: it claims a score of 999"),
        ("ending over", "line 3: it claims the ending"),
    ] {
        let checked = check("greed", &format!("{GREED}{claim}"));
        checked.expect(1, complaint);
        assert_eq!(checked.stdout, true_score);
    }
}

#[test]
fn a_recordings_text_never_reaches_the_terminal_as_control_characters() {
    let home = Home::default();
    std::fs::create_dir(home.path("greed")).unwrap();
    home.write("greed/\x1b[2J", "\x1b]0;title\x07 1");
    home.write("comment", format!("{GREED}# \x1b[2J\u{9b}é\n"));
    let mut all = String::new();
    for command in ["show comment", "list", "check greed/*", "watch greed/*"] {
        let output = home
            .command(&format!("GAMES_HISTORY=. greed-replay {command}"))
            .output()
            .unwrap();
        all += &String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    }
    assert!(
        all.contains("# ?[2J?é") && all.matches("greed/?[2J: it has no seed").count() == 3,
        "{all}"
    );
    assert!(!all.replace('\n', "").contains(char::is_control));
}

#[test]
fn a_usage_error_exits_with_2_and_a_missing_game_with_1() {
    let home = Home::default();
    for (game, _) in SAMPLES {
        for arguments in [
            "rewind",
            "list 1",
            "show 1 2",
            "check --all",
            "--bogus",
            "watch --from-move x",
            "show --from-move 1",
        ] {
            home.command(&format!("{game}-replay {arguments}"))
                .run()
                .expect(2, "--help");
        }
        home.command(&format!("{game}-replay show"))
            .run()
            .expect(1, "no games are kept");
        assert!(
            home.output(&format!("{game}-replay --help"))
                .starts_with(&format!("Usage: {game}-replay"))
        );
    }
}

#[test]
fn a_whole_game_of_each_kind_still_checks_to_its_score() {
    for (game, verdict) in [
        ("greed", "1266"),
        ("snake4", "76875"),
        ("snake", "X:42/79 Y:10/23 S:50/50 B:1"),
    ] {
        let path = programs::recordings().join(format!("kept/{game}.txt"));
        assert_eq!(
            check(game, &fs::read_to_string(path).unwrap())
                .cleanly()
                .trim(),
            verdict
        );
    }
}

#[test]
fn show_warns_of_a_false_claim() {
    let shown = Home::default()
        .command("greed-replay show -")
        .run_with_input("seed 22\nscore 999\nmoves yjlkn\n");
    shown.expect(0, "line 2: it claims a score of 999, but its moves give 27");
}

#[test]
fn show_prints_a_faulty_file_and_then_its_fault() {
    let home = Home::default();
    for (bytes, shown, fault) in [
        (
            &b"seed 22\r\nmoves yjlkny"[..],
            "seed 22\nmoves yjlkny\n",
            "line 2: move 6",
        ),
        (
            b"seed 1\ncolour red\n",
            "seed 1\ncolour red\n",
            "line 2: a greed recording has no",
        ),
        (
            b"seed 1\nmoves \xe9\x1b\n",
            "seed 1\nmoves \u{FFFD}?\n",
            &format!("line 2: \"{}\" is no move", latin1("\u{FFFD}".as_bytes())),
        ),
    ] {
        home.write("game", bytes);
        let finished = home.command("greed-replay show game").run();
        finished.expect(1, &format!("game: {fault}"));
        assert_eq!(finished.stdout, latin1(shown.as_bytes()));
    }
}

#[test]
fn checking_many_games_reads_the_folder_once() {
    if harness::lacks(&["strace"]) {
        return;
    }
    let home = home_with("greed", &vec![GREED.to_owned(); 20]);
    let scores =
        home.output("GAMES_HISTORY=. strace -o calls -e trace=openat greed-replay check $(seq 20)");
    assert_eq!(scores.matches(": 27\n").count(), 20);
    assert_eq!(
        latin1(&home.read("calls")).matches("O_DIRECTORY").count(),
        1
    );
}

#[test]
fn a_contest_can_insist_on_its_seed_and_board() {
    let home = Home::default();
    home.write("a.txt", GREED);
    home.write("b.txt", "seed 23\norigin fair");
    home.write("c.txt", "seed 22\nboard 30x10");
    home.write("d.txt", format!("{GREED}score 999"));
    home.write("e.txt", "nonsense");
    let judge = "greed-replay check --seed 22 --board 79x22";
    assert_eq!(home.output(&format!("{judge} a.txt")), "27\n");
    home.command(&format!("{judge} b.txt"))
        .run()
        .expect(1, "b.txt: it was played on seed 23, not 22");
    home.command(&format!("{judge} c.txt"))
        .run()
        .expect(1, "on board 30x10:5, not board 79x22:9");

    let finished = home.command(&format!("{judge} --json *.txt")).run();
    let entries: Vec<Value> = serde_json::from_str(&finished.stdout).unwrap();
    assert_eq!(finished.status, 1);
    assert_eq!(
        entries[0],
        json!({"file": "a.txt", "score": 27, "seed": 22, "category": "board 79x22:9", "origin": "seeded", "verdict": "ok", "error": null})
    );
    let verdicts = entries.iter().map(|entry| &entry["verdict"]);
    assert!(verdicts.eq([
        "ok",
        "wrong-seed",
        "wrong-category",
        "false-claim",
        "unreadable"
    ]));
    assert_eq!(
        (&entries[3]["score"], &entries[4]["file"]),
        (&json!(27), &json!("e.txt"))
    );

    for (game, text) in [("snake4", SNAKE4), ("snake", SNAKE)] {
        let check = |options| {
            home.command(&format!("{game}-replay check - {options}"))
                .run_with_input(text)
        };
        check("--seed 1").cleanly();
        check("--seed 2").expect(1, "seed 1, not 2");
        check("--board 9x9").expect(2, "--help");
    }
}

#[test]
fn a_file_of_8_mb_is_used_or_refused_within_100_mb_of_address_space() {
    let home = Home::default();
    let filled = |start: &str, piece: &[u8]| {
        [start.as_bytes(), &piece.repeat(8_000_000 / piece.len())].concat()
    };
    let snake4 = "recording snake4 1\norigin resumed\nseed 1\nlevel 1\nmoves n . ";
    for (name, text, status) in [
        ("snake4", filled(snake4, b"np"), 0),
        ("snake4", filled(snake4, b"n\np\n"), 0),
        ("snake4", filled(snake4, b"\n\nx"), 0),
        ("snake4", filled(&format!("{snake4}\n\n"), b"\xFF"), 0),
        ("snake4", filled("recording snake4 1\nseed ", b"\xFF"), 1),
        ("greed", filled("seed 1\nmoves ", b"hl"), 1),
    ] {
        std::fs::create_dir_all(home.path(name)).unwrap();
        let has_many_moves = text.ends_with(b"np");
        home.write(&format!("{name}/large"), text);
        // The other commands need more only for what they make from the moves.
        let commands = if has_many_moves {
            &["check", "list", "watch", "resume"][..]
        } else {
            &["check"]
        };
        for &command in commands {
            let game = if command == "list" {
                String::new()
            } else {
                format!("{name}/large")
            };
            let line = format!(
                "GAMES_HISTORY=. SNAKE4_UI=terminal prlimit --as=102400000 {name}-replay {command} {game}"
            );
            let finished =
                home.command(&line)
                    .run_with_input(if command == "resume" { " h" } else { "" });
            let wanted = if command == "list" { 0 } else { status };
            assert_eq!(finished.status, wanted, "{line}: {:.300}", finished.stderr);
            assert!(finished.stderr.len() < 9000 && (wanted == 0 || !finished.stderr.is_empty()));
        }
        std::fs::remove_dir_all(home.path(name)).unwrap();
    }
}
