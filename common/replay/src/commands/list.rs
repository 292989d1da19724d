//! The `list` command: the personal bests and the latest games, as text or as JSON.

use common::error::Result;
use common::origin::Origin;
use common::process::output;
use common::sys::clock;
use common::text::{printable, wrap};
use serde_json::json;

use super::bests;
use crate::ending::Ending;
use crate::history::games::Game;
use crate::history::listing::{Entry, History};
use crate::program::Program;
use crate::recording::{Recording, utc};
use crate::rules::{Rules, Setup};

/// How many rows are listed without `--all`.
const LATEST: usize = 10;

/// `terminal_width` is `None` for a pipe or a file, which gets fixed columns. Only a terminal
/// without `all` gets a row for each game; otherwise there is one for each recording.
pub fn text<G: Program>(history: &History<G>, all: bool, terminal_width: Option<usize>) -> String {
    if history.entries.is_empty() {
        return why_empty::<G>();
    }
    let (is_for_terminal, entries) = (terminal_width.is_some(), &history.entries);
    let is_by_game = is_for_terminal && !all;
    let row = |index: usize| match is_by_game.then(|| history.game_of(index)).flatten() {
        Some(game) => Row::of_game(history, game),
        None => Row::new(&entries[index], index, is_for_terminal),
    };
    let mut bests: Vec<Row> = bests::all(history).into_iter().map(row).collect();
    bests.iter_mut().for_each(|best| best.retries = None);
    let (latest, total): (Vec<Row>, usize) = if is_by_game {
        let games = history.games.iter().take(LATEST);
        (
            games.map(Game::last).map(row).collect(),
            history.games.len(),
        )
    } else {
        (
            (0..count_shown(history, all)).map(row).collect(),
            entries.len(),
        )
    };
    let layout = Layout::new(bests.iter().chain(&latest), terminal_width);

    let mut text = "Personal bests\n".to_owned();
    if bests.is_empty() {
        text += &layout.fit(&format!("  None yet: {}.", bests::WHAT_SETS_NONE), 2);
    } else {
        text += &layout.table(&bests);
    }
    text += "\nLatest games\n";
    text += &layout.table(&latest);
    let hidden = total - latest.len();
    if hidden > 0 {
        text += &layout.fit(&format!("      and {hidden} more, which --all lists"), 6);
    }
    text
}

/// The line to print for an empty history.
pub fn why_empty<G: Rules>() -> String {
    let mut sentence = printable(History::<G>::why_empty());
    sentence[..1].make_ascii_uppercase();
    sentence + ".\n"
}

/// Prints the JSON in pieces, because that of a large history would take a lot of memory at once.
pub fn print_json<G: Program>(history: &History<G>, all: bool) -> Result<()> {
    const OBJECTS_IN_A_PIECE: usize = 256;
    let games = (0..count_shown(history, all)).collect();
    for (opening, indexes) in [
        ("{\n  \"bests\": [", bests::all(history)),
        (",\n  \"games\": [", games),
    ] {
        let mut separator = "";
        output::print(opening)?;
        for piece in indexes.chunks(OBJECTS_IN_A_PIECE) {
            let objects: Vec<String> = piece
                .iter()
                .map(|&index| object(&history.entries[index], index))
                .collect();
            output::print(format!("{separator}\n{}", objects.join(",\n")).replace('\n', "\n    "))?;
            separator = ",";
        }
        output::print(if indexes.is_empty() { "]" } else { "\n  ]" })?;
    }
    output::print("\n}\n")
}

fn object<G: Rules>(entry: &Entry<G>, index: usize) -> String {
    let recording = &entry.recording;
    let mut object = json!({
        "id": entry.id.to_string(),
        "number": index + 1,
        "played": recording.played.and_then(utc),
        "score": recording.score,
        "seed": recording.seed,
        "ending": recording.ending.map(Ending::word),
        "origin": recording.origin.word(),
        "practice": recording.is_practice,
        "category": recording.setup.category(),
        "file": printable(entry.path.display()),
    });
    if let Some(percentage) = percentage(recording) {
        object["percentage"] = json!(percentage.parse::<f64>().ok());
    }
    format!("{object:#}")
}

fn count_shown<G: Rules>(history: &History<G>, all: bool) -> usize {
    history
        .entries
        .len()
        .min(if all { usize::MAX } else { LATEST })
}

/// With two decimals, as the game shows it.
fn percentage<G: Rules>(recording: &Recording<G>) -> Option<String> {
    Some(format!(
        "{:.2}",
        recording.setup.percentage(recording.score?)?
    ))
}

/// The settings, and the origin unless it is fair.
fn description<G: Rules>(recording: &Recording<G>, is_for_terminal: bool) -> String {
    let setup = &recording.setup;
    let name = if is_for_terminal {
        setup.label()
    } else {
        setup.category()
    };
    let mark = match recording.origin {
        _ if recording.is_practice => "practice",
        Origin::Fair => return name,
        origin => origin.word(),
    };
    format!("{name} ({mark})").trim_start().to_owned()
}

