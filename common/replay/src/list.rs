//! The personal bests and the latest games, for people and as JSON.

use common::recording::Origin;
use common::{output, utc};
use serde_json::{Value, json};

use crate::rules::{Rules, Setup};
use crate::source::{self, Kept, Shelf};

const LATEST: usize = 10;

pub fn text<G: Rules>(shelf: &Shelf<G>, all: bool) -> String {
    if shelf.games.is_empty() {
        return output::printable(&source::none_kept::<G>()).replacen('n', "N", 1) + ".\n";
    }
    let section = |title: &str, indexes: &mut dyn Iterator<Item = usize>| {
        let rows: String = indexes.map(|index| row(shelf, index)).collect();
        match rows.as_str() {
            "" => format!("{title}\n  None yet: seeded and resumed games set none.\n"),
            _ => format!(
                "{title}\n   #  date               score        seed  ending   game\n{rows}"
            ),
        }
    };
    let shown = count_shown(shelf, all);
    let more = match shelf.games.len() - shown {
        0 => String::new(),
        count => format!("      and {count} more, which --all lists\n"),
    };
    let bests = section("Personal bests", &mut shelf.bests().into_values());
    format!(
        "{bests}\n{}{more}",
        section("Latest games", &mut (0..shown))
    )
}

pub fn json<G: Rules>(shelf: &Shelf<G>, all: bool) -> String {
    let object = |index: usize| {
        let Kept { path, sheet } = &shelf.games[index];
        json!({
            "number": index + 1,
            "played": sheet.played.map(utc::text),
            "score": shelf.score(index),
            "seed": sheet.seed,
            "ending": sheet.ending.map(|(ending, _)| ending.word()),
            "origin": sheet.origin.word(),
            "category": sheet.setup.category(),
            "file": output::printable(&path.to_string_lossy()),
        })
    };
    let bests: Vec<Value> = shelf.bests().into_values().map(object).collect();
    let games: Vec<Value> = (0..count_shown(shelf, all)).map(object).collect();
    format!("{:#}\n", json!({ "bests": bests, "games": games }))
}

fn count_shown<G: Rules>(shelf: &Shelf<G>, all: bool) -> usize {
    shelf.games.len().min(if all { usize::MAX } else { LATEST })
}

fn row<G: Rules>(shelf: &Shelf<G>, index: usize) -> String {
    let (sheet, unknown) = (&shelf.games[index].sheet, || "-".to_owned());
    let date = sheet
        .played
        .map_or_else(unknown, |time| scores::local_time(time, ' '));
    let score = shelf
        .score(index)
        .map_or_else(unknown, |score| score.to_string());
    let ending = sheet.ending.map_or("-", |(ending, _)| ending.word());
    let mark = match sheet.origin {
        Origin::Fair => String::new(),
        origin => format!(" ({})", origin.word()),
    };
    format!(
        "{:4}  {date:16.16} {score:>7}  {:10}  {ending:7}  {}{mark}\n",
        index + 1,
        sheet.seed,
        sheet.setup.category()
    )
}
