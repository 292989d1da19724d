//! Finds the player's dailies. A day's *daily* is the first game that they began on that day with
//! its seed and the standard settings, however they started it.

use std::collections::{BTreeMap, HashMap};

use common::day::Day;

use super::entry::Entry;
use crate::counting::Role;
use crate::id::Id;
use crate::notation::Setup;
use crate::rules::Rules;

/// Gives each part of a daily its day. `entries` are the newest first, and have been joined into games.
pub fn mark<G: Rules>(entries: &mut [Entry<G>]) {
    // An older game comes later, and so replaces a second attempt.
    let attempts = entries
        .iter()
        .filter_map(|entry| Some((day_attempted(entry)?, entry.game)));
    let firsts: BTreeMap<Day, Id> = attempts.collect();
    let days: HashMap<Id, Day> = firsts.into_iter().map(|(day, game)| (game, day)).collect();
    for entry in entries.iter_mut().filter(|entry| entry.role != Role::Retry) {
        entry.daily = days.get(&entry.game).copied();
    }
}

/// The day whose game `entry` is a part of, if that game began on that day.
fn day_attempted<G: Rules>(Entry { header, role, .. }: &Entry<G>) -> Option<Day> {
    let day = Day::of_seed(header.seed)?;
    // A file from an earlier release has only the time at which it ended.
    let ended_on_day = matches!(role, Role::First(_)) && header.played.map(Day::at) == Some(day);
    let is_on_time = header.began_on_its_day || ended_on_day;
    (is_on_time && role.seed().is_some() && header.setup.is_daily()).then_some(day)
}
