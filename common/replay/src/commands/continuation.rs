//! Plays the next part of a game, and compares its score with the player's best.

use common::error::Result;
use common::process::output;

use super::{bests, daily_result, finder, play};
use crate::counting::SeedSource;
use crate::notation::Setup;
use crate::program::Program;
use crate::replay::Replay;
use crate::round::{Round, Summary};

/// Plays the `round` that continues `replay`, whose game's seed came from this `source`.
pub fn play<G: Program>(round: Round<G>, replay: &Replay<G>, source: SeedSource) -> Result<()> {
    let (name, score) = (replay.name(), round.game().score());
    let notice = if score == replay.end.score() {
        format!("Resuming {name}.")
    } else {
        format!("Resuming {name}, from {score} before it idled.")
    };
    let Some(summary) = play::with_notice(round, &notice)? else {
        return Ok(());
    };
    // Only now is it known whether the game is a daily, since that is the first to be finished.
    let history = finder::current_history::<G>();
    if let Some(day) = history
        .find(replay.recording.id())
        .and_then(|part| part.daily)
    {
        return daily_result::print_after_play(&history, day);
    }
    let (setup, score) = (&replay.recording.header().setup, summary.score);
    output::print(match source {
        SeedSource::Random => {
            let best = bests::score_in(&history, &setup.category());
            compare_with_best(&summary, best, &setup.in_words())
        }
        SeedSource::Chosen => {
            format!("You scored {score}. A game on a chosen seed sets no best.\n")
        }
        SeedSource::Unknown => {
            format!("You scored {score}. A game whose first part is missing sets no best.\n")
        }
    })
}

/// Compares a score with the player's `best` in this `category`.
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
