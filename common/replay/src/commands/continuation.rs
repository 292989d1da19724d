//! Plays the next part of a game, and says what became of its score.

use common::error::Result;
use common::origin::Origin;
use common::process::{environment, output};

use super::retry::ONLY_PRACTICE;
use super::{bests, play};
use crate::ending::Ending;
use crate::history::games::Game;
use crate::history::listing::{self, History};
use crate::program::Program;
use crate::recording::Id;
use crate::replay::Replay;
use crate::round::{Replaced, SaveResult, Summary};
use crate::rules::Setup;
use crate::timeline::Timeline;

/// `replay` is the last part of `game`.
pub fn play<G: Program>(history: &History<G>, game: &Game, replay: &Replay<G>) -> Result<()> {
    G::check_table()?;
    let (mut round, id) = (Timeline::resume(replay, false), replay.id);
    round.replaced = replaced(history, game);
    round.is_continued_elsewhere = Some(Box::new(move || has_continuation::<G>(id)));
    let notice = match (replay.name(), replay.end.ending()) {
        (name, Some(Ending::Idle)) => format!(
            "Resuming {name}, from {} before it idled.",
            round.game().score()
        ),
        (name, _) => format!("Resuming {name}."),
    };
    let Some(summary) = play::with_notice(round, &notice)? else {
        return Ok(());
    };
    if summary.is_practice {
        let score = summary.score;
        return output::print(format!(
            "That game was continued somewhere else meanwhile.\nYou scored {score}.\n{ONLY_PRACTICE}"
        ));
    }
    let is_fair = bests::is_fair(history, game);
    report_tables::<G>(&summary, is_fair)?;
    if !is_fair {
        return output::print(
            "It sets no best: its seed was chosen, or its start is not in your history.\n",
        );
    }
    let category = replay.recording.setup.category();
    let best = bests::of_others(history, game, |other, last| {
        bests::is_fair(history, other) && last.setup.category() == category
    });
    match (summary.score, best.and_then(|best| best.score)) {
        (score, Some(best)) if best >= score => {
            output::print(format!("Your personal best is {best}.\n"))
        }
        // A game that was not kept is not in the list, so it sets no best.
        (score @ 1.., _) if summary.warning.is_none() => {
            output::print(format!("{score} is your personal best.\n"))
        }
        _ => Ok(()),
    }
}

/// Reads the folder again, to see whether another process has kept a continuation of `id` by now.
fn has_continuation<G: Program>(id: Id) -> bool {
    let (entries, _) = listing::read_entries::<G>().unwrap_or_default();
    let mut recordings = entries.into_iter().map(|entry| entry.recording);
    recordings.any(|recording| recording.from == Some(id) && !recording.is_practice)
}

fn replaced<G: Program>(history: &History<G>, game: &Game) -> Replaced<G> {
    let recording = |&index: &usize| history.entries[index].recording.clone();
    let last = recording(&game.last());
    // The points that a snake gains by lying still are taken back, so only then can a score go down.
    let runner_up = (last.ending == Some(Ending::Idle)).then(|| {
        bests::of_others(history, game, |_, other| {
            other.origin != Origin::Solved && !other.is_practice && other.score <= last.score
        })
    });
    Replaced {
        parts: game.parts.iter().map(recording).collect(),
        runner_up: runner_up.flatten().cloned(),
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
