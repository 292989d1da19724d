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
    let headers = parts.map(|part| &part.header).chain([recording.header()]);
    let offered = headers.filter(|header| header.may_have_row());
    let dated = offered.filter_map(|header| header.played.zip(header.score));
    let other_parts = dated.map(|(time, score)| DatedScore { time, score });
    let round = play::resumed(replay, Kind::Continuation(seed, other_parts.collect()));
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
    let setup = &recording.header().setup;
    let best = || bests::score_in(history, &setup.category());
    output::print(match seed {
        Seed::Random => beside_best(&summary, best(), &setup.in_words()),
        Seed::Chosen => "This game sets no best, because its seed was chosen.\n".to_owned(),
        Seed::Unknown => {
            "This game sets no best, because its first part is not in your history.\n".to_owned()
        }
    })
}

/// Compares a score with the `best` that the player had before it in this `category`.
fn beside_best(summary: &Summary, best: Option<i64>, category: &str) -> String {
    match (summary.score, best) {
        (score, Some(best)) if best > score => {
            format!("Your personal best {category} is {best}.\n")
        }
        // A game that was not kept is not in the list, so it sets no best.
        (score @ 1.., _) if summary.warning.is_none() => {
            format!("{score} is your personal best {category}.\n")
        }
        _ => String::new(),
    }
}
