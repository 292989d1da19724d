//! The history folder, where each game's recording is saved when it ends.
//!
//! Nothing here lists the folder or deletes a recording, so saving costs the same however many
//! games are kept.

use std::ffi::OsStr;
use std::fs::{self, DirBuilder, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

pub use super::running::RunningGame;

use super::recording::{LARGEST, Origin, PRACTICE_COMMENT, Recording};
use super::running::Marker;
use super::{checksum, utc};
use crate::{environment, output};

const VARIABLE: &str = "GAMES_HISTORY";
/// The category in the file name of an unranked game.
const UNRANKED: &str = "none";

/// The folder for `game`'s recordings. `None` if keeping is off, or there is no home folder.
pub fn folder(game: &str) -> Option<PathBuf> {
    let path_in = |name: &str| environment::variable(name).map(PathBuf::from);
    match path_in(VARIABLE) {
        Some(value) if means_off(value.as_os_str()) => return None,
        Some(chosen) if !is_in_foreign_home(&chosen) => return Some(chosen.join(game)),
        _ => {}
    }
    let state = match path_in("XDG_STATE_HOME") {
        Some(state) if state.is_absolute() && !system::is_foreign_to_root(&state) => state,
        _ => system::home_folder()
            .filter(|home| home.is_dir())?
            .join(".local/state"),
    };
    Some(state.join("unix-games").join(game))
}

fn means_off(value: &OsStr) -> bool {
    let words = ["off", "no", "false", "0"];
    words.iter().any(|word| value.eq_ignore_ascii_case(word))
}

/// Whether root has inherited another user's `HOME`, and `path` is inside it.
fn is_in_foreign_home(path: &Path) -> bool {
    environment::variable("HOME")
        .is_some_and(|home| path.starts_with(&home) && system::is_foreign_to_root(home.as_ref()))
}

/// Saves a game that has just ended. See [`Keeper::keep`].
pub fn keep(recording: Recording, category: &str) -> Option<String> {
    Keeper::new(recording.format.game, false).keep(recording, category)
}

/// Looks after one game's place in the history folder, from its first move until it is saved.
#[derive(Debug)]
pub struct Keeper {
    game: &'static str,
    is_practice: bool,
    has_tried_marker: bool,
    marker: Option<Marker>,
}

impl Keeper {
    /// Writes nothing yet. `is_practice` says that the game is a retry, which its recording will note.
    pub fn new(game: &'static str, is_practice: bool) -> Self {
        Self {
            game,
            is_practice,
            has_tried_marker: false,
            marker: None,
        }
    }

    /// Lets `resume` find this process as a [`RunningGame`]. Only the first call does anything.
    /// A failure is ignored, because the game can still be played and saved.
    pub fn mark_running(&mut self) {
        if !self.has_tried_marker {
            self.has_tried_marker = true;
            self.marker = folder(self.game).and_then(|folder| {
                create_folder(&folder).ok()?;
                Marker::create(&folder).ok()
            });
        }
    }

    /// Saves the recording, completely or not at all. Games of the same `category` compete for a
    /// personal best. Returns a message for the player if it fails in a folder that they chose.
    pub fn keep(self, recording: Recording, category: &str) -> Option<String> {
        let folder = folder(self.game)?;
        let error = self.keep_in(&folder, recording, category).err()?;
        environment::variable(VARIABLE).map(|_| {
            output::printable(&format!(
                "{VARIABLE}: the game was not kept in {}: {error}",
                folder.display()
            ))
        })
    }

    fn keep_in(self, folder: &Path, mut recording: Recording, category: &str) -> io::Result<()> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH);
        let now = now.unwrap_or_default();
        let played = now.as_secs().cast_signed();
        recording.played = Some(played);
        let mut text = recording.to_string();
        if self.is_practice {
            text.extend([PRACTICE_COMMENT, "\n"]);
        }
        let moves: u64 = recording.moves.runs().iter().map(|&(_, count)| count).sum();
        if text.len() > LARGEST || moves > recording.format.most_moves {
            return Err(io::Error::other("it is too long for a recording"));
        }
        let category = match recording.origin {
            Origin::Fair => checksum(category.as_bytes()),
            _ => UNRANKED.to_owned(),
        };
        let name = format!(
            "{}.{:09}_{}_{category}_{}.txt",
            utc::text(played).replace([':', 'Z'], ""),
            now.subsec_nanos(),
            recording.score,
            checksum(text.as_bytes()),
        );
        create_folder(folder)?;
        write_atomically(folder, &name, &text)?;
        if let Some(marker) = self.marker {
            marker.finish(&name);
        }
        Ok(())
    }
}

fn create_folder(folder: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)
}

/// Writes a hidden file and then renames it, so that no reader sees half a recording.
fn write_atomically(folder: &Path, name: &str, text: &str) -> io::Result<()> {
    system::survive_file_size_limit();
    let temporary = folder.join(format!(".unfinished-{}-{name}", std::process::id()));
    let mut file = OpenOptions::new()
        .write(true)
        .create_new(true)
        .mode(0o600)
        .open(&temporary)?;
    let written = file
        .write_all(text.as_bytes())
        .and_then(|()| system::sync(&file))
        .and_then(|()| fs::rename(&temporary, folder.join(name)));
    if written.is_err() {
        let _ = fs::remove_file(&temporary);
    }
    written
}
