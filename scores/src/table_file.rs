//! One table at a path: read under a lock, or read and rewritten under one.
//!
//! A notice is never told while a lock is held, because telling can block for as long as a player likes.

use std::io::Read;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::file::{self, Links, Locked, ScoreFile};
use crate::lock::{Access, Patience};
use crate::table::{Parsed, Table};
use crate::{Error, Notice, links, privilege, rewrite};

/// Chosen when building; the Makefile passes its `scoredir`.
const SITE_FOLDER: &str = match option_env!("GAMES_SCORE_DIR") {
    Some(folder) => folder,
    None => "/var/games",
};
const PERSONAL_MODE: u32 = 0o600;
/// Left to the umask, like any file that a user asks for.
const NAMED_MODE: u32 = 0o666;

pub(crate) type Notify<'a> = &'a mut dyn FnMut(Notice);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Never created.
    Site,
    Personal,
    Named,
}

/// What a file holds.
#[derive(Debug)]
#[non_exhaustive]
pub struct Contents<T> {
    /// All that could be read.
    pub table: T,
    pub warning: Option<Notice>,
    /// The table lacks something that the file has.
    pub damage: Option<Error>,
}

impl<T: Table> Contents<T> {
    /// Reads a table from a pipe or the like, which messages will call `name`.
    pub fn from_stream(stream: impl Read, name: &Path) -> Result<Self, Error> {
        Ok(Self::parse(&file::read_bounded(stream, name)?, name))
    }

    fn parse(bytes: &[u8], path: &Path) -> Self {
        let Parsed {
            table,
            warning,
            damage,
        } = T::parse(rewrite::table_in(bytes));
        Self {
            table,
            warning: warning
                .filter(|_| damage.is_none())
                .map(|warning| Notice::Odd(path.into(), warning)),
            damage: damage.map(|damage| Error::Damaged(path.into(), damage)),
        }
    }

    /// The table, unless it is damaged.
    pub fn whole(self, notify: Notify) -> Result<T, Error> {
        self.warning.into_iter().for_each(notify);
        self.damage.map_or(Ok(self.table), Err)
    }
}

pub struct TableFile<T> {
    path: PathBuf,
    pub(crate) kind: Kind,
    /// Opened while the group was still held, which may be the only way in.
    held: Option<(Rc<ScoreFile>, Access)>,
    format: PhantomData<T>,
}

impl<T: Table> TableFile<T> {
    /// The site-wide table, with the user's own rights.
    pub fn site() -> Self {
        Self::new(Path::new(SITE_FOLDER).join(T::SITE_FILE), Kind::Site)
    }

    /// A file that the user has named. Writing creates it.
    pub fn at(path: PathBuf) -> Self {
        Self::new(path, Kind::Named)
    }

