//! Saves the recording of a game that has ended. This neither lists the folder nor deletes a file.

use std::io;
use std::path::{Path, PathBuf};

use common::error::{Error, reason};
use common::text;

use super::disk::{checksum, write_atomically};
use super::folder::VARIABLE;
use crate::counting::{Role, SeedSource};
use crate::notation::Setup;
use crate::recording::{self, Header, LARGEST, Runs};
use crate::rules::Rules;

/// The category in the file name of any but the first part of a game on a random seed.
const UNRANKED: &str = "none";

/// Why a game was not kept.
pub struct NotKept {
    folder: Option<PathBuf>,
    cause: String,
}

impl NotKept {
    /// The line that tells the player.
    pub fn warning(self, has_running_copy: bool) -> Error {
        let place = |folder: PathBuf| format!(" in {}", text::printable(folder.display()));
        let (place, mut cause) = (self.folder.map(place).unwrap_or_default(), self.cause);
        if has_running_copy {
            cause += "; the moves that could be written during play stay there";
        }
        format!("the game was not kept{place}: {cause}; {VARIABLE}=off stops the attempt").into()
    }
}

/// For the error that says why there is no folder.
impl From<Error> for NotKept {
    fn from(error: Error) -> Self {
        let (folder, cause) = (None, error.to_string());
        Self { folder, cause }
    }
}

/// Saves the recording of a round that has ended. See [`save`] for the `nanoseconds`.
pub fn keep<G: Rules>(
    folder: &Path,
    header: &Header<G::Setup>,
    runs: &Runs,
    nanoseconds: u32,
) -> Result<(), NotKept> {
    let text = recording::text::<G>(header, runs);
    let saved = if text.len() > LARGEST || runs.move_count() > G::MOST_MOVES {
        Err(io::Error::other("it is too long for a recording"))
    } else {
        save(folder, header, &text, nanoseconds).map(drop)
    };
    saved.map_err(|error| NotKept {
        folder: Some(folder.into()),
        cause: reason(error),
    })
}

/// Saves the `text` of a recording that has this `header`, completely or not at all, and returns its path.
///
/// The file is named `TIME_SCORE_CATEGORY_CHECKSUM.txt`. The time has the `nanoseconds`, which order the
/// games that ended in the same second. The programs use nothing else in the name.
pub(super) fn save<S: Setup>(
    folder: &Path,
    header: &Header<S>,
    text: &str,
    nanoseconds: u32,
) -> io::Result<PathBuf> {
    let category = match header.role {
        Some(Role::First(SeedSource::Random)) => checksum(header.setup.category().as_bytes()),
        _ => UNRANKED.to_owned(),
    };
    let time = header.played.and_then(recording::utc).unwrap_or_default();
    let name = format!(
        "{}.{nanoseconds:09}_{}_{category}_{}.txt",
        time.replace([':', 'Z'], ""),
        header.score.unwrap_or_default(),
        checksum(text.as_bytes()),
    );
    write_atomically(folder, &name, text, |_| ()).map(|_| folder.join(name))
}
