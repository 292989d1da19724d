//! The `resume` command: chooses a recording, and lets the player continue it or retry it.

use std::collections::HashSet;
use std::path::PathBuf;

use common::error::Result;
use common::fail;
use common::origin::Origin;
use common::process::output;

use super::finder::{Finder, GameName};
use super::{bests, closing, takeover};
use crate::ending::Ending;
use crate::history::games::Game;
use crate::history::listing::{self, History};
use crate::history::{self, running::RunningGame};
use crate::program::{Program, warn};
use crate::recording::parse::Depth;
use crate::recording::{Id, Recording};
use crate::replay::Replay;
use crate::round::{KeptScore, Replaced, Round, Summary};
use crate::rules::Setup;
use crate::source::Source;
use crate::timeline::Timeline;
use crate::watch::Retry;

/// Continues `game`. With none, it takes over a running game, or else picks an unfinished one.
pub fn resume<G: Program>(mut finder: Finder<G>, game: Option<GameName>) -> Result<()> {
    if let Some(game) = game {
        let replay = finder.open_for_screen(&game)?;
        return continue_game(finder, &replay);
    }
    let (in_reach, out_of_reach): (Vec<_>, Vec<_>) = running_games::<G>()
        .into_iter()
        .partition(|game| game.process_id().is_some());
    out_of_reach
        .iter()
        .map(takeover::out_of_reach)
        .for_each(warn::<G>);
    let replay = if in_reach.is_empty() {
        match newest_unfinished(finder.history()?, &out_of_reach) {
            Some(replay) => replay,
            None if !out_of_reach.is_empty() => return fail!("there is no other game to resume"),
            None if finder.history()?.entries.is_empty() => {
                return Err(History::<G>::why_empty().into());
            }
            None => return fail!("every game is finished; --from-move N retries one"),
        }
    } else if let Some(source) = takeover::offer::<G>(in_reach)? {
        source.load()?
    } else {
        let program = G::PROGRAM;
        return output::print(format!(
            "Nothing was taken over.\nTo resume another game, give its id from `{program} list'.\n"
        ));
    };
    continue_game(finder, &replay)
}

fn running_games<G: Program>() -> Vec<RunningGame> {
    match history::folder::<G>() {
        Some(Ok(folder)) => RunningGame::all_in(&folder),
        _ => Vec::new(),
    }
}

/// The last part of the newest unfinished game that is not `running`, or else the newest unfinished retry.
fn newest_unfinished<G: Program>(
    history: &History<G>,
    running: &[RunningGame],
) -> Option<Replay<G>> {
    let is_practice = |index: usize| history.entries[index].recording.is_practice;
    // A retry of a game that is not in the history is the only part of a game of its own.
    let games = history
        .games
        .iter()
        .filter(|game| !is_practice(game.last()) || game.retries.is_empty());
    let retries = history
        .games
        .iter()
        .flat_map(|game| game.last_retries.iter().copied());
    let mut candidates: Vec<usize> = games.map(|game| game.last()).chain(retries).collect();
    candidates.sort_by_key(|&index| (is_practice(index), index));
    let busy: Vec<Id> = running.iter().filter_map(RunningGame::continues).collect();
    let mut entries = candidates.into_iter().map(|index| &history.entries[index]);
    entries.find_map(|entry| {
        if !entry.recording.seems_unfinished() || busy.contains(&entry.id) {
            return None;
        }
        let replay = entry
            .source()
            .load::<G>()
            .inspect_err(|error| warn::<G>(error))
            .ok()?;
        entry.source().warn_of_false_claim(&replay);
        replay.final_ending().is_none().then_some(replay)
    })
}

