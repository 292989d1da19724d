//! Replays the recordings of the originals; `tests/recordings/README.md` gives their formats.

use std::fs;
use std::io::read_to_string;
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use harness::home::Home;
use harness::process::Run;
use harness::programs::{recordings, score_file};
use harness::terminal::{DOWN, LEFT, Picture, RIGHT, Terminal, UP};
use serde_json::{Value, from_value};

use crate::helpers::tables::anonymous;

const SCORE_FILES: [(&str, &str); 2] = [
    ("GREED_SCOREFILE", "scores"),
    ("SNAKE4_SCOREFILE", "scores"),
];

fn cases(suite: &str) -> Vec<PathBuf> {
    let cases: Vec<_> = fs::read_dir(recordings().join(suite))
        .unwrap()
        .map(|file| file.unwrap().path())
        .collect();
    assert!(!cases.is_empty());
    cases
}

fn unzipped(case: &Path) -> String {
    read_to_string(GzDecoder::new(fs::File::open(case).unwrap())).unwrap()
}

fn pairs(object: &Value) -> impl Iterator<Item = (&str, &str)> {
    object
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, value)| (name.as_str(), value.as_str().unwrap()))
}

fn key(step: &Value) -> &str {
    match step["key"].as_str().unwrap_or_default() {
        "<up>" => UP,
        "<down>" => DOWN,
        "<left>" => LEFT,
        "<right>" => RIGHT,
        key => key,
    }
}

fn replay_screens(case: &Path) {
    let lines: Vec<Value> = unzipped(case)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let [head, steps @ .., last] = &lines[..] else {
        panic!("{case:?} is too short")
    };
    let [rows, columns] = ["rows", "cols"].map(|name| head[name].as_u64().unwrap() as u16);
    let home = Home::default();
    let mut command = home.command(head["program"].as_str().unwrap());
    command.envs(SCORE_FILES).envs(pairs(&head["env"]));
    let mut terminal = Terminal::start_sized(command, columns, rows);
    terminal.wait_until("curses to start", |terminal| !terminal.output.is_empty());

    let blank = " ".repeat(columns.into());
    let mut wanted = Picture {
        rows: vec![(blank.clone(), blank); rows.into()],
        cursor: None,
    };
    for (number, step) in steps.iter().enumerate() {
        terminal.press(key(step));
        if step["unchecked"] == true {
            continue;
        }
        for (row, column, text, styles) in
            from_value::<Vec<(usize, usize, String, String)>>(step["changes"].clone()).unwrap()
        {
            wanted.rows[row]
                .0
                .replace_range(column..column + text.len(), &text);
            wanted.rows[row]
                .1
                .replace_range(column..column + text.len(), &styles);
        }
        wanted.cursor = from_value(step["cursor"].clone()).unwrap();
        if let Some(difference) = terminal.picture().difference(&wanted) {
            panic!("{case:?}, step {number}: {difference}");
        }
    }
    terminal.send(key(last));
    assert_eq!(last["exit"], terminal.finish(), "{case:?}");
    let printed: Vec<_> = terminal
        .closing_lines()
        .iter()
        .map(|line| anonymous(line))
        .collect();
    assert_eq!(last["prints"], Value::from(printed), "{case:?}");
}

fn replay_command(case: &Path) {
    let wanted: Value = serde_json::from_slice(&fs::read(case).unwrap()).unwrap();
    let home = Home::default();
    pairs(&wanted["files"]).for_each(|(name, source)| home.write(name, score_file(source)));
    let words: Vec<_> = wanted["argv"]
        .as_array()
        .unwrap()
        .iter()
        .map(|word| format!("'{}'", word.as_str().unwrap()))
        .collect();
    let got = home
        .command(&words.join(" "))
        .envs(SCORE_FILES)
        .envs(pairs(&wanted["env"]))
        .run();

    assert_eq!(
        (&wanted["stdout"], &wanted["exit"]),
        (&got.stdout.into(), &got.status.into()),
        "{case:?}"
    );
    match wanted["stderr_has"].as_str() {
        Some(part) => assert!(got.stderr.contains(part), "{case:?}: {}", got.stderr),
        None => assert_eq!(wanted["stderr"], got.stderr, "{case:?}"),
    }
    match wanted["scores_after"]
        .as_str()
        .or(wanted["files"]["scores"].as_str())
    {
        Some(after) => assert_eq!(home.read("scores"), score_file(after), "{case:?}"),
        None => assert!(!home.path("scores").exists(), "{case:?}"),
    }
}

#[test]
fn greed_screen_by_screen() {
    cases("greed").iter().for_each(|case| replay_screens(case));
}

#[test]
fn snake_screen_by_screen() {
    cases("snake-ioccc")
        .iter()
        .for_each(|case| replay_screens(case));
}

#[test]
fn greed_command_lines() {
    cases("greed-cli")
        .iter()
        .for_each(|case| replay_command(case));
}

#[test]
fn snake4_command_lines() {
    cases("snake4-cli")
        .iter()
        .for_each(|case| replay_command(case));
}

#[test]
fn snake4_tick_by_tick() {
    let replay = harness::programs::folder().join("examples/replay");
    for case in cases("snake4") {
        let recording = unzipped(&case);
        let (wanted, script): (Vec<_>, Vec<_>) = recording
            .lines()
            .partition(|line| line.starts_with(char::is_numeric));
        let got = std::process::Command::new(&replay)
            .run_with_input(&script.join("\n"))
            .cleanly();
        got.lines()
            .zip(&wanted)
            .for_each(|(got, wanted)| assert_eq!(got, *wanted, "{case:?}"));
        assert_eq!(got.lines().count(), wanted.len(), "{case:?}");
    }
}
