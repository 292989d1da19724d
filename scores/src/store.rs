//! Chooses between the site-wide, the personal and a named file.

use std::borrow::Borrow;

use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::file::{Links, Locked, ScoreFile};
use crate::lock::Access;
use crate::site::{self, SiteFile};
use crate::{Error, Notice, Table, player, privilege};

const PERSONAL_MODE: u32 = 0o600;
/// Left to the umask, like any file that a user asks for.
const NAMED_MODE: u32 = 0o666;

/// Whether a score may enter the site-wide table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contest {
    Fair,
    /// The player chose the seed, and a known game is no contest.
    Seeded,
}

impl Contest {
    pub fn with_seed(chosen: Option<u32>) -> Self {
        chosen.map_or(Self::Fair, |_| Self::Seeded)
    }
}

/// What a reader does about a lock that someone else holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patience {
    Wait,
    /// Read without it: a game in progress cannot stall.
    None,
}

type Notify<'a> = &'a mut dyn FnMut(Notice);

/// A game's score files.
pub struct Store<T> {
    site: SiteFile,
    named: Option<PathBuf>,
    format: PhantomData<T>,
}

impl<T: Table> Store<T> {
    /// Opens the site-wide file and gives up the set-gid group for good. Call it before anything
    /// else, so that arguments, environment, terminfo and X all meet an ordinary process.
    pub fn open() -> Result<Self, Error> {
        privilege::refuse_set_uid_root()?;
        let site = SiteFile::open(Path::new(site::FOLDER).join(T::SITE_FILE));
        privilege::drop_for_good()?;
        let named = std::env::var_os(T::FILE_VARIABLE).filter(|path| !path.is_empty());
        Ok(Self {
            site,
            named: named.map(PathBuf::from),
            format: PhantomData,
        })
    }

    /// Refuses a named file that could never take a score, before a game is played for nothing.
    pub fn check_named_file(&self) -> Result<(), Error> {
        match self.named.as_deref().map(open_named::<T>) {
            Some(Err(error @ Error::BadVariable(..))) => Err(error),
            _ => Ok(()),
        }
    }

    /// Reads the one file that a fair score would go to. Damage is an error.
    pub fn read_current(&self, notify: Notify) -> Result<T, Error> {
        if self.named.is_none() {
            match self.site.get(Access::Write) {
                Ok(file) => return undamaged(file.read(Patience::Wait, notify)?),
                Err(error) if self.site.is_not_for_us(&error) => {}
                Err(error @ Error::Open(..)) => notify(Notice::Unlisted(error)),
                Err(error) => return Err(error),
            }
        }
        match self.open_own_file() {
            Some(opened) => undamaged(opened?.read(Patience::Wait, notify)?),
            None => Ok(T::default()),
        }
    }

    /// Reads the named file, or else the site-wide and the personal one. Damage is only a notice,
    /// as is a file that does not open, unless the user named it.
    pub fn read_all(&self, patience: Patience, notify: Notify) -> Result<Vec<T>, Error> {
        let site = self.named.is_none().then(|| self.site.get(Access::Read));
        let own = self.open_own_file().map(|opened| opened.map(Rc::new));
        let mut tables = Vec::new();
        for opened in [site, own].into_iter().flatten() {
            match opened {
                Ok(file) => {
                    let (table, damage) = file.read(patience, notify)?;
                    tables.push(table);
                    if let Some(damage) = damage {
                        notify(Notice::Unlisted(damage));
                    }
                }
                Err(error) if error.is_missing_file() => {}
                Err(error @ Error::Open(..)) if self.named.is_none() => {
                    notify(Notice::Unlisted(error))
                }
                Err(error) => return Err(error),
            }
        }
        Ok(tables)
    }

    /// Applies `change`, which says whether it did anything, to the first file that can take it, and
    /// returns that file's table.
    pub fn save(
        &self,
        contest: Contest,
        change: &mut dyn FnMut(&mut T) -> bool,
        notify: Notify,
    ) -> Result<T, Error> {
        if self.named.is_some() {
            return update(|| self.create_own_file(), change, notify);
        }
        if contest == Contest::Fair {
            match update(|| self.site.get(Access::Write), change, notify) {
                Ok(table) => return Ok(table),
                Err(error) if self.site.is_not_for_us(&error) => {}
                Err(error) => notify(Notice::SavingPersonally(error)),
            }
        }
        self.save_personally(change, notify)
    }

