//! The site-wide file, which may be writable only through a descriptor from before the group was dropped.

use std::path::PathBuf;
use std::rc::Rc;

use crate::Error;
use crate::file::{Links, ScoreFile};
use crate::lock::Access;

/// Chosen when building; the Makefile passes its `scoredir`.
pub const FOLDER: &str = match option_env!("GAMES_SCORE_DIR") {
    Some(folder) => folder,
    None => "/var/games",
};

pub struct SiteFile {
    path: PathBuf,
    opened_at_start: Option<Rc<ScoreFile>>,
}

impl SiteFile {
    /// Opens it for writing if that is possible. It is never created.
    pub fn open(path: PathBuf) -> Self {
        let opened_at_start = ScoreFile::open(&path, Access::Write, Links::Refuse)
            .ok()
            .map(Rc::new);
        Self {
            path,
            opened_at_start,
        }
    }

    /// The file as opened at the start, or else with the user's own rights.
    pub fn get(&self, access: Access) -> Result<Rc<ScoreFile>, Error> {
        match &self.opened_at_start {
            Some(file) if file.is_in_place() => Ok(Rc::clone(file)),
            _ => self.get_without_group(access).map(Rc::new),
        }
    }

    pub fn get_without_group(&self, access: Access) -> Result<ScoreFile, Error> {
        ScoreFile::open(&self.path, access, Links::Refuse)
    }

    /// Whether `error` only means that there is no site-wide table for this user, which is no failure.
    pub fn is_not_for_us(&self, error: &Error) -> bool {
        self.opened_at_start.is_none() && (error.is_missing_file() || error.is_forbidden())
    }
}
