//! Plays the next part of a game, and compares its score with the player's best.

use common::error::Result;
use common::process::output;

use super::{bests, daily_result, play};
use crate::counting::{DatedScore, Seed};
use crate::history::History;
use crate::notation::Setup;
use crate::program::Program;
use crate::replay::Replay;
use crate::round::{Kind, Summary};

/// Continues `replay`, whose game began on this kind of `seed`.
pub fn play<G: Program>(history: &History<G>, replay: &Replay<G>, seed: Seed) -> Result<()> {
    G::check_table()?;
    let (recording, game) = (&replay.recording, history.game_of(&replay.recording));
    // The recording itself may be from outside the history folder.
    let parts = game.iter().flat_map(|game| &game.parts);
    let headers = parts
        .clone()
        .map(|part| &part.header)
        .chain([recording.header()]);
    let offered = headers.filter(|header| header.may_have_row());
    let dated = offered.filter_map(|header| header.played.zip(header.score));
    let other_parts = dated.map(|(time, score)| DatedScore { time, score });
    let daily_parts = parts.filter(|part| part.daily.is_some());
    let kind = Kind::Continuation {
        seed,
        other_parts: other_parts.collect(),
        began: daily_parts
            .filter_map(|part| part.header.start_time())
            .min(),
    };
    let round = play::resumed(replay, kind);
    let (name, score) = (replay.name(), round.game().score());
    let notice = if score == replay.end.score() {
        format!("Resuming {name}.")
    } else {
        format!("Resuming {name}, from {score} before it idled.")
    };
    let Some(summary) = play::with_notice(round, &notice)? else {
        return Ok(());
    };
    if let Some(day) = game.and_then(|game| game.last.daily) {
        return daily_result::print_after_play::<G>(day);
    }
    let (setup, score) = (&recording.header().setup, summary.score);
    output::print(match seed {
        Seed::Random => {
            let best = bests::score_in(history, &setup.category());
            compare_with_best(&summary, best, &setup.in_words())
        }
        Seed::Chosen => format!("You scored {score}. A game on a chosen seed sets no best.\n"),
        Seed::Unknown => {
            format!("You scored {score}. A game whose first part is missing sets no best.\n")
        }
    })
}

/// Compares a score with the `best` that the player had before it in this `category`.
fn compare_with_best(summary: &Summary, best: Option<i64>, category: &str) -> String {
    match (summary.score, best) {
        (score, Some(best)) if best > score => {
            format!("You scored {score}. Your personal best {category} is {best}.\n")
        }
        // A game that was not kept is not in the list, so it sets no best.
        (score @ 1.., _) if summary.is_kept => {
            format!("{score} is your personal best {category}.\n")
        }
        (score, _) => format!("You scored {score}.\n"),
    }
}
