//! The personal bests: in each category, the fair game with the highest score that its moves really give.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use common::origin::Origin;

use crate::history::games::Game;
use crate::history::listing::History;
use crate::program::{Program, warn};
use crate::recording::Recording;
use crate::rules::Setup;

pub const WHAT_SETS_NONE: &str = "seeded games, retries and a score of 0 set none";
/// No more of a category's false scores than this get a warning.
const MOST_WARNINGS: usize = 3;

/// The last part of the best game in each category, in the order of the categories.
pub fn all<G: Program>(history: &History<G>) -> Vec<usize> {
    let mut contenders: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for game in history.games.iter().filter(|game| is_fair(history, game)) {
        let category = history.entries[game.last()].recording.setup.category();
        contenders.entry(category).or_default().push(game.last());
    }
    let contenders = contenders.into_values();
    contenders
        .filter_map(|indexes| highest_verified(history, indexes))
        .collect()
}

/// The last part of the best game besides `game`, of those that `competes` accepts by that part.
pub fn of_others<'a, G: Program>(
    history: &'a History<G>,
    game: &Game,
    competes: impl Fn(&Game, &Recording<G>) -> bool,
) -> Option<&'a Recording<G>> {
    let others = history
        .games
        .iter()
        .filter(|other| other.last() != game.last());
    let contenders =
        others.filter(|other| competes(other, &history.entries[other.last()].recording));
    let best = highest_verified(history, contenders.map(Game::last).collect())?;
    Some(&history.entries[best].recording)
}

/// Whether `game` can set a best. It must have begun in this history, from a random seed.
pub fn is_fair<G: Program>(history: &History<G>, game: &Game) -> bool {
    let first = &history.entries[game.first()];
    first.recording.origin == Origin::Fair && !first.recording.is_practice && first.is_kept()
}

/// Plays the recordings from the highest claim down, until one is true. Of equal scores, the earliest wins.
pub fn highest_verified<G: Program>(
    history: &History<G>,
    mut indexes: Vec<usize>,
) -> Option<usize> {
    indexes.retain(|&index| history.entries[index].recording.score > Some(0));
    indexes.sort_by_key(|&index| Reverse((history.entries[index].recording.score, index)));
    for (failures, index) in indexes.into_iter().enumerate() {
        let source = history.entries[index].source();
        let checked = source
            .load::<G>()
            .and_then(|replay| replay.check_claims().map_err(|error| source.blame(error)));
        match checked {
            Ok(()) => return Some(index),
            Err(error) if failures < MOST_WARNINGS => {
                warn::<G>(format_args!("{error}, so it is not a best"))
            }
            Err(_) => {}
        }
    }
    None
}
