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
        let mut sentence = printable(History::<G>::why_empty());
        sentence[..1].make_ascii_uppercase();
        return sentence + ".\n";
    }
    let is_for_terminal = terminal_width.is_some();
    let bests = bests::all(history).into_iter();
    let (bests, latest, total): (Vec<Row>, Vec<Row>, usize) = if is_for_terminal && !all {
        let row = |game| Row::of_game(history, game);
        let game_of = |index| history.games.iter().find(|game| game.last() == index);
        let best_row = |game| Row {
            retries: None,
            ..row(game)
        };
        (
            bests.filter_map(game_of).map(best_row).collect(),
            history.games.iter().take(LATEST).map(row).collect(),
            history.games.len(),
        )
    } else {
        let row = |index: usize| {
            Row::new(
                history,
                index,
                &history.entries[index].recording,
                is_for_terminal,
            )
        };
        (
            bests.map(row).collect(),
            (0..count_shown(history, all)).map(row).collect(),
            history.entries.len(),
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

fn object<G: Rules>(
    Entry {
        path,
        id,
        recording,
        ..
    }: &Entry<G>,
    index: usize,
) -> String {
    let mut object = json!({
        "id": id.to_string(),
        "number": index + 1,
        "played": recording.played.and_then(utc),
        "score": recording.score,
        "seed": recording.seed,
        "ending": recording.ending.map(Ending::word),
        "origin": recording.origin.word(),
        "practice": recording.is_practice,
        "category": recording.setup.category(),
        "file": printable(path.display()),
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
    /// The row of the entry at `index`, marked with the origin of `marked_as`.
    fn new<G: Rules>(
        history: &History<G>,
        index: usize,
        marked_as: &Recording<G>,
        is_for_terminal: bool,
    ) -> Self {
        let (Entry { id, recording, .. }, unknown) = (&history.entries[index], || "-".to_owned());
        let mut game = if is_for_terminal {
            recording.setup.label()
        } else {
            recording.setup.category()
        };
        if marked_as.is_practice {
            game += " (practice)";
        } else if marked_as.origin != Origin::Fair {
            game += &format!(" ({})", marked_as.origin.word());
        }
        Self {
            number: (index + 1).to_string(),
            id: id.to_string(),
            date: recording
                .played
                .map_or_else(unknown, |time| clock::local_time(time, ' ')),
            score: recording
                .score
                .map_or_else(unknown, |score| score.to_string()),
            percentage: percentage(recording).map_or(String::new(), |number| number + "%"),
            seed: recording.seed.to_string(),
            ending: recording.ending.map_or("-", Ending::word),
            game: game.trim_start().to_owned(),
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
            ..Self::new(history, game.last(), recording(game.first()), true)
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
        let Row {
            number,
            id,
            date,
            score,
            percentage,
            seed,
            ending,
            game,
            ..
        } = row;
        let cell = |text: &str, width: usize, gap: usize| match width {
            0 => String::new(),
            _ => format!("{text:>0$}", gap + width),
        };
        if self.terminal_width.is_none() {
            // Scripts count on these columns, so the id, which is newer than the others, comes last.
            let (width, percentage) = (
                self.game.max("game".len()),
                cell(percentage, self.percentage.min(1) * 7, 1),
            );
            return format!(
                "{number:>4}  {date:16.16} {score:>7}  {seed:>10}  {ending:7}  {game:width$}{percentage}  {id}"
            );
        }
        let number = cell(&format!("{number}  "), self.number, 2);
        let score = cell(score, self.score, 1);
        let percentage = cell(percentage, self.percentage, 2);
        let game = if self.game > 0 { game } else { "" };
        format!("{number}{id:8}  {date:16.16}{score}{percentage}  {seed:>10}  {ending:7}  {game}")
    }

    /// Ends a line, after wrapping it if it is too wide for the terminal.
    fn fit(&self, line: &str, indent: usize) -> String {
        match self.terminal_width {
            Some(width) => wrap(line, width, indent).join("\n") + "\n",
            None => format!("{line}\n"),
        }
    }
}
