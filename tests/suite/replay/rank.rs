//! `rank`.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;

use harness::home::Home;
use harness::process::Run;
use harness::programs;
use serde_json::{Value, json};

use crate::helpers::history::resume;
use crate::helpers::samples::{GREED, SNAKE, SNAKE4};

/// A contest on seed 22, in the folder `in`.
fn contest() -> Home {
    let home = Home::default();
    fs::create_dir(home.path("in")).unwrap();
    for (name, text) in [
        ("ada.txt", "seed 22\nmoves yj\n"),
        ("bob.b.txt", &format!("{GREED}played 2020-02-03T04:05:06Z")),
        ("cat", "seed 22\nmoves yj\nending quit\n"),
        (
            "dan.txt",
            "seed 22\nmoves y\norigin resumed\n# the seed was chosen\n",
        ),
        ("eve.txt", "seed 22\nmoves y\nscore 999\n"),
        (
            "fay.txt",
            "seed 22\nmoves yjlkn\norigin resumed\n# practice\n",
        ),
        ("gus.txt", "seed 22\nmoves yjlkn\norigin solved\n"),
        ("hal.txt", "seed 1\nmoves l\n"),
        ("ida.txt", ""),
        ("joe.txt", "seed 22\nboard 30x10\n"),
    ] {
        home.write(&format!("in/{name}"), text);
    }
    home
}

fn ranked(home: &Home, line: &str) -> Vec<Value> {
    serde_json::from_str(&home.output(&format!("{line} --json"))).unwrap()
}

#[test]
fn the_best_comes_first_and_whatever_cannot_count_is_listed_with_its_reason() {
    let (home, line) = (contest(), "greed-replay rank --seed 22 in/* missing");
    let entries = ranked(&home, line);
    let [bob, ada, cat, dan, joe] = [0, 1, 2, 3, 4].map(|row| entries[row]["id"].as_str().unwrap());
    assert_eq!(
        home.output(line),
        format!(
            "Seed 22, on the standard board
rank   score  name   played            id
   1      27  bob.b  2020-02-03 04:05  {bob}
   2      13  ada    -                 {ada}
   2      13  cat    -                 {cat}
   4       4  dan    -                 {dan}

Seed 22, on a board of 30x10 with digits up to 5
rank   score  name  played            id
   1       0  joe   -                 {joe}

Not ranked
  eve: a false claim (line 3: it claims a score of 999, but its moves give 4)
  fay: a retry
  gus: a solver's line
  hal: another seed (1, not 22)
  ida: nothing handed in
  missing: an unreadable file (missing: there is no such game or file)
"
        )
    );
    assert_eq!(
        entries[0],
        json!({"file": "in/bob.b.txt", "id": bob, "rank": 1, "score": 27, "played": "2020-02-03T04:05:06Z", "seed": 22, "category": "board 79x22:9", "reason": null})
    );
    let is_ranked = |entry: &Value| (entry["rank"].is_u64(), entry["reason"].is_null());
    let wanted = [[(true, true); 5].as_slice(), &[(false, false); 6]].concat();
    assert_eq!(Vec::from_iter(entries.iter().map(is_ranked)), wanted);
    assert_eq!(
        (&entries[5]["score"], &entries[9]["id"]),
        (&json!(4), &Value::Null)
    );
}

#[test]
fn a_retry_that_has_lost_its_comments_is_never_ranked() {
    let home = Home::default();
    home.command("GREED_SEED=22 greed")
        .run_with_input("yj")
        .cleanly();
    resume(&home, "greed", "--from-move 1", "jlkn");
    home.write("retry", home.output("greed-replay show"));
    resume(&home, "greed", "2", "l");
    for change in [
        "grep -v practice",
        "sed '$d'",
        "grep -v '#'",
        "sed 's/#//'",
        "sed 's/^# \\(.*\\)/\\n\\1\\n/'",
    ] {
        home.write("changed", home.output(&format!("{change} retry")));
        let printed = home.command("greed-replay rank changed 1 --json").run();
        let entries: Vec<Value> = serde_json::from_str(&printed.stdout).unwrap();
        assert!(
            entries[0]["score"] == 18 && entries[1]["rank"].is_null(),
            "{change}"
        );
    }

    // A continuation of the first release has no comments either, but the history can vouch for it.
    let old = format!("{}/kept/history", programs::recordings().display());
    let line = format!("GAMES_HISTORY={old} greed-replay rank nax803mp --json");
    assert!(home.command(&line).run().stdout.contains("\"rank\": 1"));
}

