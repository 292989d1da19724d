//! Joins recordings into games, in a time that is linear in their number and their length.

use std::collections::{BTreeMap, HashMap};

use common::origin::Origin;

use super::listing::Entry;
use crate::recording::parse::Depth;
use crate::recording::{Id, Position};
use crate::rules::Rules;

/// A first recording and all that came from it, as indexes into the history's entries.
#[derive(Default)]
pub struct Game {
    /// The first recording and its chain of continuations, in order. It is never empty.
    pub parts: Vec<usize>,
    pub retries: Vec<usize>,
}

impl Game {
    /// The part that gives the game its origin.
    pub fn first(&self) -> usize {
        self.parts[0]
    }

    /// The part that gives the game its score and its id.
    pub fn last(&self) -> usize {
        self.parts[self.parts.len() - 1]
    }
}

/// Puts each of `entries`, which are the newest first, into exactly one game. It marks those that
/// turn out to be retries, and those that have been continued.
pub fn join<G: Rules>(entries: &mut [Entry<G>]) -> Vec<Game> {
    let (parents, count) = (parents(entries), entries.len());
    let mut children = vec![Vec::new(); count];
    for (index, parent) in parents.iter().enumerate() {
        parent.inspect(|&parent| children[parent].push(index));
    }
    let (mut games, mut is_placed) = (Vec::new(), vec![false; count]);
    // Files can be edited to name each other in a circle, so any that are left over start games too.
    let roots = (0..count).filter(|&index| parents[index].is_none());
    for root in roots.chain((0..count).rev()) {
        // The oldest child is on top of the stack, so it is the one that becomes the continuation.
        let (mut game, mut stack) = (Game::default(), vec![root]);
        while let Some(index) = stack.pop() {
            if std::mem::replace(&mut is_placed[index], true) {
                continue;
            }
            let is_practice = |index: usize| entries[index].recording.is_practice;
            let follows = |&last: &usize| parents[index] == Some(last) && !is_practice(last);
            if index == root || (game.parts.last().is_some_and(follows) && !is_practice(index)) {
                game.parts.push(index);
            } else {
                game.retries.push(index);
                entries[index].recording.is_practice = true;
            }
            // A game stays open after a retry of it. A retry does not, so `resume` offers only the latest.
            if let Some(parent) = parents[index].filter(|_| index != root) {
                let are_same_kind =
                    entries[parent].recording.is_practice == entries[index].recording.is_practice;
                entries[parent].is_continued |= are_same_kind;
            }
            stack.extend(&children[index]);
        }
        games.extend((!game.parts.is_empty()).then_some(game));
    }
    games.sort_by_key(Game::last);
    games
}

/// The recording that each one came from, if that is in the history.
fn parents<G: Rules>(entries: &[Entry<G>]) -> Vec<Option<usize>> {
    let by_id: HashMap<Id, usize> = entries.iter().map(|entry| entry.id).zip(0..).collect();
    let mut groups: HashMap<u64, PossibleParents> = HashMap::new();
    let mut parents = vec![None; entries.len()];
    for (index, Entry { recording, .. }) in entries.iter().enumerate().rev() {
        let older = groups.entry(recording.start_hash()).or_default();
        if recording.origin == Origin::Resumed {
            let named = recording.from.and_then(|id| by_id.get(&id).copied());
            parents[index] = named
                .or_else(|| older.longest_beginning(entries, index))
                .or(older.latest.filter(|_| recording.is_practice));
        }
        if !recording.is_practice || older.latest.is_none() {
            older.latest = Some(index);
        }
        if recording.seems_unfinished() {
            older.unread.push(index);
        }
    }
    parents
}

/// The recordings so far with one seed and the same settings. They give the parent of a recording
/// that does not name one, or whose parent has been deleted or edited.
#[derive(Default)]
struct PossibleParents {
    /// The unfinished ones whose moves have not been needed yet.
    unread: Vec<usize>,
    /// The other unfinished ones, by the position at which they end. The newest is last.
    by_end: BTreeMap<Position, Vec<usize>>,
    /// The newest that is not practice, or else the first.
    latest: Option<usize>,
}

impl PossibleParents {
    /// The unfinished recording with the most moves that the one at `index` begins with and goes beyond.
    fn longest_beginning<G: Rules>(&mut self, entries: &[Entry<G>], index: usize) -> Option<usize> {
        for older in self.unread.drain(..) {
            if let Some(end) = positions(&entries[older]).pop() {
                self.by_end.entry(end).or_default().push(older);
            }
        }
        let mut positions = positions(&entries[index]);
        // A parent stops short of its child: `3e 4n` may come from `3e 3n` or `2e`, but not from `3e 4n`.
        let (_, last_count) = positions.last_mut()?;
        *last_count = last_count.checked_sub(1)?;
        let on_the_way = |&(hash, count): &Position| self.by_end.range((hash, 0)..=(hash, count));
        let (&end, _) = positions.iter().flat_map(on_the_way).next_back()?;
        // Several games on one seed may have stopped at the same move, and each can have a continuation.
        match self.by_end.get_mut(&end)? {
            equals if equals.len() > 1 => equals.pop(),
            only => only.first().copied(),
        }
    }
}

/// Reads the file again, for its moves. The result is empty if that fails.
fn positions<G: Rules>(entry: &Entry<G>) -> Vec<Position> {
    let parsed = entry.source().parse::<G>(Depth::Whole);
    parsed.map_or(Vec::new(), |(_, recording)| recording.positions())
}
