//! The `stats` command: how the player's scores have changed, in each category.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::iter;

use common::day::Day;
use common::error::Result;
use common::process::output;
use common::sys::clock;
use common::text::{counted, wrap};
use serde_json::{Value, json};

use super::streaks::Streaks;
use super::{bests, list};
use crate::chart::{self, Baseline};
use crate::history::{Entry, Game, History, deciding_part};
use crate::notation::Setup;
use crate::program::Program;

/// How many of the latest games the recent mean covers.
const RECENT: usize = 10;
const SCREEN_COLUMNS: usize = 79;
const CHART_ROWS: usize = 6;
const CHART_COLUMNS: usize = 60;
/// With few games, each takes up to this many columns.
const WIDEST_BAR: usize = 3;

/// The games that count in one category. There is at least one.
struct Series {
    category: String,
    in_words: String,
    /// The scores of the finished games, the oldest first.
    scores: Vec<i64>,
    /// When the first and the last of those ended.
    times: [Option<i64>; 2],
    /// How many games are unfinished. Their scores so far would drag the means down.
    unfinished: usize,
    /// The highest score of any part of any of the games.
    best: i64,
    /// False if a seeded game has set that score, which the list does not call a best.
    is_personal_best: bool,
}

pub fn print<G: Program>(history: &History<G>, as_json: bool) -> Result<()> {
    let all = counted_games(history).into_iter();
    let all: Vec<Series> = all
        .filter_map(|(category, games)| Series::new(category, games))
        .collect();
    output::print(if as_json {
        format!("{}\n", Value::from_iter(all.iter().map(Series::json)))
    } else if history.recordings().is_empty() {
        list::why_empty::<G>()
    } else if all.is_empty() {
        "No games count yet: retries and the solver's lines are left out.\n".to_owned()
    } else {
        let sections = all.iter().map(Series::text).chain(dailies(history));
        Vec::from_iter(sections).join("\n")
    })
}

/// The section that gives the number of dailies and the streaks. `None` if there is no daily.
fn dailies<G: Program>(history: &History<G>) -> Option<String> {
    let count = history.dailies.len();
    let streaks = Streaks::of(history.dailies.keys().copied(), Day::today());
    let [current, longest] = [streaks.current, streaks.longest].map(|days| counted(days, "day"));
    (count > 0)
        .then(|| format!("Daily games: {count}\n  streak {current}   longest streak {longest}\n"))
}

/// For each category, the games that count.
fn counted_games<G: Program>(history: &History<G>) -> BTreeMap<String, Vec<Game<'_, G>>> {
    let (mut games, mut by_seed) = (history.games(), BTreeMap::<_, Vec<_>>::new());
    games.retain(|game| game.last.role.counts());
    for game in games {
        let start = (game.last.header.setup.category(), game.last.header.seed);
        by_seed.entry(start).or_default().push(game);
    }
    let mut categories = BTreeMap::<_, Vec<_>>::new();
    for ((category, _), mut games) in by_seed {
        // A player who has seen a seed before knows what is coming, so only one game on it counts.
        if games.iter().any(|game| game.last.can_set_best()) {
            games.retain(|game| game.last.can_set_best());
        } else {
            let parts = games.iter().flat_map(|game| game.parts.clone());
            let first = deciding_part(parts.collect()).map(|part| part.id);
            games.retain(|game| game.parts.iter().any(|part| Some(part.id) == first));
        }
        categories.entry(category).or_default().extend(games);
    }
    categories
}

impl Series {
    fn new<G: Program>(category: String, mut games: Vec<Game<G>>) -> Option<Self> {
        let mut parts = Vec::from_iter(games.iter().flat_map(|game| game.parts.clone()));
        // If a personal best ties with a seeded game, this order makes the personal best win.
        parts.sort_by_key(|part| !part.can_set_best());
        let highest = bests::highest_verified(parts);
        let best = highest.and_then(|part| part.header.score).unwrap_or(0);
        // Any claim above the highest true one is false.
        games.retain(|game| game.last.header.score.is_some_and(|score| score <= best));
        let (in_words, count) = (games.first()?.last.header.setup.in_words(), games.len());
        games.retain(|game| game.last.is_finished());
        games.sort_by_key(|game| Reverse(game.last.number));
        let scores = games.iter().filter_map(|game| game.last.header.score);
        Some(Self {
            category,
            in_words,
            scores: scores.collect(),
            times: [games.first(), games.last()].map(|game| game?.last.header.played),
            unfinished: count - games.len(),
            best,
            is_personal_best: highest.is_some_and(Entry::can_set_best),
        })
    }

    fn recent(&self) -> &[i64] {
        &self.scores[self.scores.len().saturating_sub(RECENT)..]
    }

    fn json(&self) -> Value {
        json!({
            "category": self.category,
            "games": self.scores.len(),
            "unfinished": self.unfinished,
            "best": self.best,
            "mean": mean(&self.scores),
            "recent_mean": mean(self.recent()),
            "scores": self.scores,
        })
    }

    fn text(&self) -> String {
        let (count, category) = (self.scores.len(), &self.in_words);
        let mut heading = format!("Games {category}: {count} finished");
        if self.unfinished > 0 {
            heading += &format!(", {} unfinished", self.unfinished);
        }
        // Piped output always says "best", because scripts may read it.
        let is_best = self.is_personal_best || !io::stdout().is_terminal();
        let word = if is_best { "best" } else { "highest" };
        let mut figures = format!("  {word} {}", self.best);
        if let Some(mean) = mean(&self.scores).filter(|_| count > 1) {
            figures += &format!("   mean {mean:.1}");
        }
        if let Some(mean) = mean(self.recent()).filter(|_| count > RECENT) {
            figures += &format!("   mean of the latest ten {mean:.1}");
        }
        let mut lines = wrap(&heading, SCREEN_COLUMNS, 0);
        lines.push(figures);
        if count > 1 {
            lines.extend(self.chart());
        }
        lines
            .iter()
            .map(|line| format!("{}\n", line.trim_end()))
            .collect()
    }

    fn chart(&self) -> Vec<String> {
        let count = self.scores.len();
        let games_in_bar = count.div_ceil(CHART_COLUMNS);
        let width = (CHART_COLUMNS / count).clamp(1, WIDEST_BAR);
        let bar = |scores| iter::repeat_n(mean(scores).unwrap_or(0.0).round() as i64, width);
        let columns = Vec::from_iter(self.scores.rchunks(games_in_bar).rev().flat_map(bar));
        // The first column of a wide bar is a gap.
        let paint = |column, bar: char| match width > 1 && column % width == 0 {
            true => " ".to_owned(),
            false => bar.to_string(),
        };
        let mut lines = chart::bars(&columns, Baseline::Lowest, CHART_ROWS, paint);
        let date = |time| format!("{:.10}", clock::local_minute(time));
        let [first, last] = self.times.map(|time| time.map(date).unwrap_or_default());
        let labels = [first.as_str(), if first == last { "" } else { &last }];
        let axis = "-".repeat(columns.len());
        lines.extend(chart::axis(&axis, Baseline::Lowest, columns.len(), labels));
        if games_in_bar > 1 {
            let note = format!("Each column is the mean of {games_in_bar} games.");
            lines.push(" ".repeat(chart::MARGIN) + &note);
        }
        lines
    }
}

fn mean(scores: &[i64]) -> Option<f64> {
    let sum: f64 = scores.iter().map(|&score| score as f64).sum();
    (!scores.is_empty()).then(|| sum / scores.len() as f64)
}
