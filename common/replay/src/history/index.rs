//! Decides which entries are the same game, whether they are recordings or running games.
//!
//! Each entry has names: its id, its round, and those of its ancestors. Entries that share a name are one
//! game. A continuation names all its ancestors, so neither the dates nor a missing file matter.

use std::collections::{HashMap, HashSet};
use std::iter;

use super::entry::Entry;
use crate::counting::Role;
use crate::id::Reference;
use crate::rules::Rules;

/// Gives each of the `entries` its game, and marks those that have been continued.
pub fn assign_games<G: Rules>(entries: &mut [Entry<G>]) {
    let round_of = |entry: &Entry<G>| entry.header.round.map(|round| round.0);
    let rounds: HashSet<Reference> = entries.iter().filter_map(round_of).collect();
    let mut games = Games::default();
    // Each ancestor, and whether a retry came from it. Only a part continues a part, and only a retry a retry.
    let mut continued = HashSet::new();
    for entry in entries.iter() {
        let (mut links, is_retry) = (&entry.header.ancestors[..], entry.role == Role::Retry);
        continued.extend(links.iter().map(|&name| (name, is_retry)));
        if is_retry {
            // A retry belongs to the game of its parent alone, since a friend's file may descend from one of
            // the player's games. The parent's id comes last, after its round if it is a running copy.
            let has_round = matches!(links, [.., round, _] if rounds.contains(round));
            links = &links[links.len().saturating_sub(1 + usize::from(has_round))..];
        }
        let own_round = entry.header.copy_of().map(|round| round.0);
        (links.iter().chain(&own_round)).for_each(|&name| games.join(name, entry.id.0));
    }
    // A round's own recording joins any running copy of it, and whatever was resumed from one. Those
    // have named the round by now. Sharing a round is not enough, since an edited file keeps its round.
    for entry in entries.iter() {
        if let Some(round) = round_of(entry).filter(|round| games.0.contains_key(round)) {
            games.join(round, entry.id.0);
        }
    }
    for entry in entries {
        entry.game = games.root(entry.id.0);
        entry.is_continued = continued.contains(&(entry.id.0, entry.role == Role::Retry));
    }
}

/// A union-find structure. Each name leads to another of its game, except for one id, which is the root.
#[derive(Default)]
struct Games(HashMap<Reference, Reference>);

impl Games {
    fn join(&mut self, name: Reference, id: Reference) {
        let (from, to) = (self.root(name), self.root(id));
        if from != to {
            self.0.insert(from, to);
        }
    }

    fn root(&mut self, mut name: Reference) -> Reference {
        let path = iter::successors(Some(name), |name| self.0.get(name).copied());
        let root = path.last().unwrap_or(name);
        // Shortening the path keeps a game of thousands of parts quick.
        while name != root {
            name = self.0.insert(name, root).unwrap_or(root);
        }
        root
    }
}
