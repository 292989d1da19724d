//! Makes recordings of the games that were killed, and lets each round count once.
//!
//! A round can be in the folder several times: as its running copy, as a sync tool's copies of that, as
//! a recording that was made from any of those, and as the recording that the game kept when it ended.
//! Only the one that goes furthest counts.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use common::error::Error;

use super::entry::{Entry, State};
use super::keep;
use super::running_copy::RunningCopy;
use crate::id::RoundName;
use crate::recording::{Recording, running_copy};
use crate::rules::Rules;

/// What has become of the running copies.
#[derive(Default)]
pub struct Recovery {
    /// Those of this user's games that are still running, the newest first.
    pub running: Vec<RunningCopy>,
    /// Those of the games that were killed while their moves were secret.
    pub lost: Vec<RunningCopy>,
    /// The rounds of those that have been deleted.
    pub ended: Vec<RoundName>,
}

/// Adds the games in the `copies` to `entries`, and marks the entries that are running or outdated. It
/// makes a recording of each game that was killed, and deletes each copy that is no longer needed.
///
/// A game whose recording cannot be written, as on a full disk, is read from its running copy instead.
/// A copy that cannot be parsed is left alone, and passed to `on_damage`.
pub fn recover<G: Rules>(
    folder: &Path,
    entries: &mut Vec<Entry<G>>,
    mut copies: Vec<RunningCopy>,
    mut on_damage: impl FnMut(&Path, Error),
) -> Recovery {
    // A sync tool's copies of a game that is still running stay as they are.
    let locked = copies.iter().filter(|copy| copy.is_locked);
    let running_rounds = Vec::from_iter(locked.map(RunningCopy::round));
    copies.retain(|copy| copy.is_locked || !running_rounds.contains(&copy.round()));
    let mut texts = HashMap::new();
    copies.retain(|copy| {
        let Some(text) = running_copy::recording::<G>(&copy.contents) else {
            return true;
        };
        let added = text.and_then(|text| {
            let mut entry = Entry::of(&copy.path, &Recording::parse(text.as_bytes())?);
            if copy.is_locked {
                entry.state = State::Running;
            }
            entries.push(entry);
            texts.insert(copy.path.clone(), text);
            Ok(())
        });
        added.map_err(|error| on_damage(&copy.path, error)).is_ok() || copy.is_locked
    });
    mark_outdated(entries, &texts);

    let mut recovery = Recovery::default();
    copies.retain(RunningCopy::is_own);
    recovery
        .running
        .extend(copies.extract_if(.., |copy| copy.is_locked));
    recovery
        .running
        .sort_by_key(|copy| Reverse((copy.since(), copy.process_id())));
    for copy in &copies {
        let is_its = |entry: &&mut Entry<G>| entry.path == copy.path && entry.state == State::Ended;
        if let Some(entry) = entries.iter_mut().find(is_its)
            // Two processes that do this at once write the same file.
            && let Ok(path) = keep::save(folder, &entry.header, &texts[&copy.path], copy.nanoseconds())
        {
            entry.path = path;
        }
    }
    for copy in copies {
        let is_its =
            |entry: &&Entry<G>| entry.state == State::Ended && entry.header.round == copy.round();
        let is_needed = match copy.round().and_then(|_| entries.iter().find(is_its)) {
            Some(entry) if texts.contains_key(&entry.path) => true,
            // Until the round's own recording is here, its game may be running elsewhere.
            Some(entry) => entry.header.is_copy && !copy.is_dead(),
            None if copy.field(running_copy::SECRET).is_some() => {
                recovery.lost.push(copy);
                continue;
            }
            None => !copy.is_dead(),
        };
        if !is_needed && copy.delete() {
            entries.retain(|entry| entry.path != copy.path);
            recovery.ended.extend(copy.round());
        }
    }
    recovery
}

/// In each round that has been copied, marks every entry but the one that is running or has the most
/// moves. `texts` has the paths of the running copies.
fn mark_outdated<G: Rules>(entries: &mut [Entry<G>], texts: &HashMap<PathBuf, String>) {
    let copied: HashSet<RoundName> = (entries.iter())
        .filter_map(|entry| entry.header.copy_of())
        .collect();
    let mut rounds: HashMap<RoundName, Vec<&mut Entry<G>>> = HashMap::new();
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
            (
                Reverse((is_running, move_count, finality)),
                texts.contains_key(&rival.path),
            )
        });
        rivals[1..]
            .iter_mut()
            .for_each(|rival| rival.state = State::Outdated);
    }
}
