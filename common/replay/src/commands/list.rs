//! The `list` command: the personal bests and the latest games, as text or as JSON.

use std::collections::BTreeMap;

use common::error::Result;
use common::process::output;
use common::sys::clock;
use common::text::{printable, wrap};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::{bests, finder, next_step};
use crate::counting::{Role, SeedSource};
use crate::history::{Entry, Game, History};
use crate::notation::Setup;
use crate::program::Program;
use crate::recording::{Header, utc};
use crate::rules::Rules;

/// How many rows are listed without `--all`.
const LATEST: usize = 10;

/// `terminal_width` is `None` for a pipe or a file, which gets fixed columns. Only a terminal
/// without `all` gets a row for each game; otherwise there is one for each recording.
pub fn text<G: Program>(history: &History<G>, all: bool, terminal_width: Option<usize>) -> String {
    let mut text = match history.recordings() {
        [] => why_empty::<G>(),
        _ => tables(history, all, terminal_width),
    };
    if let Some(width) = terminal_width
        && let Some(next_step) = next_step::after_list(history)
    {
        text += &format!("\n{}\n", wrap(&next_step, width, 2).join("\n"));
    }
    text
}

fn tables<G: Program>(history: &History<G>, all: bool, terminal_width: Option<usize>) -> String {
    let form = match terminal_width {
        None => Form::Piped,
        Some(_) if all => Form::Recordings,
        Some(_) => Form::Games,
    };
    let row = |entry| Row::new(entry, form);
    let bests: Vec<Row> = bests_and_best_daily(history).into_iter().map(row).collect();
    let (latest, total) = if form == Form::Games {
        let games = history.games();
        let rows = games.iter().take(LATEST).map(Row::of_game);
        (Vec::from_iter(rows), games.len())
    } else {
        let rows = shown(history, all).map(row);
        (Vec::from_iter(rows), history.recordings().len())
    };
    let heading = Row::heading::<G>();
    let layout = Layout::new(bests.iter().chain(&latest), terminal_width);

    let mut text = "Personal bests\n".to_owned();
    if bests.is_empty() {
        text += &layout.fit(&format!("  None yet: {}.", bests::WHAT_SETS_NONE), 2);
    } else {
        text += &layout.table(&heading, &bests);
    }
    text += "\nLatest games\n";
    text += &layout.table(&heading, &latest);
    let hidden = total - latest.len();
    if hidden > 0 {
        text += &layout.fit(&format!("      and {hidden} more, which --all lists"), 6);
    }
    text
}

fn bests_and_best_daily<G: Program>(history: &History<G>) -> Vec<&Entry<G>> {
    let mut bests = bests::all(history);
    // A daily that is a personal best is the best daily too.
    if bests.iter().all(|best| best.daily.is_none()) {
        let mut parts = history.daily_parts();
        parts.retain(|part| part.is_listed());
        bests.extend(bests::highest_verified(parts));
    }
    bests
}

/// The line to print for an empty history.
pub fn why_empty<G: Program>() -> String {
    let mut sentence = printable(finder::why_empty::<G>());
    sentence[..1].make_ascii_uppercase();
    sentence + ".\n"
}

pub fn print_json<G: Program>(history: &History<G>, all: bool) -> Result<()> {
    let games = shown(history, all).collect();
    let lists = BTreeMap::from([("bests", bests::all(history)), ("games", games)]);
    let json = serde_json::to_string_pretty(&lists).map_err(|error| error.to_string())?;
    output::print(json + "\n")
}

impl<G: Rules> Serialize for Entry<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let header = &self.header;
        let mut object = json!({
            "id": self.id.to_string(),
            "number": self.number,
            "played": header.played.and_then(utc),
            "score": header.score,
            "seed": header.seed,
            "ending": header.ending.map(|ending| ending.to_string()),
            "origin": header.origin().to_string(),
            "practice": self.role == Role::Retry,
            "category": header.setup.category(),
            "file": printable(self.path.display()),
        });
        if let Some(percentage) = percentage(header) {
            object["percentage"] = json!(percentage.parse::<f64>().ok());
        }
        object.serialize(serializer)
    }
}

