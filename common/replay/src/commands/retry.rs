//! Retries: practice from a position that `--from-move` names, or that `watch` shows.

use common::error::Result;
use common::fail;
use common::process::output;

use super::play;
use crate::history::reviews;
use crate::program::Program;
use crate::replay::Replay;
use crate::round::{Challenge, Round};
use crate::timeline::Timeline;
use crate::watch::Viewer;

pub const ONLY_PRACTICE: &str = "A retry is practice: it enters no table and sets no best.\n";

/// The `watch` command. Each retry returns to the position from which it started.
pub fn watch<G: Program>(
    mut replay: Replay<G>,
    from: Option<u64>,
    options: G::WatchOptions,
) -> Result<()> {
    if let Some(step) = from {
        replay.check_step(step)?;
        replay.recording.watch_from = from;
    }
    output::print(format!("Watching {}.\n", replay.name()))?;
    let mut viewer = Viewer::new(&replay, G::reviewer(&replay, options));
    let mut has_explained = false;
    while let Some((step, mut round)) = G::watch(&mut viewer)? {
        let mut challenge = challenge(&replay, step);
        challenge.returns_to_watch = true;
        // Without a history folder, only the viewer remembers its review.
        let found = viewer.best_known().map(|scores| scores[step as usize]);
        challenge.best_known = challenge.best_known.max(found);
        round.challenge = Some(challenge);
        let notice = if has_explained {
            format!("Again from move {step}.")
        } else {
            notice(&replay, step)
        };
        let Some(summary) = play::quietly(round, &notice)? else {
            continue;
        };
        if summary.has_new_move {
            let result = challenge.result(summary.score);
            output::print(format!("Retry from move {step}: {result}.\n"))?;
            if !std::mem::replace(&mut has_explained, true) {
                output::print(ONLY_PRACTICE)?;
            }
            viewer.message = Some(format!("scored {result}"));
        }
        if summary.ends_program {
            break;
        }
    }
    Ok(())
}

/// Lets the player try `replay` again from the position after `step` moves.
pub fn from_step<G: Program>(replay: &Replay<G>, step: u64) -> Result<()> {
    replay.check_step(step)?;
    let mut timeline = Timeline::new(replay);
    timeline.go_to(step);
    if timeline.game().ending().is_some() {
        return fail!(
            "--from-move: that game is over after {step} moves; choose an earlier position"
        );
    }
    practise(
        timeline.retry(),
        challenge(replay, step),
        &notice(replay, step),
    )
}

/// The scores to beat from `step` of `replay`.
pub fn challenge<G: Program>(replay: &Replay<G>, step: u64) -> Challenge {
    Challenge {
        original: replay.end.score(),
        best_known: reviews::read(replay).map(|scores| scores[step as usize]),
        returns_to_watch: false,
    }
}

/// Plays a retry, and prints its score beside those of `challenge`.
pub fn practise<G: Program>(mut round: Round<G>, challenge: Challenge, notice: &str) -> Result<()> {
    round.challenge = Some(challenge);
    let Some(summary) = play::with_notice(round, notice)? else {
        return Ok(());
    };
    let result = challenge.result(summary.score);
    output::print(format!("You scored {result}.\n{ONLY_PRACTICE}"))
}

fn notice<G: Program>(replay: &Replay<G>, step: u64) -> String {
    format!("Practice from move {step} of {}.", replay.name())
}
