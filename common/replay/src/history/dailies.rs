//! Finds the player's dailies. Of the games that they began on a day with its seed and the standard
//! settings, however they started them, the *daily* is the [first that was finished](deciding_part).

use std::collections::{BTreeMap, HashMap};

use common::day::Day;

use super::entry::Entry;
use super::game::deciding_part;
use crate::id::{Id, Reference};
use crate::rules::Replayable;

/// Gives each part of a daily its day, and returns the part that has each day's result. The
/// `entries` have been given their games.
pub fn mark<G: Replayable>(entries: &mut [Entry<G>]) -> BTreeMap<Day, Id> {
    let parts = entries.iter().filter(|entry| entry.is_part());
    // Not every part of a game says when that began.
    let day_of = |part: &Entry<G>| Some((part.game, part.header.day()?));
    let days: HashMap<Reference, Day> = parts.clone().filter_map(day_of).collect();
    let mut attempts: BTreeMap<Day, Vec<&Entry<G>>> = BTreeMap::new();
    for part in parts {
        if let Some(&day) = days.get(&part.game) {
            attempts.entry(day).or_default().push(part);
        }
    }
    let (mut results, mut dailies) = (BTreeMap::new(), HashMap::new());
    for (day, mut parts) in attempts {
        let result = deciding_part(parts.clone());
        results.extend(result.map(|part| (day, part.id)));
        dailies.extend(result.map(|part| (part.game, day)));
        // The list leaves out running games, so it also needs the daily among the others.
        if !parts.iter().all(|part| part.is_listed()) {
            parts.retain(|part| part.is_listed());
            dailies.extend(deciding_part(parts).map(|part| (part.game, day)));
        }
    }
    for part in entries.iter_mut().filter(|entry| entry.is_part()) {
        part.daily = dailies.get(&part.game).copied();
    }
    results
}
