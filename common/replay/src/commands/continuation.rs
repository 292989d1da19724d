//! Plays the next part of a game, and says what became of its score.

use common::error::Result;
use common::process::{environment, output};

use super::{bests, play};
use crate::counting::{DatedScore, Role, Seed};
use crate::history::History;
use crate::notation::Setup;
use crate::program::Program;
use crate::replay::Replay;
use crate::round::{Kind, SaveResult, Summary};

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
    let can_set_best = Role::Continuation(seed).can_set_best();
    report_tables::<G>(&summary, can_set_best)?;
    if !can_set_best {
        return output::print(match seed {
            Seed::Chosen => "It sets no best, because its seed was chosen.\n",
            _ => "It sets no best, because its first part is not in your history.\n",
        });
    }
    let best = bests::score_in(history, &recording.header().setup.category());
    match (summary.score, best) {
        (score, Some(best)) if best > score => {
            output::print(format!("Your personal best is {best}.\n"))
        }
        // A game that was not kept is not in the list, so it sets no best.
        (score @ 1.., _) if summary.warning.is_none() => {
            output::print(format!("{score} is your personal best.\n"))
        }
        _ => Ok(()),
    }
}

fn report_tables<G: Program>(Summary { score, saved, .. }: &Summary, is_fair: bool) -> Result<()> {
    let variable = G::TABLE_VARIABLE.filter(|name| environment::variable(name).is_some());
    output::print(match (saved, variable) {
        (SaveResult::NotOffered, _) => return Ok(()),
        (SaveResult::Entered, Some(name)) => format!("{score} went to ${name}.\n"),
        (SaveResult::NotEntered, Some(name)) => format!("{score} did not improve ${name}.\n"),
        (SaveResult::Entered, None) => {
            format!("{score} went to your personal table, which the ranks shown here include.\n")
        }
        (SaveResult::NotEntered, None) => format!("{score} did not improve your personal table.\n"),
    })?;
    if is_fair && variable.is_none() {
        output::print("A site-wide table takes only the first, unbroken part of a game.\n")?;
    }
    Ok(())
}
