//! The `list` command: the personal bests and the latest games, as text or as JSON.

use common::origin::Origin;
use common::sys::clock;
use common::text::{printable, wrap};
use serde_json::{Value, json};

use crate::ending::Ending;
use crate::history::listing::{History, KeptGame};
use crate::recording::utc;
use crate::rules::{Rules, Setup};

/// How many games are listed without `--all`.
const LATEST: usize = 10;

/// `terminal_width` is `None` for a pipe or a file, which gets fixed columns and one line a game.
pub fn text<G: Rules>(history: &History<G>, all: bool, terminal_width: Option<usize>) -> String {
    if history.games.is_empty() {
        let mut sentence = printable(History::<G>::why_empty());
        sentence[..1].make_ascii_uppercase();
        return sentence + ".\n";
    }
    let row = |index| Row::new(history, index, terminal_width.is_some());
    let bests: Vec<Row> = history.bests().into_values().map(row).collect();
    let latest: Vec<Row> = (0..count_shown(history, all)).map(row).collect();
    let layout = Layout::new(bests.iter().chain(&latest), terminal_width);

    let mut text = "Personal bests\n".to_owned();
    if bests.is_empty() {
        text += &layout.fit(
            "  None yet: seeded and resumed games, and a score of 0, set none.",
            2,
        );
    } else {
        text += &layout.table(&bests);
    }
    text += "\nLatest games\n";
    text += &layout.table(&latest);
    let hidden = history.games.len() - latest.len();
    if hidden > 0 {
        text += &layout.fit(&format!("      and {hidden} more, which --all lists"), 6);
    }
    text
}

pub fn json<G: Rules>(history: &History<G>, all: bool) -> String {
    let object = |index: usize| {
        let KeptGame { path, recording } = &history.games[index];
        let mut object = json!({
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
        if let Some(percentage) = percentage(history, index) {
            object["percentage"] = json!(percentage.parse::<f64>().ok());
        }
        object
    };
    let bests: Vec<Value> = history.bests().into_values().map(object).collect();
    let games: Vec<Value> = (0..count_shown(history, all)).map(object).collect();
    format!("{:#}\n", json!({ "bests": bests, "games": games }))
}

fn count_shown<G: Rules>(history: &History<G>, all: bool) -> usize {
    history
        .games
        .len()
        .min(if all { usize::MAX } else { LATEST })
}

/// With two decimals, as the game shows it.
fn percentage<G: Rules>(history: &History<G>, index: usize) -> Option<String> {
    let setup = &history.games[index].recording.setup;
    Some(format!("{:.2}", setup.percentage(history.score(index)?)?))
}

/// The text of each column for one game.
struct Row {
    number: String,
    date: String,
    score: String,
    seed: String,
    ending: &'static str,
    game: String,
    /// Empty for a game that has no such figure.
    percentage: String,
}

impl Row {
    fn new<G: Rules>(history: &History<G>, index: usize, is_for_terminal: bool) -> Self {
        let (recording, unknown) = (&history.games[index].recording, || "-".to_owned());
        let mut game = if is_for_terminal {
            recording.setup.label()
        } else {
            recording.setup.category()
        };
        if recording.is_practice {
            game += " (practice)";
        } else if recording.origin != Origin::Fair {
            game += &format!(" ({})", recording.origin.word());
        }
        Self {
            number: (index + 1).to_string(),
            date: recording
                .played
                .map_or_else(unknown, |time| clock::local_time(time, ' ')),
            score: history
                .score(index)
                .map_or_else(unknown, |score| score.to_string()),
            seed: recording.seed.to_string(),
            ending: recording.ending.map_or("-", Ending::word),
            game,
            percentage: percentage(history, index).map_or(String::new(), |number| number + "%"),
        }
    }

    fn heading(has_percentage: bool) -> Self {
        Self {
            number: "#".to_owned(),
            date: "date".to_owned(),
            score: "score".to_owned(),
            seed: "seed".to_owned(),
            ending: "ending",
            game: "game".to_owned(),
            percentage: if has_percentage { "eaten" } else { "" }.to_owned(),
        }
    }
}

/// Which columns are shown, and how wide they are.
struct Layout {
    terminal_width: Option<usize>,
    number_width: usize,
    score_width: usize,
    shows_seed: bool,
    /// `None` if the game is the last column.
    game_width: Option<usize>,
}

impl Layout {
    fn new<'a>(rows: impl Iterator<Item = &'a Row> + Clone, terminal_width: Option<usize>) -> Self {
        let widest = |width: &dyn Fn(&Row) -> usize| rows.clone().map(width).max().unwrap_or(0);
        let has_percentage = widest(&|row| row.percentage.len()) > 0;
        let mut layout = Self {
            terminal_width,
            number_width: 4,
            score_width: 7,
            shows_seed: true,
            game_width: has_percentage.then(|| widest(&|row| row.game.len())),
        };
        // On a terminal the columns shrink to their contents, and the seed is the first thing to go.
        if let Some(width) = terminal_width {
            layout.number_width = widest(&|row| row.number.len()).max(2);
            layout.score_width = widest(&|row| row.score.len()).max("score".len());
            layout.shows_seed = widest(&|row| layout.line(row).len()) <= width;
        }
        layout
    }

    fn table(&self, rows: &[Row]) -> String {
        /// With less room than this for the game column, a wrapped row goes on under the date.
        const NARROWEST_GAME: usize = 20;
        let heading = Row::heading(self.game_width.is_some());
        let game_column = self.line_before_game(&heading).len();
        let indent = match self.terminal_width {
            Some(width) if width < game_column + NARROWEST_GAME => self.number_width + 2,
            _ => game_column,
        };
        let rows = [&heading].into_iter().chain(rows);
        rows.map(|row| self.fit(&self.line(row), indent)).collect()
    }

    fn line_before_game(&self, row: &Row) -> String {
        let (number_width, score_width) = (self.number_width, self.score_width);
        let seed = if self.shows_seed {
            format!("{:>10}  ", row.seed)
        } else {
            String::new()
        };
        let (number, date, score, ending) = (&row.number, &row.date, &row.score, row.ending);
        format!("{number:>number_width$}  {date:16.16} {score:>score_width$}  {seed}{ending:7}  ")
    }

    fn line(&self, row: &Row) -> String {
        let (start, game) = (self.line_before_game(row), &row.game);
        match self.game_width {
            Some(width) if !row.percentage.is_empty() => {
                format!("{start}{game:width$} {:>7}", row.percentage)
            }
            _ => start + game,
        }
    }

    /// Ends a line, after wrapping it if it is too wide for the terminal.
    fn fit(&self, line: &str, indent: usize) -> String {
        match self.terminal_width {
            Some(width) => wrap(line, width, indent).join("\n") + "\n",
            None => format!("{line}\n"),
        }
    }
}
