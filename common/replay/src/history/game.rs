//! A view of the recordings that make up one game.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::entry::Entry;
use crate::counting::Role;
use crate::id::Reference;
use crate::rules::{Replayable, Rules};

/// A first recording, its continuations and its retries, as far as they are in the history folder.
pub struct Game<'a, G: Rules> {
    /// The part that gives the game its id and its score.
    pub last: &'a Entry<G>,
    /// All of its parts: `last`, and then the others by their rank.
    pub parts: Vec<&'a Entry<G>>,
    pub retries: Vec<&'a Entry<G>>,
}

impl<'a, G: Rules> Game<'a, G> {
    /// The games of `entries`. Both are the newest first, and a game is as new as its last part.
    pub(super) fn all_of(entries: impl IntoIterator<Item = &'a Entry<G>>) -> Vec<Self> {
        let mut groups: HashMap<Reference, Vec<&Entry<G>>> = HashMap::new();
        for entry in entries {
            groups.entry(entry.game).or_default().push(entry);
        }
        let mut games: Vec<_> = groups.into_values().filter_map(Self::of).collect();
        games.sort_by_key(|game| game.last.number);
        games
    }

    /// `entries` are the newest first. If they are all retries, the oldest stands in for the game.
    pub(super) fn of(entries: impl IntoIterator<Item = &'a Entry<G>>) -> Option<Self> {
        let (mut retries, mut parts): (Vec<_>, Vec<_>) = entries
            .into_iter()
            .partition(|entry| entry.role == Role::Retry);
        if parts.is_empty() {
            parts.push(retries.pop()?);
        }
        parts.sort_by_key(|part| Reverse(part.rank()));
        Some(Self {
            last: parts[0],
            parts,
            retries,
        })
    }
}

/// Of the `parts` of some games on one seed, the one that gives the result: the first that was
/// finished or, until there is one, the last part with the highest score.
pub fn deciding_part<G: Replayable>(mut parts: Vec<&Entry<G>>) -> Option<&Entry<G>> {
    parts.sort_by_key(|part| part.age_key());
    let mut ends = parts.iter().filter(|part| !part.is_continued);
    // Asking whether a part is finished may mean playing it, so a part with no rival is not asked.
    if ends.clone().count() > 1
        && let Some(first) = ends.find(|part| part.is_finished())
    {
        return Some(first);
    }
    parts.into_iter().min_by_key(|part| Reverse(part.rank()))
}
