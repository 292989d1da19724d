//! The lines that tell a player which command to try next.

use std::path::Path;

use common::day::Day;
use common::process::arguments;

use crate::history::{self, History, reviews};
use crate::id::Id;
use crate::program::Program;

/// The line with which the list ends on a terminal. `None` if no game is being kept.
pub fn after_list<G: Program>(history: &History<G>) -> Option<String> {
    history::required_folder::<G>().ok()?;
    let games = history.games();
    // A retry of somebody else's file is none of the player's games.
    let mut last_parts = games.iter().map(|game| game.last);
    let latest = last_parts.find(|part| part.role.counts());
    let ended = latest.and_then(|part| part.header.played);
    let is_latest_running = (history.running.iter()).any(|game| Some(game.since()) >= ended);
    if is_latest_running || latest.is_some_and(|part| !part.is_finished()) {
        let command = command::<G>("resume");
        return Some(format!("To go on with your unfinished game: {command}"));
    }
    let has_played_today = history.dailies.contains_key(&Day::today());
    let awaits_review = |id| G::HAS_REVIEW && !reviews::exists::<G>(id);
    Some(match games.first().map(|latest| latest.last.id) {
        Some(id) if awaits_review(id) || has_played_today => to_review_or_watch::<G>(id),
        _ => to_play_today::<G>(),
    })
}

pub fn to_play_today<G: Program>() -> String {
    format!("To play today's game: {}", command::<G>("daily"))
}

/// How to review the game with this `id` or, if there is no review, how to watch it.
pub fn to_review_or_watch<G: Program>(id: Id) -> String {
    let command = command::<G>(&format!("watch {id}"));
    if G::HAS_REVIEW {
        format!("To see your mistakes, and try again: {command} --review")
    } else {
        format!("To watch it, and try again: {command}")
    }
}

/// A command of this program for the player to paste.
pub fn command<G: Program>(arguments: &str) -> String {
    // One that was started as `target/release/greed-replay` is unlikely to be on the player's PATH.
    let typed = std::env::args_os().next();
    let typed = typed.filter(|path| Path::new(path).is_relative());
    let program = typed.map_or(G::PROGRAM.to_owned(), arguments::shell_word);
    format!("{program} {arguments}")
}
