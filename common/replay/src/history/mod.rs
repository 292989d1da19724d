//! The history folder, where each game's recording is saved when it ends.
//!
//! Saving neither lists the folder nor deletes a recording, so it costs the same however many games
//! are kept. `listing` reads them all, and `games` joins them into games. A game that has not ended
//! yet has a `marker`, through which `running` finds it.

mod disk;
pub mod games;
pub mod listing;
pub mod marker;
pub mod reviews;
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
use marker::Marker;

const VARIABLE: &str = "GAMES_HISTORY";
/// The category in the file name of an unranked game.
const UNRANKED: &str = "none";

/// The folder for a game's recordings, or the reason why there is none.
pub type Folder = Result<PathBuf>;

/// The folder for the recordings of `G`. `None` if the player has turned keeping off.
pub fn folder<G: Rules>() -> Option<Folder> {
    let path_in = |name| environment::variable(name).map(PathBuf::from);
    match path_in(VARIABLE) {
        Some(value) if means_off(value.as_os_str()) => return None,
        Some(chosen) if !is_in_foreign_home(&chosen) => return Some(Ok(chosen.join(G::NAME))),
        _ => {}
    }
    let state = match path_in("XDG_STATE_HOME") {
        Some(state) if state.is_absolute() && !home::is_foreign_to_root(&state) => Ok(state),
        _ => existing_home().map(|home| home.join(".local/state")),
    };
    Some(state.map(|state| state.join("unix-games").join(G::NAME)))
}

fn existing_home() -> Result<PathBuf> {
    let home = home::home_folder().ok_or("there is no home folder")?;
    if !home.is_dir() {
        let name = text::printable(home.display());
        return fail!("there is no home folder at {name}");
    }
    Ok(home)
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

/// Fails if the history folder exists, but a recording of `size` bytes could not be written there now.
pub fn check_room<G: Rules>(size: usize) -> Result<()> {
    let Some(folder) = folder::<G>()
        .and_then(Result::ok)
        .filter(|folder| folder.exists())
    else {
        return Ok(());
    };
    let size = size.clamp(marker::MINIMUM_ROOM, LARGEST);
    let name = text::printable(folder.display());
    disk::check_room(&folder, size)
        .map_err(|error| format!("its recording could not be kept in {name}: {error}").into())
}

/// Saves the recording of a game that has just ended, completely or not at all, and removes the
/// game's `marker`. The error is one line for the player.
pub fn keep<G: Rules>(
    folder: Folder,
    recording: Recording<G>,
    marker: Option<Marker>,
) -> Result<()> {
    let advice = format!("{VARIABLE}=off stops the attempt");
    let folder = folder.map_err(|error| format!("the game was not kept: {error}; {advice}"))?;
    let name = save(&folder, recording).map_err(|error| {
        let folder = text::printable(folder.display());
        format!("the game was not kept in {folder}: {error}; {advice}")
    })?;
    if let Some(marker) = marker {
        marker.finish(&name);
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