/// Plays on from the end of `replay`: as its game's next part if it is the last, and otherwise as practice.
fn continue_game<G: Program>(finder: Finder<G>, replay: &Replay<G>) -> Result<()> {
    let (recording, id, name) = (&replay.recording, replay.id, replay.name());
    if let Some(ending) = replay.final_ending() {
        return fail!(
            "{name} is finished ({}); --from-move N retries it",
            ending.word()
        );
    } else if recording.origin == Origin::Solved {
        return fail!("the solver's games can only be retried, with --from-move N");
    }
    let history = finder.into_history_with(replay);
    let index = history
        .index_of(id)
        .ok_or("the game is not in its history")?;
    let game = history
        .games
        .iter()
        .find(|game| game.parts.contains(&index) && !recording.is_practice);
    let reason_for_practice = match game {
        None => Some("It is a retry.".to_owned()),
        Some(game) if game.last() != index => Some(format!(
            "That game went on as {}.",
            history.entries[game.last()].id
        )),
        Some(_)
            if running_games::<G>()
                .iter()
                .any(|game| game.continues() == Some(id)) =>
        {
            Some(format!(
                "That game is still running; `{} resume' takes it over.",
                G::PROGRAM
            ))
        }
        Some(_) => None,
    };
    let (Some(game), None) = (game, &reason_for_practice) else {
        output::print(reason_for_practice.unwrap_or_default() + "\n")?;
        return practise(
            Timeline::resume(replay, true),
            &format!("Resuming {name}, as practice."),
        );
    };

    G::check_table()?;
    let mut round = Timeline::resume(replay, false);
    round.replaced = replaced_by(&history, game);
    let known = history
        .entries
        .iter()
        .map(|entry| entry.path.clone())
        .collect();
    round.has_rival = Some(Box::new(move || is_continued_in_new_file::<G>(id, &known)));
    let Some(summary) = play_on(round, &format!("Resuming {name}."))? else {
        return Ok(());
    };
    if summary.is_practice {
        output::print("That game was continued somewhere else meanwhile.\n")?;
        return output::print(closing::of_retry(&summary));
    }
    let is_fair = bests::is_fair(&history, game);
    output::print(closing::on_tables::<G>(&summary, is_fair))?;
    if !is_fair {
        return output::print(closing::SETS_NO_BEST);
    }
    let category = recording.setup.category();
    let best = bests::of_others(&history, game, |other, last| {
        bests::is_fair(&history, other) && last.setup.category() == category
    });
    output::print(closing::on_best(
        &summary,
        best.and_then(|best| history.entries[best].recording.score),
    ))
}

/// The scores that the next part of `game` replaces.
fn replaced_by<G: Program>(history: &History<G>, game: &Game) -> Replaced<G> {
    let kept_score = |index: usize| {
        let recording = &history.entries[index].recording;
        Some(KeptScore {
            played: recording.played?,
            score: recording.score?,
            setup: recording.setup.clone(),
        })
    };
    // The points that a snake gains by lying still are lost again, so only then can a score go down.
    let last = &history.entries[game.last()].recording;
    let is_lower = |other: &Recording<G>| {
        other.origin != Origin::Solved && !other.is_practice && other.score <= last.score
    };
    let runner_up = (last.ending == Some(Ending::Idle))
        .then(|| bests::of_others(history, game, |_, other| is_lower(other)));
    Replaced {
        parts: game.parts.iter().copied().filter_map(kept_score).collect(),
        runner_up: runner_up.flatten().and_then(kept_score),
    }
}

/// Whether a file that is not among the `known` ones is the continuation of `id`.
fn is_continued_in_new_file<G: Program>(id: Id, known: &HashSet<PathBuf>) -> bool {
    let files = listing::files::<G>().unwrap_or_default().into_iter();
    let mut new = files
        .filter(|path| !known.contains(path))
        .filter_map(|path| Source::File(path).parse::<G>(Depth::WithoutMoves).ok());
    new.any(|(_, recording)| recording.from == Some(id) && !recording.is_practice)
}

/// Lets the player try `replay` again from the position after `step` moves.
pub fn retry_from<G: Program>(replay: &Replay<G>, step: u64) -> Result<()> {
    replay.check_step(step)?;
    let mut timeline = Timeline::new(replay);
    timeline.go_to(step);
    if timeline.game().ending().is_some() {
        return fail!(
            "--from-move: that game is over after {step} moves; choose an earlier position"
        );
    }
    retry(replay, (step, timeline.retry()))
}

pub fn retry<G: Program>(replay: &Replay<G>, (step, round): Retry<G>) -> Result<()> {
    practise(
        round,
        &format!("Practice from move {step} of {}.", replay.name()),
    )
}

fn practise<G: Program>(round: Round<G>, notice: &str) -> Result<()> {
    play_on(round, notice)?.map_or(Ok(()), |summary| output::print(closing::of_retry(&summary)))
}

/// Returns `None`, and says so, if the player made no move.
fn play_on<G: Program>(mut round: Round<G>, notice: &str) -> Result<Option<Summary>> {
    output::print(format!("{notice}\n"))?;
    round.history = history::folder::<G>();
    let summary = G::play_on(round, notice)?;
    if summary.is_none() {
        output::print("No new move was made, so nothing was saved.\n")?;
    }
    Ok(summary)
}
