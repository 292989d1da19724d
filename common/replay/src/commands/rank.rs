//! The `rank` command: checks the entries of a contest, and ranks those that were played alike.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::os::unix::ffi::OsStrExt;

use common::error::Result;
use common::process::output;
use common::sys::clock;
use common::text;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::finder::{Finder, RecordingName};
use super::judge::{Checked, Fault, Judgement, Requirements};
use super::options::RankOptions;
use super::source::Source;
use crate::counting::Role;
use crate::notation::Setup;
use crate::program::Program;
use crate::recording::utc;

/// What is known about one `GAME` of the command line.
struct Entry<G: Program> {
    /// What the table calls it; see [`name_of`].
    name: String,
    judgement: Judgement<G>,
    /// Why it is not ranked.
    reason: Option<String>,
}

/// A row of a table.
struct Ranked<'a, G: Program> {
    rank: usize,
    entry: &'a Entry<G>,
    game: &'a Checked<G>,
}

pub fn run<G: Program>(finder: &mut Finder<G>, options: RankOptions) -> Result<()> {
    let requirements = Requirements {
        seed: options.seed,
        category: None,
        regular_file: true,
    };
    let read = |game| Entry::read(finder, game, &requirements);
    let entries: Vec<Entry<G>> = options.games.iter().map(read).collect();
    let tables = tables(&entries);
    let others = entries.iter().filter(|entry| entry.reason.is_some());
    if options.json {
        let rows = tables.iter().flatten();
        let ranked = rows.map(|row| row.entry.json(Some(row.rank)));
        let objects = Value::from_iter(ranked.chain(others.map(|entry| entry.json(None))));
        return output::print(format!("{objects:#}\n"));
    }
    let mut sections = Vec::from_iter(tables.iter().map(|rows| table_text(rows)));
    let line = |entry: &Entry<G>| Some(format!("  {}: {}\n", entry.name, entry.reason.as_ref()?));
    let others: String = others.filter_map(line).collect();
    sections.extend((!others.is_empty()).then(|| format!("Not ranked\n{others}")));
    output::print(sections.join("\n"))
}

impl<G: Program> Entry<G> {
    fn read(finder: &mut Finder<G>, game: &RecordingName, requirements: &Requirements) -> Self {
        let mut judgement = Judgement::of(finder, game, requirements);
        judgement.file.get_or_insert(game.to_string());
        Self {
            name: name_of(game),
            reason: why_not_ranked(finder, &judgement).map(text::printable),
            judgement,
        }
    }

    fn json(&self, rank: Option<usize>) -> Value {
        let (game, mut object) = (self.judgement.game.as_ref(), self.judgement.json());
        object["id"] = json!(game.map(|game| game.id.to_string()));
        object["rank"] = json!(rank);
        object["played"] = json!(game.and_then(|game| utc(game.header.played?)));
        object["reason"] = json!(self.reason);
        if let Some((name, value)) =
            game.and_then(|game| game.header.setup.setting_outside_category())
        {
            object[name] = value.into();
        }
        object
    }
}

/// A game from the history is named as on the command line, because its file's name is not meant for people.
fn name_of(game: &RecordingName) -> String {
    let RecordingName::Direct(Source::File(path)) = game else {
        return game.to_string();
    };
    let name = match path.extension() {
        Some(extension) if extension == "txt" => path.file_stem(),
        _ => path.file_name(),
    };
    text::printable(text::decode(name.unwrap_or(path.as_os_str()).as_bytes()))
}

fn why_not_ranked<G: Program>(finder: &mut Finder<G>, entry: &Judgement<G>) -> Option<String> {
    if let Some(game) = &entry.game {
        // A retry that has lost all its comments looks just like a continuation of an early release,
        // so such a recording is ranked only if the history knows its role.
        let in_history = || Some(finder.history().ok()?.find(game.id)?.role);
        match game.header.role.or_else(in_history) {
            Some(Role::First(_) | Role::Continuation(_)) => {}
            Some(Role::Retry) => return Some("a retry".into()),
            Some(Role::Solution) => return Some("a solver's line".into()),
            None => return Some("a retry, or a resumed game that has lost its comments".into()),
        }
    }
    Some(match entry.fault.as_ref()? {
        Fault::Empty(_) => "nothing handed in".into(),
        Fault::Unreadable(error) => format!("an unreadable file ({error})"),
        Fault::FalseClaim(error) => format!("a false claim ({error})"),
        Fault::WrongSeed(seeds) => format!("another seed ({seeds})"),
        Fault::WrongCategory(names) => format!("other settings ({names})"),
    })
}

/// A table for each seed with its settings, the largest first. None is empty.
fn tables<G: Program>(entries: &[Entry<G>]) -> Vec<Vec<Ranked<'_, G>>> {
    let valid = entries.iter().filter(|entry| entry.reason.is_none());
    let valid = valid.filter_map(|entry| Some((entry, entry.judgement.game.as_ref()?)));
    let mut valid = Vec::from_iter(valid);
    valid.sort_by_key(|(_, game)| Reverse(game.score));
    let mut tables: BTreeMap<_, Vec<Ranked<G>>> = BTreeMap::new();
    for (entry, game) in valid {
        let start = (game.header.seed, game.header.setup.values());
        let rows = tables.entry(start).or_default();
        let tied = rows.last().filter(|above| above.game.score == game.score);
        let rank = tied.map_or(rows.len() + 1, |above| above.rank);
        rows.push(Ranked { rank, entry, game });
    }
    let mut tables = Vec::from_iter(tables.into_values());
    tables.sort_by_key(|rows| Reverse(rows.len()));
    tables
}

fn table_text<G: Program>(rows: &[Ranked<G>]) -> String {
    let (seed, setup) = (rows[0].game.header.seed, &rows[0].game.header.setup);
    let names = rows.iter().map(|row| row.entry.name.width());
    let width = names.fold("name".len(), usize::max);
    let mut text = format!("Seed {seed}, {}\n", setup.in_full());
    text += &format!("rank   score  {:width$}  {:16}  id\n", "name", "played");
    for Ranked { rank, entry, game } in rows {
        let name = entry.name.clone() + &" ".repeat(width - entry.name.width());
        let played = (game.header.played).map_or("-".to_owned(), clock::local_minute);
        let (score, id) = (game.score, game.id);
        text += &format!("{rank:4} {score:7}  {name}  {played:16}  {id}\n");
    }
    text
}
