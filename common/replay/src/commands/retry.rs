//! Retries: from a position that `watch` shows or that `--from-move` names, or from a recording's end.

use common::error::Result;
use common::fail;
use common::process::output;

use super::finder::Opened;
use super::play;
use crate::history::{self, reviews};
use crate::notation::position_name;
use crate::program::Program;
use crate::replay::Replay;
use crate::round::{Kind, Retry, Rival, Round};
use crate::timeline::Timeline;
use crate::watch::{Exit, Viewer};

const COUNTS_FOR_NOTHING: &str = "A retry enters no table and sets no best.\n";

/// The `watch` command. Each retry returns to the position from which it started.
pub fn watch<G: Program>(
    Opened { replay, rival, .. }: &Opened<G>,
    from: Option<u64>,
    options: G::WatchOptions,
) -> Result<()> {
    from.map_or(Ok(()), |step| replay.check_step(step))?;
    output::print(format!("Watching {}.\n", replay.name()))?;
    let first_step = from.or(replay.recording.header().watch_from);
    let mut viewer = Viewer::new(replay, first_step, G::reviewer(replay, options));
    let mut has_explained = false;
    while G::watch(&mut viewer)? == Exit::Retry {
        let step = viewer.timeline().step();
        let mut retry = retry_at(replay, *rival, step);
        retry.returns_to_watch = true;
        // Without a history folder, only the viewer remembers its review.
        retry.best_known = retry.best_known.max(viewer.best_known());
        let round = (viewer.timeline()).round(Kind::Retry(retry), history::folder::<G>());
        let position = position_name(step);
        let notice = if has_explained {
            format!("Again from {position}.")
        } else {
            notice(replay, step)
        };
        let Some(summary) = G::play_on(round, &notice)? else {
            continue;
        };
        if summary.has_new_move {
            let result = retry.result(summary.score);
            output::print(format!("Retry from {position}: {result}.\n"))?;
            if !std::mem::replace(&mut has_explained, true) {
                output::print(COUNTS_FOR_NOTHING)?;
            }
            viewer.message = Some(format!("scored {result}"));
        }
        if summary.ends_program {
            break;
        }
    }
    Ok(())
}

/// Lets the player try a game again from the position after `step` moves.
pub fn from_step<G: Program>(Opened { replay, rival, .. }: &Opened<G>, step: u64) -> Result<()> {
    replay.check_step(step)?;
    let mut timeline = Timeline::new(replay);
    timeline.go_to(step);
    if timeline.game().ending().is_some() {
        return fail!(
            "--from-move: that game is over after {step} moves; choose an earlier position"
        );
    }
    let retry = retry_at(replay, *rival, step);
    let round = timeline.round(Kind::Retry(retry), history::folder::<G>());
    play(round, retry, &notice(replay, step))
}

/// Lets the player go on with the unfinished `replay` as a retry. `original` is the score of its
/// whole game, if that is in the history.
pub fn from_end<G: Program>(replay: &Replay<G>, original: Option<i64>) -> Result<()> {
    let rival = original.map_or(Rival::File, |_| Rival::Player);
    let mut retry = retry_at(replay, rival, replay.steps);
    retry.original = original.unwrap_or(retry.original);
    let notice = format!("Resuming {}, as a retry.", replay.name());
    play(play::resumed(replay, Kind::Retry(retry)), retry, &notice)
}

/// What a retry from `step` of `replay` is compared with.
fn retry_at<G: Program>(replay: &Replay<G>, rival: Rival, step: u64) -> Retry {
    Retry {
        original: replay.end.score(),
        rival,
        best_known: reviews::read(replay).map(|scores| scores[step as usize]),
        returns_to_watch: false,
    }
}

fn play<G: Program>(round: Round<G>, retry: Retry, notice: &str) -> Result<()> {
    let Some(summary) = play::with_notice(round, notice)? else {
        return Ok(());
    };
    let result = retry.result(summary.score);
    output::print(format!("You scored {result}.\n{COUNTS_FOR_NOTHING}"))
}

fn notice<G: Program>(replay: &Replay<G>, step: u64) -> String {
    format!("Retry from {} of {}.", position_name(step), replay.name())
}
