//! Makes recordings of the games that were killed, and lets each round count once.
//!
//! A round can be in the folder several times: as its marker, as a sync tool's copies of that, as a
//! recording that was made from any of those, and as the recording that the game kept when it ended.
//! Only the one that goes furthest is listed.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use common::error::Error;

use super::disk::temporary_prefix;
use super::entry::Entry;
use super::found_marker::FoundMarker;
use super::keep::keep;
use crate::id::Id;
use crate::recording::{Runs, running_copy};
use crate::rules::Rules;

/// What [`recover`] has found besides the entries to list.
pub struct Leftovers<G: Rules> {
    /// The recordings of a round that went further, or still runs.
    pub outdated: Vec<Entry<G>>,
    /// The markers of the games that were killed while their moves were secret.
    pub lost_games: Vec<FoundMarker>,
}

/// Adds the games of the `markers` that are not running to `entries`, and takes out the outdated copies.
/// It deletes each marker that is no longer needed, and the `hidden_files` that its round has left.
///
/// A game whose recording cannot be written, as on a full disk, is read from its marker instead.
/// A marker that cannot be parsed is left alone, and passed to `on_damage`.
pub fn recover<G: Rules>(
    folder: &Path,
    entries: &mut Vec<Entry<G>>,
    mut markers: Vec<FoundMarker>,
    hidden_files: &[PathBuf],
    mut on_damage: impl FnMut(&Path, Error),
) -> Leftovers<G> {
    let running = markers.iter().filter(|marker| marker.is_running);
    let running = HashSet::from_iter(running.filter_map(FoundMarker::round));
    let is_running = |round| running.contains(&round);
    markers.retain(|marker| !marker.is_running && !marker.round().is_some_and(is_running));
    markers.retain(|marker| {
        if !running_copy::has_moves(&marker.contents) {
            return true;
        }
        let added = Entry::of(&marker.path, &marker.contents).map(|entry| entries.push(entry));
        added
            .map_err(|error| on_damage(&marker.path, error))
            .is_ok()
    });
    let mut outdated = take_outdated(entries, running);
    outdated.retain(|entry| markers.iter().all(|marker| marker.path != entry.path));

    for marker in markers.iter().filter(|marker| marker.is_own()) {
        if let Some(entry) = entries.iter_mut().find(|entry| entry.path == marker.path) {
            entry.path = convert(folder, entry, marker).unwrap_or(marker.path.clone());
        }
    }
    let mut lost_games = Vec::new();
    for marker in markers {
        let round = marker.round();
        let latest = (entries.iter()).find(|entry| round.is_some() && entry.header.round == round);
        let is_needed = match latest {
            Some(entry) if entry.is_still_in_marker() => true,
            // Until the round's own recording is here, its game may be running elsewhere.
            Some(entry) => entry.header.is_copy && !marker.is_dead(),
            None if marker.field(running_copy::SECRET).is_some() => {
                lost_games.push(marker);
                continue;
            }
            None => !marker.is_dead(),
        };
        if !is_needed && marker.delete() && round.is_some() {
            delete_temporary_files(round, hidden_files);
        }
    }
    Leftovers {
        outdated,
        lost_games,
    }
}

/// For each round that has a running copy, leaves only the entry with the most moves in `entries`, and
/// returns the others. A round that is still `running` keeps none.
fn take_outdated<G: Rules>(entries: &mut Vec<Entry<G>>, running: HashSet<Id>) -> Vec<Entry<G>> {
    let copied = entries.iter().filter_map(|entry| entry.header.copy_of());
    let copied: HashSet<Option<Id>> = copied.map(Some).collect();
    let has_copy = |entry: &mut Entry<G>| copied.contains(&entry.header.round);
    let mut rivals = Vec::from_iter(entries.extract_if(.., has_copy));
    rivals.sort_by_cached_key(|rival| {
        let header = &rival.header;
        let move_count = rival.recording().map_or(0, |read| read.move_count());
        let progress = (
            move_count,
            !header.is_copy,
            header.is_last_copy,
            header.played,
        );
        (Reverse(progress), rival.is_still_in_marker())
    });
    let mut settled = running;
    let is_first = |rival: &mut Entry<G>| rival.header.round.is_some_and(|id| settled.insert(id));
    entries.extend(rivals.extract_if(.., is_first));
    rivals
}

/// Keeps the recording that `marker` holds, and returns its path. Two processes that do this at once write the same file.
fn convert<G: Rules>(folder: &Path, entry: &Entry<G>, marker: &FoundMarker) -> Option<PathBuf> {
    let runs = Runs::from_iter(running_copy::parse::<G>(&marker.contents).ok()?.runs());
    keep::<G>(folder, &entry.header, &runs, marker.nanoseconds()).ok()
}

fn delete_temporary_files(round: Option<Id>, hidden_files: &[PathBuf]) {
    for path in hidden_files {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with(&temporary_prefix(round)) {
            let _ = fs::remove_file(path);
        }
    }
}
