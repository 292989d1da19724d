//! Games of greed to review, and the parts of what a review prints and shows.

use harness::home::Home;
use harness::programs;
use harness::terminal::Terminal;
use serde_json::Value;

/// A home folder with the lost games in it, under short names.
pub fn home_with_lost_games() -> Home {
    let home = Home::default();
    for (name, file) in [
        ("131", "fatal-move-131"),
        ("38", "fatal-move-38"),
        ("60", "slow-loss-60"),
        ("small", "many-small-losses"),
    ] {
        let path = programs::recordings().join(format!("reviewed/{file}.txt"));
        home.write(&format!("{name}.txt"), std::fs::read(path).unwrap());
    }
    home
}

pub fn moves_of(recording: &str) -> String {
    let lines = recording.lines();
    lines
        .filter_map(|line| line.strip_prefix("moves "))
        .collect()
}

pub fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// The commands that a review prints, each as it would be pasted.
pub fn printed_commands(review: &str) -> Vec<String> {
    let commands = review.split("\n  greed-replay").skip(1);
    commands
        .map(|rest| format!("greed-replay{}", rest.trim_end()))
        .collect()
}

/// The rows of a report's table, each as its first move and its loss, such as `(60, "about 250")`.
pub fn table_of(review: &str) -> Vec<(u64, String)> {
    let row = |line: &str| {
        let words: Vec<&str> = line[..line.len().min(50)].split_whitespace().collect();
        let [moves, .., certainty @ ("about" | "proven"), loss] = words[..] else {
            return None;
        };
        let first = moves.split('-').next()?.parse().ok()?;
        Some((first, format!("{certainty} {loss}")))
    };
    review.lines().filter_map(row).collect()
}

/// The characters on the backgrounds of the three marks: played, better and cut off.
pub fn coloured(terminal: &Terminal) -> [String; 3] {
    let (screen, (rows, columns)) = (terminal.screen(), terminal.screen().size());
    let (red, cyan, blue) = (1, 6, 4);
    [red, cyan, blue].map(|colour| {
        (0..rows.get())
            .flat_map(|row| (0..columns.get()).filter_map(move |column| screen.cell(row, column)))
            .filter(|cell| cell.bgcolor() == vt100::Color::Idx(colour))
            .map(|cell| cell.contents())
            .collect()
    })
}

/// The characters in reverse video, which show without colour.
pub fn marked(terminal: &Terminal) -> String {
    let rows = terminal.picture().rows;
    let cells = rows
        .iter()
        .flat_map(|(text, styles)| text.chars().zip(styles.chars()));
    cells
        .filter(|&(_, style)| style == '#')
        .map(|(character, _)| character)
        .collect()
}
