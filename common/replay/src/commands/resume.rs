//! The `resume` command: chooses a recording, and lets the player continue it or retry it.

use common::error::{Error, Result};
use common::process::output;
use common::sys::clock;
use common::{fail, text};

use super::finder::{self, Finder, RecordingName};
use super::source::Source;
use super::{continuation, next_step, play, retry, takeover};
use crate::counting::{Decision, Role, Situation, WhyRetry};
use crate::history::{self, History, RunningCopy};
use crate::program::{Program, warn};
use crate::replay::Replay;
use crate::round::Kind;

/// Continues `game`. With none, it takes over a running game, or else picks an unfinished one.
pub fn resume<G: Program>(mut finder: Finder<G>, game: Option<RecordingName>) -> Result<()> {
    let replay = if let Some(game) = game {
        finder.open_for_screen(&game)?.replay
    } else {
        let history = finder.history()?;
        let running = &history.running;
        if running.iter().any(|game| game.process_id().is_some()) {
            let list = next_step::command::<G>("list");
            let advice = format!("To resume another game, give its id from `{list}'.");
            return take_over::<G>(running.iter().collect(), &advice);
        }
        running.iter().for_each(takeover::warn_out_of_reach::<G>);
        let newest = newest_unfinished(history);
        report_lost_games(history, newest.as_ref().ok())?;
        newest?
    };
    go_on(&replay)
}

/// Continues one of the `running` games, if the player agrees to end it where it is. If not, it prints the `advice`.
pub fn take_over<G: Program>(running: Vec<&RunningCopy>, advice: &str) -> Result<()> {
    let Some(game) = takeover::offer::<G>(running)? else {
        return output::print(format!("Nothing was taken over.\n{advice}\n"));
    };
    game.end()?;
    let history = finder::current_history::<G>();
    let entry = (history.entry_of(game)).ok_or("that game ended without keeping its recording")?;
    go_on(&Source::File(entry.path.clone()).load::<G>()?)
}

/// Lets the player go on from the end of `replay`, as a continuation if the rules allow that.
pub fn go_on<G: Program>(replay: &Replay<G>) -> Result<()> {
    // Of two programs that resume one game at once, the second must find the first one's running copy.
    // So the history is read anew under the lock, and nothing that could wait is printed or asked meanwhile.
    let lock = history::lock::<G>();
    let (history, recording) = (finder::current_history::<G>(), &replay.recording);
    let entry = history.find(recording.id());
    let role = entry.map(|entry| entry.role).or(recording.header().role);
    let situation = Situation {
        role: role.unwrap_or(Role::UNSTATED),
        obstacle: history.obstacle(recording.id()),
        final_ending: replay.final_ending(),
        // Its moves are written with spaces and line breaks between them.
        storage_error: history::check_room::<G>(recording.moves.characters.len() * 2).err(),
    };
    match situation.decide() {
        Decision::Continue(seed_source) => {
            G::check_table()?;
            // A copy from outside may have lost its comments, so the game goes on from the history's own file.
            let entry = entry.ok_or("that game is not in your history")?;
            let replay = &Replay::play(entry.recording()?)?;
            let other_parts = history.offered_parts(entry);
            let kind = Kind::Continuation {
                seed_source,
                other_parts,
            };
            let round = play::resumed(replay, kind);
            drop(lock);
            continuation::play(round, replay, seed_source)
        }
        Decision::Retry(why) => {
            drop(lock);
            output::print(explain::<G>(why))?;
            // An earlier part or a retry is compared with the game as it stands.
            let game = entry.and_then(|entry| history.game_of(entry));
            retry::from_end(replay, game.and_then(|game| game.last.header.score))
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
        WhyRetry::NotInHistory => {
            let folder = history::required_folder::<G>().unwrap_or_default();
            let folder = text::printable(folder.display());
            format!(
                "That file is not in your history, so it can only be retried.\n\
                 If the game is your own, copy the file into your history folder first:\n  {folder}\n"
            )
        }
        WhyRetry::WentOnAs(id) => format!("That game went on as {id}.\n"),
        WhyRetry::StillRunning => {
            format!("That game is still running; `{program} resume' takes it over.\n")
        }
        WhyRetry::CannotBeKept(error) => format!("That game cannot go on yet, because {error}.\n"),
    }
}

/// Says which games were killed while their moves were secret, and then forgets them. Fails if the
/// player is likely to have meant one of those, rather than the `newest` game that can be resumed.
fn report_lost_games<G: Program>(history: &History<G>, newest: Option<&Replay<G>>) -> Result<()> {
    let mut latest_loss = None;
    for game in &history.lost_games {
        let (name, time) = (G::NAME, clock::local_minute(game.since()));
        let doubt = if game.is_dead() {
            ""
        } else {
            ", unless it is running on another machine"
        };
        warn::<G>(format_args!(
            "the game of {name} that began at {time} was killed{doubt}; it could have entered the \
             site's table, so its moves were not on disk, and it cannot be resumed"
        ));
        if game.is_dead() && game.delete() {
            latest_loss = latest_loss.max(Some(game.since()));
        }
    }
    match newest {
        None if !history.lost_games.is_empty() => Err(Error::silent(1)),
        Some(replay)
            if latest_loss.is_some() && latest_loss >= replay.recording.header().played =>
        {
            fail!("run `resume' again for the older game {}", replay.name())
        }
        _ => Ok(()),
    }
}

/// The last part of the newest unfinished game that is not running, or else the newest unfinished retry.
fn newest_unfinished<G: Program>(history: &History<G>) -> Result<Replay<G>> {
    let mut faulty = None;
    for entry in history.unfinished() {
        let source = Source::File(entry.path.clone());
        match source.load::<G>() {
            Ok(replay) if replay.final_ending().is_some() => {}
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
    } else if !history.running.is_empty() {
        fail!("there is no other game to resume")
    } else if history.recordings().is_empty() {
        Err(finder::why_empty::<G>().into())
    } else {
        fail!("every game is finished; --from-move N retries one")
    }
}