/// The text of each column. One that is empty in every row is left out.
struct Row {
    number: String,
    id: String,
    date: String,
    score: String,
    percentage: String,
    seed: String,
    ending: &'static str,
    game: String,
    /// A line to go under the row.
    retries: Option<String>,
}

impl Row {
    fn new<G: Rules>(entry: &Entry<G>, index: usize, is_for_terminal: bool) -> Self {
        let (recording, unknown) = (&entry.recording, || "-".to_owned());
        Self {
            number: (index + 1).to_string(),
            id: entry.id.to_string(),
            date: recording.played.map_or_else(unknown, clock::local_minute),
            score: recording
                .score
                .map_or_else(unknown, |score| score.to_string()),
            percentage: percentage(recording).map_or(String::new(), |number| number + "%"),
            seed: recording.seed.to_string(),
            ending: recording.ending.map_or("-", Ending::word),
            game: description(recording, is_for_terminal),
            retries: None,
        }
    }

    /// A game has no number, because the numbers count recordings.
    fn of_game<G: Rules>(history: &History<G>, game: &Game) -> Self {
        let recording = |index: usize| &history.entries[index].recording;
        let best = game
            .retries
            .iter()
            .filter_map(|&retry| recording(retry).score)
            .max();
        let retries = match (game.retries.len(), best) {
            (0, _) => None,
            (1, None) => Some("1 retry".to_owned()),
            (1, Some(score)) => Some(format!("1 retry, score {score}")),
            (count, None) => Some(format!("{count} retries")),
            (count, Some(score)) => Some(format!("{count} retries, best {score}")),
        };
        Self {
            number: String::new(),
            retries,
            game: description(recording(game.first()), true),
            ..Self::new(&history.entries[game.last()], game.last(), true)
        }
    }

    fn heading() -> Self {
        Self {
            number: "#".to_owned(),
            id: "id".to_owned(),
            date: "date".to_owned(),
            score: "score".to_owned(),
            percentage: "eaten".to_owned(),
            seed: "seed".to_owned(),
            ending: "ending",
            game: "game".to_owned(),
            retries: None,
        }
    }
}

/// The widths of the columns that vary.
struct Layout {
    terminal_width: Option<usize>,
    number: usize,
    score: usize,
    percentage: usize,
    game: usize,
}

impl Layout {
    fn new<'a>(rows: impl Iterator<Item = &'a Row> + Clone, terminal_width: Option<usize>) -> Self {
        let widest =
            |text: fn(&Row) -> &String| rows.clone().map(|row| text(row).len()).max().unwrap_or(0);
        Self {
            terminal_width,
            number: widest(|row| &row.number),
            score: widest(|row| &row.score).max("score".len()),
            percentage: widest(|row| &row.percentage),
            game: widest(|row| &row.game),
        }
    }

    fn table(&self, rows: &[Row]) -> String {
        /// With less room than this for the game column, a wrapped row goes on under the date.
        const NARROWEST_GAME: usize = 12;
        let heading = Row::heading();
        let line = self.line(&heading);
        let column_of = |title| line.find(title).unwrap_or(line.len());
        let indent = match self.terminal_width {
            Some(width) if width < column_of("game") + NARROWEST_GAME => column_of("date"),
            _ => column_of("game"),
        };
        let mut text = String::new();
        for row in [&heading].into_iter().chain(rows) {
            text += &self.fit(&self.line(row), indent);
            if let Some(retries) = &row.retries {
                text += &self.fit(&format!("{:1$}{retries}", "", column_of("date")), 0);
            }
        }
        text
    }

    fn line(&self, row: &Row) -> String {
        let cell = |text: &str, width: usize, gap: usize| match width {
            0 => String::new(),
            _ => format!("{text:>0$}", gap + width),
        };
        let (id, date, game) = (&row.id, &row.date, &row.game);
        let middle = format!("{:>10}  {:7}", row.seed, row.ending);
        if self.terminal_width.is_none() {
            // Scripts count on these columns, so the id, which is newer than the others, comes last.
            let (number, score, width) = (&row.number, &row.score, self.game.max("game".len()));
            let eaten = cell(&row.percentage, if self.percentage > 0 { 7 } else { 0 }, 1);
            return format!(
                "{number:>4}  {date:16} {score:>7}  {middle}  {game:width$}{eaten}  {id}"
            );
        }
        let number = cell(&format!("{}  ", row.number), self.number, 2);
        let score = cell(&row.score, self.score, 1) + &cell(&row.percentage, self.percentage, 2);
        let game = if self.game > 0 { game } else { "" };
        format!("{number}{id:8}  {date:16}{score}  {middle}  {game}")
    }

    /// Ends a line, after wrapping it if it is too wide for the terminal.
    fn fit(&self, line: &str, indent: usize) -> String {
        match self.terminal_width {
            Some(width) => wrap(line, width, indent).join("\n") + "\n",
            None => format!("{line}\n"),
        }
    }
}
