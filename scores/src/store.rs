//! What a game does with its scores: list them, save one, or merge another file in.

use std::path::{Path, PathBuf};

use common::process::{environment, home};
use common::scope::Scope;
use common::sys::privilege;

use crate::choice::{Files, Purpose};
use crate::format::table::Parsed;
use crate::table_file::{Kind, Notify, TableFile};
use crate::{Error, LockWait, Notice, Table};

/// A game's score files.
///
/// In a set-gid game the store keeps the site-wide table open for writing until it is dropped. The
/// process has given up the group, but any code in it can still write that one file.
/// `docs/SECURITY.md` says what follows from that.
///
/// Methods pass warnings to a `notify` callback, which is never called while a file is locked.
pub struct Store<T> {
    files: Files<T>,
}

impl<T: Table> Store<T> {
    /// Opens the site-wide file, and then permanently gives up the set-gid group.
    ///
    /// Call this first in `main`, so that arguments, the environment, terminfo and the X server are
    /// all handled without the group.
    pub fn open() -> common::error::Result<Self> {
        let site = privilege::give_up_after(|| TableFile::site().hold())?;
        let named = environment::variable(T::FILE_VARIABLE).map(PathBuf::from);
        Ok(Self {
            files: Files::new(site, home::home_folder(), named.map(home::expand_tilde)),
        })
    }

    /// Fails if the environment names a score file that cannot be written or is damaged. Call this
    /// before play, so that the player does not find out only when the score is lost.
    pub fn check_named_file(&self) -> Result<(), Error> {
        let Some(file) = &self.files.named else {
            return Ok(());
        };
        file.check_writable().map_err(blame_variable::<T>)?;
        // Wait for the lock only to confirm damage, which might be another game's save in progress.
        if file.damage(LockWait::Never).is_some()
            && let Some(damage) = file.damage(LockWait::Briefly)
        {
            let (game, variable) = (T::GAME, T::FILE_VARIABLE);
            let advice = format!(
                "{damage}; to mend it, run: gamescores repair {game} --file \"${variable}\""
            );
            return Err(blame_variable::<T>(Error::Damaged(
                file.path().into(),
                advice,
            )));
        }
        Ok(())
    }

    /// Reads the one file that a fair score would be saved to. A damaged file is an error.
    pub fn read_current(&self, wait: LockWait, notify: Notify) -> Result<T, Error> {
        let Some(file) = self.files.candidates(Purpose::Save(Scope::SiteWide)).next() else {
            return Ok(T::default());
        };
        match read_if_present(file, wait, notify)? {
            Some(parsed) => file.require_undamaged(parsed, notify),
            None => Ok(T::default()),
        }
    }

    /// Whether a fair score would be offered to the site-wide table.
    pub fn uses_site_table(&self) -> bool {
        let first = self.files.candidates(Purpose::Save(Scope::SiteWide)).next();
        first.is_some_and(|file| file.kind == Kind::Site)
    }

    /// Whether a site-wide table exists, and no named file takes its place.
    pub fn has_site_table(&self) -> bool {
        self.files.named.is_none() && self.files.site_exists()
    }

    /// Reads the named file, or else both the site-wide and the personal file.
    ///
    /// Damage is reported as a notice, and the good entries are returned. A site-wide or personal
    /// file that cannot be opened is also only a notice.
    pub fn read_all(&self, wait: LockWait, notify: Notify) -> Result<Vec<T>, Error> {
        let mut tables = Vec::new();
        for file in self.files.candidates(Purpose::List) {
            match read_if_present(file, wait, notify) {
                Ok(None) => {}
                Ok(Some(mut parsed)) => {
                    tables.push(std::mem::take(&mut parsed.table));
                    if let Err(damage) = file.require_undamaged(parsed, notify) {
                        notify(Notice::Unlisted(damage));
                    }
                }
                Err(error @ Error::Open(..)) if file.kind != Kind::Named => {
                    notify(Notice::Unlisted(error));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(tables)
    }

    /// Applies `change` to the first file that can be updated, and returns that file's new table.
    /// `change` returns whether it modified the table. `scope` says whether the site-wide file may
    /// be used.
    ///
    /// Printing can block, so `notify` should not print on a stalled terminal before the save is over.
    pub fn save(
        &self,
        scope: Scope,
        change: &mut dyn FnMut(&mut T) -> bool,
        notify: Notify,
    ) -> Result<T, Error> {
        for file in self.files.candidates(Purpose::Save(scope)) {
            match (file.update(change, notify), file.kind) {
                (Err(error), Kind::Site) => notify(Notice::SavingPersonally(error)),
                (Err(damage @ Error::Damaged(..)), Kind::Personal) => {
                    // There is no copy if another game has just repaired the file.
                    if let Some(copy) = file.repair(notify)? {
                        notify(Notice::Repaired(damage, copy));
                    }
                    return file.update(change, notify);
                }
                (saved, _) => return saved,
            }
        }
        Err(Error::NoHome)
    }

    /// Merges the table in `source` into ours with `combine`, which returns whether it modified
    /// ours. Both files are opened with the user's own rights.
    pub fn merge(
        &self,
        source: &Path,
        combine: fn(&mut T, &T) -> bool,
        notify: Notify,
    ) -> Result<(), Error> {
        let target = self
            .files
            .candidates(Purpose::Merge)
            .next()
            .ok_or(Error::NoHome)?;
        if target
            .check_writable()
            .is_err_and(|error| error.is_forbidden())
        {
            return Err(Error::MergeNotAllowed);
        }
        // The source is closed before the target is locked, since they may be the same file.
        let source = TableFile::at(source.into());
        let other = source.require_undamaged(source.read(LockWait::Briefly, notify)?, notify)?;
        target
            .update(&mut |table| combine(table, &other), notify)
            .map(drop)
    }
}

/// Returns `None` if the file does not exist, or is in a home folder that cannot be searched.
fn read_if_present<T: Table>(
    file: &TableFile<T>,
    wait: LockWait,
    notify: Notify,
) -> Result<Option<Parsed<T>>, Error> {
    match (file.read(wait, notify), file.kind) {
        (Err(error), _) if error.is_missing_file() => Ok(None),
        (Err(_), Kind::Personal) if !file.path().exists() => Ok(None),
        (Err(error @ (Error::NotRegular(_) | Error::TooLarge(..))), Kind::Named) => {
            Err(blame_variable::<T>(error))
        }
        (parsed, _) => parsed.map(Some),
    }
}

/// Adds the name of the environment variable that chose the file.
fn blame_variable<T: Table>(error: Error) -> Error {
    Error::BadVariable(T::FILE_VARIABLE, error.into())
}

#[cfg(test)]
mod tests;