    pub(crate) fn new(path: PathBuf, kind: Kind) -> Self {
        Self {
            path,
            kind,
            held: None,
            format: PhantomData,
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn read(&self, patience: Patience, notify: Notify) -> Result<Contents<T>, Error> {
        let bytes = self.open(Access::Read)?.read(T::LOCK, patience, notify)?;
        Ok(Contents::parse(&bytes, &self.path))
    }

    /// Applies `change`, which says whether it did anything, and returns the table as it now stands.
    /// After an error the file holds the table that it held before.
    pub fn update(
        &self,
        change: &mut dyn FnMut(&mut T) -> bool,
        notify: Notify,
    ) -> Result<T, Error> {
        let mut notices = Vec::new();
        let updated = self.with_lock(notify, |file| {
            let mut table = self.rewritable(&file.contents, &mut notices)?;
            if change(&mut table) {
                file.replace(&table.encode())?;
            }
            Ok(table)
        });
        notices.into_iter().for_each(notify);
        updated
    }

    /// As [`TableFile::update`], but writes and creates nothing, and so needs no right to.
    pub fn rehearse(
        &self,
        change: &mut dyn FnMut(&mut T) -> bool,
        notify: Notify,
    ) -> Result<T, Error> {
        let bytes = match self.open(Access::Read) {
            Err(error) if error.is_missing_file() && self.kind != Kind::Site => Vec::new(),
            opened => opened?.read(T::LOCK, Patience::Wait, notify)?,
        };
        let mut notices = Vec::new();
        let mut table = self.rewritable(&bytes, &mut notices)?;
        notices.into_iter().for_each(notify);
        change(&mut table);
        Ok(table)
    }

    /// What is wrong with the file, if anything, and the table that a repair would leave.
    pub fn examine(&self, notify: Notify) -> Result<(Option<String>, T), Error> {
        let bytes = self
            .open(Access::Read)?
            .read(T::LOCK, Patience::Wait, notify)?;
        Ok((fault_in::<T>(&bytes), T::salvage(rewrite::table_in(&bytes))))
    }

    /// If anything is wrong, copies the file to the path returned, and leaves it its good entries.
    pub fn repair(&self, notify: Notify) -> Result<Option<PathBuf>, Error> {
        self.with_lock(notify, |file| {
            if fault_in::<T>(&file.contents).is_none() {
                return Ok(None);
            }
            let copy = file.copy_aside()?;
            file.replace(&T::salvage(rewrite::table_in(&file.contents)).encode())?;
            Ok(Some(copy))
        })
    }

    /// Renames the file, unless another game has put a good one in its place meanwhile.
    pub(crate) fn set_aside_if_damaged(&self, notify: Notify) -> Result<(), Error> {
        let notice = self.with_lock(notify, |file| {
            let Err(damage) = self.rewritable(&file.contents, &mut Vec::new()) else {
                return Ok(None);
            };
            match file.rename_aside() {
                Ok(new_name) => Ok(Some(Notice::SetAside(damage, new_name))),
                Err(_) => Err(damage),
            }
        })?;
        notice.into_iter().for_each(notify);
        Ok(())
    }

    /// Keeps the file open from now on, for writing if that is possible.
    pub(crate) fn hold(mut self) -> Self {
        self.held = [Access::Write, Access::Read]
            .into_iter()
            .find_map(|access| Some((self.open(access).ok()?, access)));
        self
    }

    pub(crate) fn is_held_for_writing(&self) -> bool {
        matches!(self.held, Some((_, Access::Write)))
    }

    /// Fails as a save would for want of rights or of a folder, but creates nothing.
    pub(crate) fn check_writable(&self) -> Result<(), Error> {
        match self.open(Access::Write) {
            Err(error) if error.is_missing_file() && self.kind != Kind::Site => {
                let folder = links::folder_of(&self.path);
                let target = folder.join(std::fs::read_link(&self.path).unwrap_or_default());
                let folder = if self.path.is_symlink() {
                    links::folder_of(&target)
                } else {
                    folder
                };
                privilege::may_create_in(folder)
                    .map_err(|error| Error::Open(self.path.clone(), error))
            }
            opened => opened?.check_size(),
        }
    }

    pub(crate) fn open(&self, access: Access) -> Result<Rc<ScoreFile>, Error> {
        match &self.held {
            Some((file, held)) if *held >= access && file.is_in_place() => Ok(Rc::clone(file)),
            _ if self.kind == Kind::Site => {
                ScoreFile::open(&self.path, access, Links::Roots).map(Rc::new)
            }
            _ => ScoreFile::open(&self.path, access, Links::Any).map(Rc::new),
        }
    }

    /// Creating is a second try, because Linux refuses it for another's file in a folder like `/tmp`.
    fn open_or_create(&self) -> Result<Rc<ScoreFile>, Error> {
        match (self.open(Access::Write), self.kind) {
            (Err(error), Kind::Personal) if error.is_missing_file() => {
                ScoreFile::create(&self.path, PERSONAL_MODE).map(Rc::new)
            }
            (Err(error), Kind::Named) if error.is_missing_file() => {
                ScoreFile::create(&self.path, NAMED_MODE).map(Rc::new)
            }
            (opened, _) => opened,
        }
    }

    /// Runs `action` on the locked file, opening it anew if it was replaced during the wait for the lock.
    fn with_lock<R>(
        &self,
        notify: Notify,
        action: impl FnOnce(&Locked) -> Result<R, Error>,
    ) -> Result<R, Error> {
        let mut attempts_left = 10;
        loop {
            match self.open_or_create()?.lock(T::LOCK, notify) {
                Err(Error::Replaced(_)) if attempts_left > 0 => attempts_left -= 1,
                locked => return action(&locked?),
            }
        }
    }

    /// The table, if writing it back would lose nothing.
    fn rewritable(&self, bytes: &[u8], notices: &mut Vec<Notice>) -> Result<T, Error> {
        let contents = Contents::<T>::parse(bytes, &self.path);
        match contents.table.unread() {
            Some(unread) if contents.damage.is_none() => {
                Err(Error::Damaged(self.path.clone(), unread.into()))
            }
            _ => contents.whole(&mut |notice| notices.push(notice)),
        }
    }
}

fn fault_in<T: Table>(bytes: &[u8]) -> Option<String> {
    let table = rewrite::table_in(bytes);
    let parsed = T::parse(table);
    let interrupted = (table.len() != bytes.len())
        .then(|| "a save was interrupted, and the original game would misread the file".to_owned());
    let unread = parsed.table.unread().map(str::to_owned);
    parsed.damage.or(unread).or(parsed.warning).or(interrupted)
}
