//! Finds the player's dailies. A day's *daily* is the first game that they began on that day with
//! its seed and the standard settings, however they started it.

use std::cmp::Reverse;
use std::collections::HashMap;

use common::day::Day;

use super::entry::Entry;
use crate::counting::Role;
use crate::id::Id;
use crate::notation::Setup;
use crate::rules::Rules;

/// Gives each part of a daily its day. `entries` have been numbered, and joined into games.
pub fn mark<G: Rules>(entries: &mut [Entry<G>]) {
    let mut attempts = Vec::from_iter(entries.iter().filter(|entry| is_attempt(entry)));
    attempts.sort_by_key(|entry| (entry.header.start_time(), Reverse(entry.number)));
    attempts.dedup_by_key(|entry| entry.header.seed);
    let day_of = |entry: &&Entry<G>| (entry.game, Day::of_seed(entry.header.seed));
    let days: HashMap<Id, Option<Day>> = attempts.iter().map(day_of).collect();
    for entry in entries.iter_mut().filter(|entry| entry.role != Role::Retry) {
        entry.daily = days.get(&entry.game).copied().flatten();
    }
}

/// Whether `entry` is a part of a game that began as that day's daily game.
fn is_attempt<G: Rules>(Entry { header, role, .. }: &Entry<G>) -> bool {
    let seed_of_its_day = header.start_time().map(|time| Day::at(time).seed());
    seed_of_its_day == Some(header.seed) && role.seed().is_some() && header.setup.is_daily()
}
