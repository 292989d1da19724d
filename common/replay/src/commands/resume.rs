//! The `resume` command: chooses a recording, and lets the player continue it or retry it.

use common::error::{Error, Result};
use common::fail;
use common::process::output;
use common::sys::clock;

use super::finder::{self, Finder, GameName};
use super::source::Source;
use super::{continuation, retry, takeover};
use crate::counting::{Decision, Situation, WhyRetry};
use crate::history::{self, History, RunningGame};
use crate::program::{Program, warn};
use crate::recording::Recording;
use crate::replay::Replay;

/// Continues `game`. With none, it takes over a running game, or else picks an unfinished one.
pub fn resume<G: Program>(mut finder: Finder<G>, game: Option<GameName>) -> Result<()> {
    let replay = if let Some(game) = game {
        finder.open_for_screen(&game)?.replay
    } else {
        let running = RunningGame::all::<G>();
        if running.iter().any(|game| game.process_id().is_some()) {
            return take_over::<G>(running);
        }
        running.iter().for_each(takeover::warn_out_of_reach::<G>);
        let history = finder.history()?;
        let newest = newest_unfinished(history, &running);
        report_lost_games(history, newest.as_ref().ok())?;
        newest?
    };
    go_on(&finder.into_history(), &replay)
}

/// Continues one of the `running` games, if the player agrees to end it where it is.
pub fn take_over<G: Program>(running: Vec<RunningGame>) -> Result<()> {
    let Some(game) = takeover::offer::<G>(running)? else {
        return Ok(());
    };
    game.end()?;
    let mut finder = Finder::<G>::new();
    let history = finder.history()?;
    let path = match (history.of_round(game.marker.round()), game.continues()) {
        (Some(entry), _) => &entry.path,
        (None, Some(parent)) => (history.path_of(parent))
            .ok_or("that game had no new move; name its file to resume it")?,
        (None, None) => return fail!("that game ended without keeping its recording"),
    };
    go_on(history, &Source::File(path.into()).load()?)
}

/// Lets the player go on from the end of `replay`, as a continuation if the rules allow that.
pub fn go_on<G: Program>(history: &History<G>, replay: &Replay<G>) -> Result<()> {
    let recording = &replay.recording;
    let (role, went_on_as) = history.standing_of(recording);
    let situation = Situation {
        role,
        went_on_as,
        final_ending: replay.final_ending(),
        is_being_continued: is_running(&RunningGame::all::<G>(), recording),
        // Its moves are written with spaces and line breaks between them.
        storage_error: history::check_room::<G>(recording.moves.characters.len() * 2).err(),
    };
    match situation.decide() {
        Decision::Continue(seed) => continuation::play(history, replay, seed),
        Decision::Retry(why) => {
            output::print(explain::<G>(why))?;
            // An earlier part or a retry is compared with the game as it stands.
            let original = (history.game_of(recording)).and_then(|game| game.last.header.score);
            retry::from_end(replay, original)
        }
        Decision::RefuseFinished(ending) => {
            let name = replay.name();
            fail!("{name} is finished ({ending}); --from-move N retries it")
        }
        Decision::RefuseSolution => {
            fail!("the solver's games can only be retried, with --from-move N")
        }
    }
}

fn explain<G: Program>(why: WhyRetry) -> String {
    let program = G::PROGRAM;
    match why {
        WhyRetry::IsRetry => String::new(),
        WhyRetry::WentOnAs(id) => format!("That game went on as {id}.\n"),
        WhyRetry::StillRunning => {
            format!("That game is still running; `{program} resume' takes it over.\n")
        }
        WhyRetry::CannotBeKept(error) => format!("That game cannot go on yet, because {error}.\n"),
    }
}

/// Whether one of the `running` games continues `recording`, or is the one that it is a copy of.
fn is_running<G: Program>(running: &[RunningGame], recording: &Recording<G>) -> bool {
    let (id, round) = (recording.id(), recording.header().copy_of());
    let goes_on = |game: &RunningGame| {
        game.continues() == Some(id) || (round.is_some() && game.marker.round() == round)
    };
    running.iter().any(goes_on)
}

/// Says which games were killed while their moves were secret, and then forgets them. Fails if the
/// player is likely to have meant one of those, rather than the `newest` game that can be resumed.
fn report_lost_games<G: Program>(history: &History<G>, newest: Option<&Replay<G>>) -> Result<()> {
    let mut latest_loss = None;
    for marker in history.lost_games() {
        let (name, time) = (G::NAME, clock::local_minute(marker.since()));
        let doubt = if marker.is_dead() {
            ""
        } else {
            ", unless it is running on another machine"
        };
        warn::<G>(format_args!(
            "the game of {name} that began at {time} was killed{doubt}; it could have entered the \
             site's table, so its moves were not on disk, and it cannot be resumed"
        ));
        if marker.is_dead() && marker.delete() {
            latest_loss = latest_loss.max(Some(marker.since()));
        }
    }
    match newest {
        None if !history.lost_games().is_empty() => Err(Error::silent(1)),
        Some(replay)
            if latest_loss.is_some() && latest_loss >= replay.recording.header().played =>
        {
            fail!("run `resume' again for the older game {}", replay.name())
        }
        _ => Ok(()),
    }
}

/// The last part of the newest unfinished game that is not `running`, or else the newest unfinished retry.
fn newest_unfinished<G: Program>(
    history: &History<G>,
    running: &[RunningGame],
) -> Result<Replay<G>> {
    let mut faulty = None;
    for entry in history.unfinished() {
        let source = Source::File(entry.path.clone());
        match source.load::<G>() {
            Ok(replay)
                if replay.final_ending().is_some() || is_running(running, &replay.recording) => {}
            Ok(replay) if replay.check_claims().is_ok() => return Ok(replay),
            // It may be a half-written copy of another recording, so it is only the last resort.
            Ok(replay) => {
                source.warn_of_false_claim(&replay);
                faulty.get_or_insert(replay);
            }
            Err(error) => warn::<G>(error),
        }
    }
    if let Some(replay) = faulty {
        Ok(replay)
    } else if !running.is_empty() {
        fail!("there is no other game to resume")
    } else if history.recordings().is_empty() {
        Err(finder::why_empty::<G>().into())
    } else {
        fail!("every game is finished; --from-move N retries one")
    }
}
