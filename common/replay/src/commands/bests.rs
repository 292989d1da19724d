//! The personal bests: in each category, the highest score that can set one and that its moves really give.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::history::{Entry, History};
use crate::notation::Setup;
use crate::program::{Program, warn};

pub const WHAT_SETS_NONE: &str = "seeded games, retries and a score of 0 set none";
/// No more of a category's false scores than this get a warning.
const MOST_WARNINGS: usize = 3;

/// The best recording in each category, in the order of the categories.
pub fn all<G: Program>(history: &History<G>) -> Vec<&Entry<G>> {
    contenders(history)
        .into_values()
        .filter_map(highest_verified)
        .collect()
}

/// The best score in one category.
pub fn score_in<G: Program>(history: &History<G>, category: &str) -> Option<i64> {
    highest_verified(contenders(history).remove(category)?)?
        .header
        .score
}

/// For each category, the parts that can set a best. A tie goes to the earliest game, and to its last part.
fn contenders<G: Program>(history: &History<G>) -> BTreeMap<String, Vec<&Entry<G>>> {
    let mut contenders: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let parts = history
        .games()
        .into_iter()
        .rev()
        .flat_map(|game| game.parts);
    for part in parts.filter(|part| part.can_set_best()) {
        contenders
            .entry(part.header.setup.category())
            .or_default()
            .push(part);
    }
    contenders
}

/// Plays the recordings from the highest claim down, until one is true. Of equal scores, the first wins.
pub fn highest_verified<G: Program>(mut entries: Vec<&Entry<G>>) -> Option<&Entry<G>> {
    entries.retain(|entry| entry.header.score > Some(0));
    entries.sort_by_key(|entry| Reverse(entry.header.score));
    for (failures, entry) in entries.into_iter().enumerate() {
        match entry.verified() {
            Ok(_) => return Some(entry),
            Err(error) if failures < MOST_WARNINGS => warn::<G>(format_args!(
                "{}: {error}, so it is not a best",
                entry.path.display()
            )),
            Err(_) => {}
        }
    }
    None
}
