//! What a game does with its scores: list them, save one, merge a file in.

use std::path::{Path, PathBuf};

use crate::choice::{Contest, Files, Purpose};
use crate::lock::Patience;
use crate::table_file::{Contents, Kind, Notify, TableFile};
use crate::{Error, Notice, Table, privilege};

/// A game's score files. No notice is told while one of them is locked.
pub struct Store<T> {
    files: Files<T>,
}

impl<T: Table> Store<T> {
    /// Opens the site-wide file and gives up the set-gid group for good. Call it before anything
    /// else, so that arguments, environment, terminfo and X all meet an ordinary process.
    pub fn open() -> Result<Self, Error> {
        let site = privilege::give_up_after(|| TableFile::site().hold())?;
        let named = std::env::var_os(T::FILE_VARIABLE).filter(|path| !path.is_empty());
        Ok(Self {
            files: Files::new(site, system::home_folder(), named.map(PathBuf::from)),
        })
    }

    /// Refuses a named file that cannot be written, before a game is played for nothing.
    pub fn check_named_file(&self) -> Result<(), Error> {
        let checked = self
            .files
            .named
            .iter()
            .try_for_each(TableFile::check_writable);
        checked.map_err(blaming_the_variable::<T>)
    }

    /// The file that a score of this kind is offered to first. `None` if there is no home folder.
    pub fn file_for(&self, contest: Contest) -> Option<&Path> {
        let file = self.files.serving(Purpose::Save(contest)).next()?;
        Some(file.path())
    }

    /// Reads the one file that a fair score would go to. Damage is an error.
    pub fn read_current(&self, notify: Notify) -> Result<T, Error> {
        let Some(file) = self.files.serving(Purpose::Save(Contest::Fair)).next() else {
            return Ok(T::default());
        };
        read_if_there(file, Patience::Wait, notify)?
            .map_or_else(|| Ok(T::default()), |contents| contents.whole(notify))
    }

    /// Reads the named file, or else the site-wide and the personal one. Damage is only a notice,
    /// as is a file that does not open, unless the user named it.
    pub fn read_all(&self, patience: Patience, notify: Notify) -> Result<Vec<T>, Error> {
        let mut tables = Vec::new();
        for file in self.files.serving(Purpose::List) {
            match read_if_there(file, patience, notify) {
                Ok(None) => {}
                Ok(Some(contents)) => {
                    tables.push(contents.table);
                    let notice = contents.warning.or(contents.damage.map(Notice::Unlisted));
                    notice.into_iter().for_each(&mut *notify);
                }
                Err(error @ Error::Open(..)) if file.kind != Kind::Named => {
                    notify(Notice::Unlisted(error));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(tables)
    }

    /// Applies `change`, which says whether it did anything, to the first file that can take it, and
    /// returns that file's table. Only a wait for a lock is told before the score is safe.
    pub fn save(
        &self,
        contest: Contest,
        change: &mut dyn FnMut(&mut T) -> bool,
        notify: Notify,
    ) -> Result<T, Error> {
        let mut later = Vec::new();
        let saved = self.save_somewhere(contest, change, &mut |notice| match notice {
            Notice::WaitingForLock(_) => notify(notice),
            _ => later.push(notice),
        });
        later.into_iter().for_each(notify);
        saved
    }

    fn save_somewhere(
        &self,
        contest: Contest,
        change: &mut dyn FnMut(&mut T) -> bool,
        notify: Notify,
    ) -> Result<T, Error> {
        for file in self.files.serving(Purpose::Save(contest)) {
            match (file.update(change, notify), file.kind) {
                (Err(error), Kind::Site) => notify(Notice::SavingPersonally(error)),
                (Err(Error::Damaged(..)), Kind::Personal) => {
                    file.set_aside_if_damaged(notify)?;
                    return file.update(change, notify);
                }
                (saved, _) => return saved,
            }
        }
        Err(Error::NoHome)
    }

    /// Combines the table in `source` with ours. All of it is done with the user's own rights.
    pub fn merge(
        &self,
        source: &Path,
        combine: fn(&mut T, &T) -> bool,
        notify: Notify,
    ) -> Result<(), Error> {
        let target = self
            .files
            .serving(Purpose::Merge)
            .next()
            .ok_or(Error::NoHome)?;
        if target
            .check_writable()
            .is_err_and(|error| error.is_forbidden())
        {
            return Err(Error::MergeNotAllowed);
        }
        // The source is closed before the target is locked, since they may be the same file.
        let other = TableFile::at(source.into())
            .read(Patience::Wait, notify)?
            .whole(notify)?;
        target
            .update(&mut |table| combine(table, &other), notify)
            .map(drop)
    }
}

/// A file that is not there yet is no error, and a home folder that cannot be looked into has none.
fn read_if_there<T: Table>(
    file: &TableFile<T>,
    patience: Patience,
    notify: Notify,
) -> Result<Option<Contents<T>>, Error> {
    match (file.read(patience, notify), file.kind) {
        (Err(error), _) if error.is_missing_file() => Ok(None),
        (Err(_), Kind::Personal) if !file.path().exists() => Ok(None),
        (Err(error @ (Error::NotRegular(_) | Error::TooLarge(_))), Kind::Named) => {
            Err(blaming_the_variable::<T>(error))
        }
        (contents, _) => contents.map(Some),
    }
}

fn blaming_the_variable<T: Table>(error: Error) -> Error {
    Error::BadVariable(T::FILE_VARIABLE, error.into())
}

#[cfg(test)]
mod tests;
