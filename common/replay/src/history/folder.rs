//! Where the history folder is, whether a recording could be kept there, and its lock.

use std::ffi::OsStr;
use std::fs::File;
use std::path::{self, Path, PathBuf};

use common::error::{Result, reason};
use common::process::{environment, home};
use common::{fail, text};
use nix::fcntl::{Flock, FlockArg};

use super::disk;
use crate::notation::Notation;
use crate::recording::LARGEST;

pub const VARIABLE: &str = "GAMES_HISTORY";
/// The values of the variable that switch the history off or on, instead of naming a folder.
const OFF: [&str; 4] = ["off", "no", "false", "0"];
const ON: [&str; 4] = ["on", "yes", "true", "1"];

/// The folder for a game's recordings, or the reason why there is none.
pub type Folder = Result<PathBuf>;

/// The folder for the recordings of `G`. `None` if the player has turned keeping off.
pub fn folder<G: Notation>() -> Option<Folder> {
    let path_in = |name| environment::variable(name).map(PathBuf::from);
    match path_in(VARIABLE) {
        Some(value) if is_one_of(OFF, value.as_os_str()) => return None,
        Some(value) if is_one_of(ON, value.as_os_str()) || is_in_foreign_home(&value) => {}
        // A missing home folder is an error here too, and is not created.
        Some(chosen) if chosen.starts_with("~") => {
            return Some(existing_home().map(|_| home::expand_tilde(chosen).join(G::NAME)));
        }
        Some(chosen) => return Some(Ok(chosen.join(G::NAME))),
        None => {}
    }
    let state = match path_in("XDG_STATE_HOME") {
        Some(state) if state.is_absolute() && !home::is_foreign_to_root(&state) => Ok(state),
        _ => existing_home().map(|home| home.join(".local/state")),
    };
    Some(state.map(|state| state.join("unix-games").join(G::NAME)))
}

/// As [`folder`], but a history that is off is an error too.
pub fn required_folder<G: Notation>() -> Folder {
    folder::<G>().unwrap_or_else(|| fail!("{VARIABLE} is off"))
}

/// Waits for the lock under which a program decides that a game may be continued, and writes the
/// running copy that says so. `None` if there is no folder, or its disk has no locks.
pub fn lock<G: Notation>() -> Option<Flock<File>> {
    let folder = File::open(folder::<G>()?.ok()?).ok()?;
    Flock::lock(folder, FlockArg::LockExclusive).ok()
}

fn existing_home() -> Result<PathBuf> {
    let home = home::home_folder().ok_or("there is no home folder")?;
    if !home.is_dir() {
        let name = text::printable(home.display());
        return fail!("there is no home folder at {name}");
    }
    Ok(home)
}

fn is_one_of(words: [&str; 4], value: &OsStr) -> bool {
    words.iter().any(|word| value.eq_ignore_ascii_case(word))
}

/// Whether root has inherited another user's `HOME`, and `path` is inside it.
fn is_in_foreign_home(path: &Path) -> bool {
    environment::variable("HOME")
        .is_some_and(|home| path.starts_with(&home) && home::is_foreign_to_root(home.as_ref()))
}

/// Fails if a recording of about `size` bytes could not be kept now. It leaves nothing on the disk.
pub fn check_room<G: Notation>(size: usize) -> Result<()> {
    /// Room for any recording's header and for the moves of most games.
    const MINIMUM: usize = 4096;
    let folder = required_folder::<G>()?;
    let checked = path::absolute(&folder).and_then(|folder| {
        let nearest = folder.ancestors().find(|folder| folder.exists());
        disk::check_room(nearest.unwrap_or(&folder), size.clamp(MINIMUM, LARGEST))
    });
    let name = text::printable(folder.display());
    let cause = checked.map_err(reason);
    cause.map_err(|cause| format!("its recording could not be kept in {name}: {cause}").into())
}
