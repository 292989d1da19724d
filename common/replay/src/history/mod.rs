//! The history folder, where each game's recording is saved when it ends.
//!
//! Saving neither lists the folder nor deletes a recording, so it costs the same however many games
//! are kept. `listing` reads them all, and `running` finds the games that have not ended yet.

mod disk;
pub mod listing;
pub mod running;

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use common::error::Result;
use common::origin::Origin;
use common::process::{environment, home};
use common::{fail, text};

use crate::recording::{self, LARGEST, Recording};
use crate::rules::{Rules, Setup};
use disk::{checksum, create_folder, write_atomically};
use running::Marker;

const VARIABLE: &str = "GAMES_HISTORY";
/// The category in the file name of an unranked game.
const UNRANKED: &str = "none";

/// The folder for the recordings of `G`. `None` if keeping is off, or there is no home folder.
pub fn folder<G: Rules>() -> Option<PathBuf> {
    let path_in = |name| environment::variable(name).map(PathBuf::from);
    match path_in(VARIABLE) {
        Some(value) if means_off(value.as_os_str()) => return None,
        Some(chosen) if !is_in_foreign_home(&chosen) => return Some(chosen.join(G::NAME)),
        _ => {}
    }
    let state = match path_in("XDG_STATE_HOME") {
        Some(state) if state.is_absolute() && !home::is_foreign_to_root(&state) => state,
        _ => home::home_folder()
            .filter(|home| home.is_dir())?
            .join(".local/state"),
    };
    Some(state.join("unix-games").join(G::NAME))
}

fn means_off(value: &OsStr) -> bool {
    let words = ["off", "no", "false", "0"];
    words.iter().any(|word| value.eq_ignore_ascii_case(word))
}

/// Whether root has inherited another user's `HOME`, and `path` is inside it.
fn is_in_foreign_home(path: &Path) -> bool {
    environment::variable("HOME")
        .is_some_and(|home| path.starts_with(&home) && home::is_foreign_to_root(home.as_ref()))
}

/// Saves the recording of a game that has just ended, completely or not at all, and removes the
/// game's `marker`. A failure is an error only in a folder that the player chose.
pub fn keep<G: Rules>(
    folder: &Path,
    recording: Recording<G>,
    marker: Option<Marker>,
) -> Result<()> {
    match (save(folder, recording), marker) {
        (Ok(name), Some(marker)) => marker.finish(&name),
        (Err(error), _) if environment::variable(VARIABLE).is_some() => {
            let folder = text::printable(folder.display());
            return fail!("{VARIABLE}: the game was not kept in {folder}: {error}");
        }
        _ => {}
    }
    Ok(())
}

/// Returns the name of the new file.
fn save<G: Rules>(folder: &Path, mut recording: Recording<G>) -> io::Result<String> {
    let now = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default();
    recording.played = Some(now.as_secs().cast_signed());
    let text = recording.to_string();
    if text.len() > LARGEST || recording.move_count() > G::MOST_MOVES {
        return Err(io::Error::other("it is too long for a recording"));
    }
    let category = match recording.origin {
        Origin::Fair => checksum(recording.setup.category().as_bytes()),
        _ => UNRANKED.to_owned(),
    };
    let time = recording
        .played
        .and_then(recording::utc)
        .unwrap_or_default();
    let name = format!(
        "{}.{:09}_{}_{category}_{}.txt",
        time.replace([':', 'Z'], ""),
        now.subsec_nanos(),
        recording.score.unwrap_or_default(),
        checksum(text.as_bytes()),
    );
    create_folder(folder)?;
    write_atomically(folder, &name, &text)?;
    Ok(name)
}