    fn save_personally(
        &self,
        change: &mut dyn FnMut(&mut T) -> bool,
        notify: Notify,
    ) -> Result<T, Error> {
        let open = || self.create_own_file();
        let saved = with_lock::<T, _, _>(open, notify, |file, notify| {
            let damage = match file.update(change, notify) {
                Err(damage @ Error::Damaged(..)) => damage,
                result => return result.map(Some),
            };
            let Ok(new_name) = file.set_aside() else {
                return Err(damage);
            };
            notify(Notice::SetAside(damage, new_name));
            Ok(None)
        })?;
        saved.map_or_else(|| update(open, change, notify), Ok)
    }

    /// Combines the table in `source` with ours. All of it is done with the user's own rights.
    pub fn merge(
        &self,
        source: &Path,
        combine: fn(&mut T, &T) -> bool,
        notify: Notify,
    ) -> Result<(), Error> {
        let open_site = || self.site.get_without_group(Access::Write);
        let site = self.named.is_none().then(open_site).filter(is_there);
        let into_site = site.is_some();
        let target = match site {
            Some(opened) => opened,
            None => ScoreFile::open(&self.own_path()?, Access::Write, Links::Follow),
        };
        if target.is_err_and(|error| error.is_forbidden()) {
            return Err(Error::MergeNotAllowed);
        }
        // The source is closed before the target is locked, since they may be the same file.
        let other = undamaged(
            ScoreFile::open(source, Access::Read, Links::Follow)?.read(Patience::Wait, notify)?,
        )?;
        let open = || {
            if into_site {
                open_site()
            } else {
                self.create_own_file()
            }
        };
        update(open, &mut |table| combine(table, &other), notify).map(drop)
    }

    /// The named file, or else the personal one.
    fn own_path(&self) -> Result<PathBuf, Error> {
        let personal = || Some(player::home_folder()?.join(T::PERSONAL_FILE));
        self.named.clone().or_else(personal).ok_or(Error::NoHome)
    }

    /// `None` if there is none yet. A home folder that cannot be looked into has none.
    fn open_own_file(&self) -> Option<Result<ScoreFile, Error>> {
        let opened = match &self.named {
            Some(path) => open_named::<T>(path),
            None => {
                let path = self.own_path().ok().filter(|path| path.exists())?;
                ScoreFile::open(&path, Access::Read, Links::Follow)
            }
        };
        Some(opened).filter(is_there)
    }

    fn create_own_file(&self) -> Result<ScoreFile, Error> {
        let mode = if self.named.is_some() {
            NAMED_MODE
        } else {
            PERSONAL_MODE
        };
        ScoreFile::open_or_create(&self.own_path()?, mode)
    }
}

/// Opens the named file for reading. If it can never hold scores, the error names the variable.
fn open_named<T: Table>(path: &Path) -> Result<ScoreFile, Error> {
    ScoreFile::open(path, Access::Read, Links::Follow)
        .and_then(|file| file.check_size().map(|()| file))
        .map_err(|error| match error {
            Error::NotRegular(_) | Error::TooLarge(_) => {
                Error::BadVariable(T::FILE_VARIABLE, error.into())
            }
            _ => error,
        })
}

fn is_there(opened: &Result<ScoreFile, Error>) -> bool {
    !opened.as_ref().is_err_and(Error::is_missing_file)
}

fn undamaged<T>((table, damage): (T, Option<Error>)) -> Result<T, Error> {
    damage.map_or(Ok(table), Err)
}

fn update<T: Table, F: Borrow<ScoreFile>>(
    open: impl Fn() -> Result<F, Error>,
    change: &mut dyn FnMut(&mut T) -> bool,
    notify: Notify,
) -> Result<T, Error> {
    with_lock::<T, _, _>(open, notify, |file, notify| file.update(change, notify))
}

/// Runs `action` on the locked file, opening it anew if it was replaced during the wait for the lock.
fn with_lock<T: Table, F: Borrow<ScoreFile>, R>(
    open: impl Fn() -> Result<F, Error>,
    notify: Notify,
    action: impl FnOnce(&Locked, Notify) -> Result<R, Error>,
) -> Result<R, Error> {
    let mut attempts_left = 10;
    loop {
        match open()?.borrow().lock::<T>(notify) {
            Err(Error::Replaced(_)) if attempts_left > 0 => attempts_left -= 1,
            locked => return action(&locked?, notify),
        }
    }
}
