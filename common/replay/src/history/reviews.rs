//! Remembers the best scores that reviews have found, so that a later retry can be compared with them.
//!
//! A file is named after a recording's id, and has one score for each step. Another review can
//! replace it at any time, so one that cannot be read or written is not an error.

use std::fs;
use std::path::PathBuf;

use super::disk::write_atomically;
use super::files::Files;
use crate::id::Id;
use crate::replay::Replay;
use crate::rules::Replayable;

/// The best score that is known from each step of `replay`, if it has been reviewed.
pub fn read<G: Replayable>(replay: &Replay<G>) -> Option<Vec<i64>> {
    let text = fs::read_to_string(folder::<G>()?.join(replay.recording.id().to_string())).ok()?;
    let scores: Vec<i64> = text
        .lines()
        .map(str::parse)
        .collect::<Result<_, _>>()
        .ok()?;
    (scores.len() as u64 == replay.steps + 1).then_some(scores)
}

/// Whether the recording with this `id` has been reviewed.
pub fn exists<G: Replayable>(id: Id) -> bool {
    folder::<G>().is_some_and(|folder| folder.join(id.to_string()).exists())
}

/// Keeps the best score that a review has found from each step, unless an earlier one found more.
pub fn keep<G: Replayable>(replay: &Replay<G>, scores: &[i64]) {
    let Some(folder) = folder::<G>() else { return };
    let earlier = read(replay).unwrap_or_else(|| scores.to_vec());
    let line = |(new, old): (&i64, &i64)| format!("{}\n", new.max(old));
    let text: String = scores.iter().zip(&earlier).map(line).collect();
    let name = replay.recording.id().to_string();
    let _ = write_atomically(&folder, &name, &text, |_| ());
    let _ = Files::list(&folder).map(|files| files.delete_leftovers());
}

fn folder<G: Replayable>() -> Option<PathBuf> {
    let recordings = super::folder::folder::<G>()?.ok()?;
    Some(recordings.with_file_name(format!("{}-reviews", G::NAME)))
}