#[test]
fn each_seed_level_and_screen_has_its_own_table_and_the_largest_comes_first() {
    let headings = |home: &Home, line: &str| {
        let text = home.output(line);
        let headings = text.lines().filter(|line| line.starts_with("Seed "));
        Vec::from_iter(headings.map(str::to_owned))
    };
    assert_eq!(
        headings(&contest(), "greed-replay rank in/hal.txt in/ada.txt in/cat"),
        [
            "Seed 22, on the standard board",
            "Seed 1, on the standard board"
        ]
    );
    let home = Home::default();
    home.write("a", SNAKE4);
    home.write("b", SNAKE4.replace("level 5", "level 1"));
    assert_eq!(
        headings(&home, "snake4-replay rank a b a"),
        ["Seed 1, at level 5", "Seed 1, at level 1"]
    );
    home.write("a", SNAKE);
    home.write("b", SNAKE.replace("80x24", "100x30"));
    assert_eq!(
        headings(&home, "snake-replay rank a b a"),
        ["80x24", "100x30"].map(|size| format!("Seed 1, with the default settings, screen {size}"))
    );
    assert_eq!(
        ranked(&home, "snake-replay rank a b a")[2]["screen"],
        "100x30"
    );
}

#[test]
fn a_name_stays_text_and_keeps_its_column() {
    let home = Home::default();
    let names: [&[u8]; 6] = [
        b"007",
        b"\x1b[2Ja\nb",
        b"j\xf8rn",
        b"%s $(x)",
        "山田".as_bytes(),
        b"NaN",
    ];
    for name in names {
        let name = [name, b".txt"].concat();
        fs::write(home.path("").join(OsStr::from_bytes(&name)), GREED).unwrap();
    }
    let output = home.command("greed-replay rank *.txt").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(text.lines().count(), 8, "{text}");
    for name in [
        "007    ",
        "?[2Ja?b",
        "jørn   ",
        "%s $(x)",
        "山田   ",
        "NaN    ",
    ] {
        assert!(text.contains(&format!("27  {name}  ")), "{text}");
    }
    assert_eq!(
        ranked(&home, "greed-replay rank 007.txt")[0]["file"],
        "007.txt"
    );
}

#[test]
fn only_txt_is_dropped_from_a_name_and_a_blank_file_is_nothing_handed_in() {
    let home = Home::default();
    for (name, text) in [
        ("ada.l", ""),
        ("ada.m", "\u{FEFF}\r\n"),
        ("a.txt.txt", " "),
        (".txt", ""),
    ] {
        home.write(name, text);
    }
    let lines =
        ["ada.l", "ada.m", "a.txt", ".txt"].map(|name| format!("  {name}: nothing handed in\n"));
    assert_eq!(
        home.output("greed-replay rank ada.l ada.m a.txt.txt .txt"),
        format!("Not ranked\n{}", lines.concat())
    );
    let checked = home.command("greed-replay check ada.l --json").run();
    assert!(checked.stdout.contains("\"verdict\": \"unreadable\""));
}

#[test]
fn a_named_pipe_or_a_folder_does_not_stop_the_ranking() {
    let home = contest();
    home.output("mkfifo pipe.txt");
    let text = home.output("greed-replay rank pipe.txt in in/ada.txt");
    assert!(text.contains("   1      13  ada "), "{text}");
    assert_eq!(text.matches("it is not a regular file").count(), 2);
}

#[test]
fn rank_needs_a_game_and_a_valid_seed() {
    let home = contest();
    home.command("greed-replay rank").run().expect(2, "<GAME>");
    let bad_seed = home.command("greed-replay rank --seed weekly in/cat").run();
    bad_seed.expect(2, "must be daily or a decimal number");
}
