//! The `resume` command: chooses a recording, and lets the player continue it or retry it.

use common::error::Result;
use common::fail;
use common::origin::Origin;
use common::process::output;

use super::finder::{Finder, GameName};
use super::{continuation, retry, takeover};
use crate::ending::Ending;
use crate::history;
use crate::history::games::Game;
use crate::history::listing::{Entry, History};
use crate::history::running::RunningGame;
use crate::program::{Program, warn};
use crate::replay::Replay;
use crate::round::Challenge;
use crate::timeline::Timeline;

/// Continues `game`. With none, it takes over a running game, or else picks an unfinished one.
pub fn resume<G: Program>(mut finder: Finder<G>, game: Option<GameName>) -> Result<()> {
    let replay = match game {
        Some(game) => Some(finder.open_for_screen(&game)?),
        None => choose_game(&mut finder)?,
    };
    match replay {
        Some(replay) => continue_or_retry(&finder.into_history_with(&replay), &replay),
        None => Ok(()),
    }
}

/// The game to resume when none is named. `None` if the player declines every takeover.
fn choose_game<G: Program>(finder: &mut Finder<G>) -> Result<Option<Replay<G>>> {
    let running = RunningGame::all::<G>().into_iter();
    let (in_reach, out_of_reach): (Vec<_>, Vec<_>) =
        running.partition(|game| game.process_id().is_some());
    out_of_reach
        .iter()
        .for_each(takeover::warn_out_of_reach::<G>);
    if in_reach.is_empty() {
        return newest_unfinished(finder.history()?, &out_of_reach).map(Some);
    }
    takeover::offer::<G>(in_reach)?
        .map(|source| source.load())
        .transpose()
}

/// The last part of the newest unfinished game that is not `running`, or else the newest unfinished retry.
fn newest_unfinished<G: Program>(
    history: &History<G>,
    running: &[RunningGame],
) -> Result<Replay<G>> {
    let is_open = |entry: &&Entry<G>| !entry.is_continued && entry.recording.seems_unfinished();
    let mut candidates: Vec<&Entry<G>> = history.entries.iter().filter(is_open).collect();
    candidates.sort_by_key(|entry| entry.recording.is_practice);
    let mut faulty = None;
    for entry in candidates {
        match entry.source().load::<G>() {
            Ok(replay) if replay.final_ending().is_some() => {}
            Ok(_) if RunningGame::any_continues(running, entry.id) => {}
            Ok(replay) if replay.check_claims().is_ok() => return Ok(replay),
            // It may be a half-written copy of another recording, so it is only the last resort.
            Ok(replay) => {
                entry.source().warn_of_false_claim(&replay);
                faulty.get_or_insert(replay);
            }
            Err(error) => warn::<G>(error),
        }
    }
    if let Some(replay) = faulty {
        Ok(replay)
    } else if !running.is_empty() {
        fail!("there is no other game to resume")
    } else if history.entries.is_empty() {
        Err(History::<G>::why_empty().into())
    } else {
        fail!("every game is finished; --from-move N retries one")
    }
}

/// Plays on from the end of `replay`: as its game's next part if it is the last, and otherwise as practice.
fn continue_or_retry<G: Program>(history: &History<G>, replay: &Replay<G>) -> Result<()> {
    let (name, program) = (replay.name(), G::PROGRAM);
    if let Some(ending) = replay.final_ending().map(Ending::word) {
        return fail!("{name} is finished ({ending}); --from-move N retries it");
    } else if replay.recording.origin == Origin::Solved {
        return fail!("the solver's games can only be retried, with --from-move N");
    }
    let index = history.index_of(replay.id);
    let game = index.and_then(|index| history.game_of(index));
    if let Some(game) = game.filter(|_| !replay.recording.is_practice) {
        let last = history.entries[game.last()].id;
        if last != replay.id {
            output::print(format!("That game went on as {last}.\n"))?;
        } else if RunningGame::any_continues(&RunningGame::all::<G>(), last) {
            output::print(format!(
                "That game is still running; `{program} resume' takes it over.\n"
            ))?;
        } else if let Err(error) = history::check_room::<G>(replay.recording.size_estimate()) {
            // Nothing would show that the game had gone on, so it could enter the table again and again.
            output::print(format!("That game cannot go on yet, because {error}.\n"))?;
        } else {
            return continuation::play(history, game, replay);
        }
    }
    // An earlier part or a retry is compared with the game as it stands.
    let has_index = |game: &&Game| {
        game.parts
            .iter()
            .chain(&game.retries)
            .any(|&one| Some(one) == index)
    };
    let last_part = history.games.iter().find(has_index).map(Game::last);
    let original = last_part.and_then(|last| history.entries[last].recording.score);
    let challenge = Challenge {
        original: original.unwrap_or(replay.end.score()),
        ..retry::challenge(replay, replay.steps)
    };
    retry::practise(
        Timeline::resume(replay, true),
        challenge,
        &format!("Resuming {name}, as practice."),
    )
}
