//! Making a history folder, resuming its games, and reading what the replay programs list.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use harness::home::Home;
use harness::machine::with_private_mounts;
use harness::process::{Run, shell};
use harness::terminal::Terminal;
use serde_json::Value;

pub const FOLDER: &str = ".local/state/unix-games";

/// Makes a command that runs as one player, in their home.
pub type AsPlayer<'a> = &'a dyn Fn(&str) -> Command;

/// A home whose history folder, `.`, has these recordings of `game`. Their dates are a minute apart.
pub fn home_with(game: &str, recordings: &[String]) -> Home {
    let home = Home::default();
    fs::create_dir(home.path(game)).unwrap();
    for (minute, text) in recordings.iter().enumerate() {
        home.write(
            &format!("{game}/{minute}.txt"),
            format!("{text}\nplayed 2020-01-01T00:{minute:02}:00Z\n"),
        );
    }
    home
}

/// Copies a recording of `game` into the default history folder, which makes it the player's own.
pub fn put_in_history(home: &Home, game: &str, name: &str, text: impl AsRef<[u8]>) {
    fs::create_dir_all(home.path(&format!("{FOLDER}/{game}"))).unwrap();
    home.write(&format!("{FOLDER}/{game}/{name}"), text);
}

/// Copies one home's history folders into another's.
pub fn sync(from: &Home, to: &Home) {
    to.output(&format!("cp -R {} .", from.path(".local").display()));
}

/// Resumes with `keys` on standard input, and returns what was printed.
pub fn resume(home: &Home, name: &str, arguments: &str, keys: &str) -> String {
    let line = format!("SNAKE4_UI=terminal {name}-replay resume {arguments}");
    home.command(&line).run_with_input(keys).cleanly()
}

pub fn listed(home: &Home, game: &str) -> Value {
    listed_by(&|line| home.command(line), game)
}

pub fn kept_count(home: &Home, name: &str) -> usize {
    listed(home, name)["games"].as_array().unwrap().len()
}

pub fn listed_by(player: AsPlayer, name: &str) -> Value {
    serde_json::from_str(
        &player(&format!("{name}-replay --json --all"))
            .run()
            .cleanly(),
    )
    .unwrap()
}

pub fn id_of(entry: &Value) -> &str {
    entry["id"].as_str().unwrap()
}

/// The lines under the heading of the latest games, as a terminal of 80 columns shows them.
pub fn latest_games(player: AsPlayer, name: &str) -> Vec<String> {
    let mut terminal = Terminal::start(player(&format!("{name}-replay")));
    assert_eq!(terminal.finish(), 0);
    let mut lines = terminal.closing_lines();
    assert!(lines.pop().unwrap().starts_with("To "), "the next step");
    let lines = lines.into_iter();
    // snake's long settings go on in a line of their own.
    lines
        .skip_while(|line| line != "Latest games")
        .skip(2)
        .filter(|line| !line.starts_with(&" ".repeat(20)))
        .collect()
}

/// The files in a history folder whose names begin with a dot.
pub fn hidden_files(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let hidden = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with('.'));
    hidden.map(|entry| entry.path()).collect()
}

pub fn running_copy_files(home: &Home, name: &str) -> Vec<PathBuf> {
    let mut paths = hidden_files(home.path(&format!("{FOLDER}/{name}")));
    paths.retain(|path| path.to_string_lossy().contains("/.running-"));
    paths
}

/// The text of each running copy that has moves.
pub fn running_copies(home: &Home, name: &str) -> Vec<String> {
    let texts = running_copy_files(home, name)
        .into_iter()
        .flat_map(fs::read_to_string);
    texts.filter(|text| text.contains("\nplayed ")).collect()
}

/// The letters of a recording's moves, with each count spelt out.
pub fn moves_in(text: &str) -> String {
    let words = text.lines().filter_map(|line| line.strip_prefix("moves "));
    let spelt = |word: &str| match word[..word.len() - 1].parse() {
        Ok(count) => word[word.len() - 1..].repeat(count),
        Err(_) => word.to_owned(),
    };
    words.flat_map(str::split_whitespace).map(spelt).collect()
}

/// Runs `test` with the history of `home` on a disk of this `size`. Its argument runs a script in that home.
pub fn with_small_disk(home: &Home, size: &str, test: impl FnOnce(&dyn Fn(&str)) + Send) {
    with_private_mounts(|| {
        let in_home = |script: &str| drop(shell(script).current_dir(home.path("")).succeed());
        in_home(&format!(
            "mkdir .local; mount -t tmpfs -o size={size} state .local"
        ));
        test(&in_home);
    });
}