fn shown<G: Program>(history: &History<G>, all: bool) -> impl Iterator<Item = &Entry<G>> {
    let most = if all { usize::MAX } else { LATEST };
    history.recordings().iter().take(most)
}

/// With two decimals, as the game shows it.
fn percentage<S: Setup>(header: &Header<S>) -> Option<String> {
    Some(format!("{:.2}", header.setup.percentage(header.score?)?))
}

/// What a list has a row for, and where it is shown.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// Each game, on a terminal.
    Games,
    /// Each recording, on a terminal.
    Recordings,
    /// Each recording, for a script.
    Piped,
}

/// The settings and, unless the game was fair, what it was.
fn description<G: Rules>(entry: &Entry<G>, form: Form) -> String {
    let header = &entry.header;
    let name = match form {
        Form::Piped => header.setup.category(),
        _ => header.setup.label(),
    };
    let mark = match (entry.role, form) {
        _ if entry.daily.is_some() => "daily",
        (Role::First(SeedSource::Random), _)
        | (Role::Continuation(SeedSource::Random), Form::Games) => {
            return name;
        }
        (Role::Continuation(SeedSource::Chosen), Form::Games) => "seeded",
        // Scripts get the word that the file format and the JSON have for a retry.
        (Role::Retry, Form::Piped) => "practice",
        (Role::Retry, _) => "retry",
        _ => &header.origin().to_string(),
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
    ending: String,
    game: String,
    /// A line to go under the row.
    retries: Option<String>,
}

impl Row {
    fn new<G: Rules>(entry: &Entry<G>, form: Form) -> Self {
        let (header, unknown) = (&entry.header, || "-".to_owned());
        // A game has no number, because the numbers count recordings.
        let number = (form != Form::Games).then(|| entry.number.to_string());
        Self {
            number: number.unwrap_or_default(),
            id: entry.id.to_string(),
            date: header.played.map_or_else(unknown, clock::local_minute),
            score: header.score.map_or_else(unknown, |score| score.to_string()),
            percentage: percentage(header).map_or(String::new(), |number| number + "%"),
            seed: header.seed.to_string(),
            ending: header.ending.map_or_else(unknown, |word| word.to_string()),
            game: description(entry, form),
            retries: None,
        }
    }

    fn of_game<G: Rules>(game: &Game<G>) -> Self {
        let scores = game.retries.iter().filter_map(|retry| retry.header.score);
        let retries = match (game.retries.len(), scores.max()) {
            (0, _) => None,
            (1, None) => Some("1 retry".to_owned()),
            (1, Some(score)) => Some(format!("1 retry, score {score}")),
            (count, None) => Some(format!("{count} retries")),
            (count, Some(score)) => Some(format!("{count} retries, best {score}")),
        };
        Self {
            retries,
            ..Self::new(game.last, Form::Games)
        }
    }

    fn heading<G: Rules>() -> Self {
        Self {
            number: "#".to_owned(),
            id: "id".to_owned(),
            date: "date".to_owned(),
            score: "score".to_owned(),
            percentage: G::Setup::PERCENTAGE_HEADING.to_owned(),
            seed: "seed".to_owned(),
            ending: "ending".to_owned(),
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

    fn table(&self, heading: &Row, rows: &[Row]) -> String {
        /// With less room than this for the game column, a wrapped row goes on under the date.
        const NARROWEST_GAME: usize = 12;
        let line = self.line(heading);
        let column_of = |title| line.find(title).unwrap_or(line.len());
        let indent = match self.terminal_width {
            Some(width) if width < column_of("game") + NARROWEST_GAME => column_of("date"),
            _ => column_of("game"),
        };
        let mut text = String::new();
        for row in [heading].into_iter().chain(rows) {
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
            let percentage = cell(&row.percentage, if self.percentage > 0 { 7 } else { 0 }, 1);
            return format!(
                "{number:>4}  {date:16} {score:>7}  {middle}  {game:width$}{percentage}  {id}"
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
