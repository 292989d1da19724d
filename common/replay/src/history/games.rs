//! Joins recordings into games, in a time that is linear in their number and their length.

use std::collections::{BTreeMap, HashMap};

use common::origin::Origin;

use super::listing::Entry;
use crate::recording::parse::Depth;
use crate::recording::{Id, Position};
use crate::rules::Rules;

/// A first recording and all that came from it, as indexes into the history's entries.
pub struct Game {
    /// The first recording and its chain of continuations, in order. It is never empty.
    pub parts: Vec<usize>,
    pub retries: Vec<usize>,
    /// The retries from which no other recording has come.
    pub last_retries: Vec<usize>,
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

/// Puts each of `entries`, which are the newest first, into exactly one game.
pub fn join<G: Rules>(entries: &[Entry<G>]) -> Vec<Game> {
    let parents = parents(entries);
    let is_practice = |index: usize| entries[index].recording.is_practice;
    let mut children = vec![Vec::new(); entries.len()];
    for (index, parent) in parents.iter().enumerate() {
        parent.inspect(|&parent| children[parent].push(index));
    }
    let (mut games, mut is_placed) = (Vec::new(), vec![false; entries.len()]);
    // Files can be edited to name each other in a circle, so any that are left over start games too.
    let roots = (0..entries.len()).filter(|&index| parents[index].is_none());
    for root in roots.chain((0..entries.len()).rev()) {
        let mut game = Game {
            parts: Vec::new(),
            retries: Vec::new(),
            last_retries: Vec::new(),
        };
        // The oldest child is on top of the stack, so it is the one that becomes the continuation.
        let mut stack = vec![root];
        while let Some(index) = stack.pop() {
            if std::mem::replace(&mut is_placed[index], true) {
                continue;
            }
            let continues = |last: &usize| {
                parents[index] == Some(*last) && !is_practice(*last) && !is_practice(index)
            };
            if game.parts.last().is_none_or(continues) {
                game.parts.push(index);
            } else {
                game.retries.push(index);
                game.last_retries
                    .extend(children[index].is_empty().then_some(index));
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
    let by_id: HashMap<Id, usize> = entries
        .iter()
        .zip(0..)
        .map(|(entry, index)| (entry.id, index))
        .collect();
    let mut groups: HashMap<u64, Older> = HashMap::new();
    let mut parents = vec![None; entries.len()];
    for (index, Entry { recording, .. }) in entries.iter().enumerate().rev() {
        let older = groups.entry(recording.start_hash()).or_default();
        if recording.origin == Origin::Resumed {
            let named = recording.from.and_then(|id| by_id.get(&id).copied());
            parents[index] = named
                .or_else(|| older.longest_beginning_of(entries, index))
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
struct Older {
    /// Unfinished ones whose moves have not been needed yet.
    unread: Vec<usize>,
    /// The other unfinished ones, by whether they are practice and where they end. The newest is last.
    unfinished: BTreeMap<(bool, Position), Vec<usize>>,
    /// The newest that is not practice, or else the first.
    latest: Option<usize>,
}

impl Older {
    /// The unfinished recording with the most moves that the one at `index` begins with and goes beyond.
    fn longest_beginning_of<G: Rules>(
        &mut self,
        entries: &[Entry<G>],
        index: usize,
    ) -> Option<usize> {
        let positions_of = |index: usize| {
            Some(
                entries[index]
                    .source()
                    .parse::<G>(Depth::Whole)
                    .ok()?
                    .1
                    .positions(),
            )
        };
        for older in self.unread.drain(..) {
            if let Some(end) = positions_of(older).and_then(|mut positions| positions.pop()) {
                self.unfinished
                    .entry((entries[older].recording.is_practice, end))
                    .or_default()
                    .push(older);
            }
        }
        let (is_practice, mut positions) =
            (entries[index].recording.is_practice, positions_of(index)?);
        let last = positions.last_mut()?;
        last.count = last.count.checked_sub(1)?;
        let found = positions.into_iter().rev().find_map(|position| {
            let shortest = Position {
                count: 0,
                ..position
            };
            let (key, _) = self
                .unfinished
                .range((is_practice, shortest)..=(is_practice, position))
                .next_back()?;
            Some(*key)
        })?;
        // Several games on one seed may have stopped at the same move, and each can have a continuation.
        let equals = self.unfinished.get_mut(&found)?;
        if equals.len() > 1 {
            equals.pop()
        } else {
            equals.last().copied()
        }
    }
}
