//! Makes recordings of the games that were killed, and lets each round count once.
//!
//! A round can be in the folder several times: as its running copy, as a sync tool's copies of that, as
//! a recording that was made from any of those, and as the recording that the game kept when it ended.
//! Only the one that goes furthest counts.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::Path;

use common::error::Error;

use super::entry::{Entry, State};
use super::keep;
use super::running_copy::RunningCopy;
use crate::recording::running_copy;
use crate::rules::Rules;

/// Adds the games in the `copies` to `entries`, and marks the entries that are outdated. It makes a
/// recording of each game that was killed, and deletes each copy that is no longer needed. Returns this
/// user's copies of the games that are running, and of those that were killed while their moves were secret.
///
/// A game whose recording cannot be written, as on a full disk, is read from its running copy instead.
/// A copy that cannot be parsed is left alone, and passed to `on_damage`.
pub fn recover<G: Rules>(
    folder: &Path,
    entries: &mut Vec<Entry<G>>,
    mut copies: Vec<RunningCopy>,
    mut on_damage: impl FnMut(&Path, Error),
) -> (Vec<RunningCopy>, Vec<RunningCopy>) {
    copies.retain(|copy| {
        let text = running_copy::recording::<G>(&copy.contents);
        match text.map(|text| Entry::of_copy(copy, text?)).transpose() {
            Ok(entry) => entries.extend(entry),
            Err(error) => {
                on_damage(&copy.path, error);
                return false;
            }
        }
        copy.is_own()
    });
    mark_outdated(entries);

    let (mut running, mut lost) = (Vec::new(), Vec::new());
    running.extend(copies.extract_if(.., |copy| copy.is_locked));
    running.sort_by_key(|copy| Reverse((copy.since(), copy.process_id())));
    // A sync tool's copies of a game that is still running stay as they are.
    copies.retain(|copy| running.iter().all(|game| game.round != copy.round));
    copies
        .iter()
        .for_each(|copy| convert(folder, entries, copy));
    for copy in copies {
        let mut listed = entries.iter().filter(|entry| entry.is_listed());
        let is_needed = match listed.find(|entry| entry.header.round == Some(copy.round)) {
            Some(entry) if entry.unsaved_text.is_some() => true,
            // Until the round's own recording is here, its game may be running elsewhere.
            Some(entry) => entry.header.is_copy && !copy.is_dead(),
            None if copy.field(running_copy::SECRET).is_some() => {
                lost.push(copy);
                continue;
            }
            None => !copy.is_dead(),
        };
        if !is_needed && copy.delete() {
            entries.retain(|entry| entry.path != copy.path);
        }
    }
    (running, lost)
}

/// In each round that has been copied, marks every entry but the one that is running or has the most moves.
fn mark_outdated<G: Rules>(entries: &mut [Entry<G>]) {
    let copied = entries.iter().filter_map(|entry| entry.header.copy_of());
    let (copied, mut rounds) = (HashSet::<_>::from_iter(copied), HashMap::<_, Vec<_>>::new());
    for entry in entries {
        if let Some(round) = entry.header.round.filter(|round| copied.contains(round)) {
            rounds.entry(round).or_default().push(entry);
        }
    }
    for mut rivals in rounds.into_values().filter(|rivals| rivals.len() > 1) {
        rivals.sort_by_cached_key(|rival| {
            let (header, is_running) = (&rival.header, rival.state == State::Running);
            let move_count = rival.recording().map_or(0, |read| read.move_count());
            let finality = (!header.is_copy, header.is_last_copy, header.played);
            let is_saved = rival.unsaved_text.is_none();
            Reverse((is_running, move_count, finality, is_saved))
        });
        for rival in &mut rivals[1..] {
            rival.state = State::Outdated;
        }
    }
}

/// Keeps the recording that `copy` holds, unless that is outdated. Two processes that do this at once
/// write the same file.
fn convert<G: Rules>(folder: &Path, entries: &mut [Entry<G>], copy: &RunningCopy) {
    if let Some(entry) = entries.iter_mut().find(|entry| entry.path == copy.path)
        && let (State::Ended, Some(text)) = (entry.state, &entry.unsaved_text)
        && let nanoseconds = copy.nanoseconds(entry.header.played)
        && let Ok(path) = keep::save(folder, &entry.header, text, nanoseconds)
    {
        (entry.path, entry.unsaved_text) = (path, None);
    }
}
