//! Guesses what the resumed recordings of the earliest releases are. No other file is guessed at.
//!
//! Those recordings name no round, and one ancestor or none. A continuation among them does not say
//! that it is one. The guess takes a time that is linear in the number of recordings and their length.

use std::collections::{BTreeMap, HashMap};
use std::{iter, mem};

use super::entry::Entry;
use crate::counting::Role;
use crate::id::{Reference, mix};
use crate::recording::Recording;
use crate::rules::Rules;

/// Gives each such recording among the `entries`, which are the newest first, a parent and a role.
pub fn guess_parents_and_roles<G: Rules>(entries: &mut [Entry<G>]) {
    if !entries.iter().any(needs_guess) {
        return;
    }
    let (parents, count) = (parents(entries), entries.len());
    let mut children = vec![Vec::new(); count];
    for (index, parent) in parents.iter().enumerate() {
        parent.inspect(|&parent| children[parent].push(index));
    }
    let mut is_placed = vec![false; count];
    // Files can be edited to name each other in a circle, so any that are left over are roots too.
    let roots = (0..count).filter(|&index| parents[index].is_none());
    for root in roots.chain((0..count).rev()) {
        let mut stack = Vec::from_iter((!mem::replace(&mut is_placed[root], true)).then_some(root));
        while let Some(parent) = stack.pop() {
            let (role, id, mut is_oldest) = (entries[parent].role, entries[parent].id, true);
            for &index in children[parent].iter().rev() {
                if mem::replace(&mut is_placed[index], true) {
                    continue;
                }
                let child = &mut entries[index];
                child.header.ancestors.push(id.0);
                if child.header.role.is_none() {
                    child.role = role.of_unstated_child(mem::take(&mut is_oldest));
                }
                stack.push(index);
            }
        }
    }
}

fn needs_guess<G: Rules>(Entry { header, .. }: &Entry<G>) -> bool {
    header.round.is_none() && header.role.is_none_or(|role| role == Role::Retry)
}

/// For each recording that needs one, the parent that it names or else the likeliest.
fn parents<G: Rules>(entries: &[Entry<G>]) -> Vec<Option<usize>> {
    let by_id: HashMap<Reference, usize> =
        entries.iter().map(|entry| entry.id.0).zip(0..).collect();
    let mut groups: HashMap<u64, PossibleParents> = HashMap::new();
    let mut parents = vec![None; entries.len()];
    for (index, entry @ Entry { header, .. }) in entries.iter().enumerate().rev() {
        let older = groups.entry(header.start_hash(G::NAME)).or_default();
        let is_retry = header.role == Some(Role::Retry);
        if needs_guess(entry) {
            let named = header.ancestors.iter().rev().find_map(|id| by_id.get(id));
            parents[index] = (named.copied())
                .or_else(|| older.longest_beginning(entries, index))
                .or(older.latest.filter(|_| is_retry));
        }
        if !is_retry || older.latest.is_none() {
            older.latest = Some(index);
        }
        // A recording that states its role as a continuation is never guessed to be a parent. Its children
        // name it, and a second machine's continuation may begin with the same moves.
        if header.seems_unfinished() && !matches!(header.role, Some(Role::Continuation(_))) {
            older.unread.push(index);
        }
    }
    parents
}

/// A point in a game: a hash of all that led to it except the length of the last run, and that
/// length. Of two positions with the same hash, the one with the shorter run leads to the other.
type Position = (u64, u64);

/// The recordings so far with one seed and the same settings. They give the parent of a recording
/// that does not name one, or whose parent has been deleted or edited.
#[derive(Default)]
struct PossibleParents {
    /// The unfinished ones whose moves have not been needed yet.
    unread: Vec<usize>,
    /// The other unfinished ones, by the position at which they end. The newest is last.
    by_end: BTreeMap<Position, Vec<usize>>,
    /// The newest that is not a retry, or else the first.
    latest: Option<usize>,
}

impl PossibleParents {
    /// The unfinished recording with the most moves that the one at `index` begins with and goes beyond.
    fn longest_beginning<G: Rules>(&mut self, entries: &[Entry<G>], index: usize) -> Option<usize> {
        for older in self.unread.drain(..) {
            let (entry, recording) = (&entries[older], entries[older].recording());
            if let Some(end) = recording
                .ok()
                .and_then(|read| positions(entry, &read).last())
            {
                self.by_end.entry(end).or_default().push(older);
            }
        }
        let recording = entries[index].recording().ok()?;
        let (mut positions, mut end) = (positions(&entries[index], &recording).peekable(), None);
        while let Some((hash, count)) = positions.next() {
            // A parent stops short of its child: `3e 4n` may come from `3e 3n` or `2e`, but not from `3e 4n`.
            let beyond = count + u64::from(positions.peek().is_some());
            let mut on_the_way = self.by_end.range((hash, 0)..(hash, beyond));
            end = on_the_way.next_back().map(|(&end, _)| end).or(end);
        }
        // Several games on one seed may have stopped at the same move, and each can have a continuation.
        match self.by_end.get_mut(&end?)? {
            equals if equals.len() > 1 => equals.pop(),
            only => only.first().copied(),
        }
    }
}

/// The position at the start of `entry`'s `recording`, and the one after each run of moves. A retry
/// has positions of its own, because it neither continues a game nor is continued by one.
fn positions<'a, G: Rules>(
    entry: &Entry<G>,
    recording: &'a Recording<G>,
) -> impl Iterator<Item = Position> + use<'a, G> {
    let is_retry = entry.role == Role::Retry;
    let start = (mix(entry.header.start_hash(G::NAME), is_retry.into()), 0);
    let mut runs = recording.runs().peekable();
    iter::successors(Some(start), move |&(hash, count)| {
        let letter = runs.peek()?.letter;
        // A file may split one run into several.
        let pieces = iter::from_fn(|| runs.next_if(|run| run.letter == letter));
        let hash = mix(hash, count << 8 | u64::from(letter));
        Some((hash, pieces.map(|run| u64::from(run.count)).sum()))
    })
}
