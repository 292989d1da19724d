//! One table at one path. It joins a format to a file, and reads or updates it under a lock.
//!
//! Notices are never passed on while a lock is held. Printing one can block for as long as the
//! player likes, for instance after Ctrl-S, and every other player would have to wait.

use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::disk::lock::{Access, LockWait};
use crate::disk::open_file::{self, FollowLinks, LockedFile, OpenFile};
use crate::disk::rewrite;
use crate::format::table::{Parsed, Table};
use crate::{Error, Notice, Verdict};

/// The folder of the site-wide tables. It is set at build time, from the Makefile's `scoredir`.
const SITE_FOLDER: &str = match option_env!("GAMES_SCORE_DIR") {
    Some(folder) => folder,
    None => "/var/games",
};
const PERSONAL_MODE: u32 = 0o600;
/// The umask decides a named file's mode, as for any file that a user asks for.
const NAMED_MODE: u32 = 0o666;

/// The callback that receives warnings.
pub(crate) type Notify<'a> = &'a mut dyn FnMut(Notice);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Shared by all players. The games never create it.
    Site,
    /// In the player's home folder.
    Personal,
    /// Named by the user, in a variable or an argument.
    Named,
}

/// The path of a score file in the format `T`. Each method opens and locks the file as it needs to.
pub struct TableFile<T> {
    path: PathBuf,
    pub(crate) kind: Kind,
    /// The file as it was opened with the set-gid group. The user alone may be unable to reopen it.
    held: Option<(Rc<OpenFile>, Access)>,
    format: PhantomData<T>,
}

impl<T: Table> TableFile<T> {
    /// The site-wide table, accessed with the process's current rights.
    pub fn site() -> Self {
        Self::new(Path::new(SITE_FOLDER).join(T::SITE_FILE), Kind::Site)
    }

    /// A file that the user has named. It is created when it is first written.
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

    /// Where the file is, or would be.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads the table under a shared lock, or without one if the lock cannot be had.
    pub(crate) fn read(&self, wait: LockWait, notify: Notify) -> Result<Parsed<T>, Error> {
        let bytes = self.open(Access::Read)?.read(T::LOCK, wait, notify)?;
        Ok(T::parse(rewrite::table_in(&bytes)))
    }

    /// Reads the file in the same way, but judges it strictly.
    pub fn examine(&self, wait: LockWait, notify: Notify) -> Result<Verdict<T>, Error> {
        let bytes = self.open(Access::Read)?.read(T::LOCK, wait, notify)?;
        Ok(Verdict::on(&bytes, &self.path))
    }

    /// Locks the file, applies `change` to its table, and returns the result. The file is rewritten
    /// if `change` returns true.
    ///
    /// A damaged file is refused. After any error the file holds the table that it held before.
    pub(crate) fn update(
        &self,
        change: &mut dyn FnMut(&mut T) -> bool,
        notify: Notify,
    ) -> Result<T, Error> {
        let mut notices = Vec::new();
        let updated = self.with_lock(notify, |file| {
            let table =
                self.parse_for_update(&file.contents, &mut |notice| notices.push(notice))?;
            apply(change, table, file)
        });
        notices.into_iter().for_each(notify);
        updated
    }

    /// Locks the file, applies `change` to its table, and returns the result, as a game's save does.
    /// Unlike a game, it refuses every file that a [`Verdict`] calls damaged.
    pub fn edit(&self, change: &mut dyn FnMut(&mut T) -> bool, notify: Notify) -> Result<T, Error> {
        self.with_lock(notify, |file| {
            let table = Verdict::on(&file.contents, &self.path).require_undamaged()?;
            apply(change, table, file)
        })
    }

    /// A dry run of [`TableFile::edit`]. It creates and writes nothing, so it needs only read access.
    pub fn dry_run(
        &self,
        change: &mut dyn FnMut(&mut T) -> bool,
        notify: Notify,
    ) -> Result<T, Error> {
        let mut table = match self.examine(LockWait::Briefly, notify) {
            Err(error) if error.is_missing_file() && self.kind != Kind::Site => T::default(),
            verdict => verdict?.require_undamaged()?,
        };
        change(&mut table);
        Ok(table)
    }

    /// Rewrites a faulty file with only its good entries, after making a copy of it. Returns the
    /// copy's path, or `None` if nothing was wrong.
    pub fn repair(&self, notify: Notify) -> Result<Option<PathBuf>, Error> {
        self.with_lock(notify, |file| {
            let verdict = Verdict::<T>::on(&file.contents, &self.path);
            if verdict.fault().is_none() {
                return Ok(None);
            }
            let copy = file.copy_aside()?;
            file.replace(&verdict.table.encode())?;
            Ok(Some(copy))
        })
    }

    /// Opens the file and keeps it open: for writing if possible, and otherwise for reading.
    pub(crate) fn hold(mut self) -> Self {
        self.held = [Access::Write, Access::Read]
            .into_iter()
            .find_map(|access| Some((self.open(access).ok()?, access)));
        self
    }

    pub(crate) fn is_held_for_writing(&self) -> bool {
        matches!(self.held, Some((_, Access::Write)))
    }

    /// Fails if a save could not open or create the file. Nothing is created.
    pub(crate) fn check_writable(&self) -> Result<(), Error> {
        match self.open(Access::Write) {
            Err(error) if error.is_missing_file() && self.kind != Kind::Site => {
                open_file::check_creatable(&self.path)
            }
            opened => opened?.check_size(),
        }
    }

    /// Describes any damage that would make a save fail. Other errors are left for the save to report.
    pub(crate) fn damage(&self, wait: LockWait) -> Option<String> {
        let file = self.open(Access::Read).ok()?;
        let bytes = file.read(T::LOCK, wait, &mut drop).ok()?;
        match self.parse_for_update(&bytes, &mut drop) {
            Err(Error::Damaged(_, damage)) => Some(damage),
            _ => None,
        }
    }

    /// Returns the held file if it allows `access` and is still at the path, or else opens the
    /// path.
    pub(crate) fn open(&self, access: Access) -> Result<Rc<OpenFile>, Error> {
        match &self.held {
            Some((file, held)) if *held >= access && file.is_in_place() => Ok(Rc::clone(file)),
            _ if self.kind == Kind::Site => {
                OpenFile::open(&self.path, access, FollowLinks::OnlyRoots).map(Rc::new)
            }
            _ => OpenFile::open(&self.path, access, FollowLinks::All).map(Rc::new),
        }
    }

    /// Tries without `O_CREAT` first, because Linux's `protected_regular` refuses that flag for
    /// another user's file in a sticky folder such as `/tmp`.
    fn open_or_create(&self) -> Result<Rc<OpenFile>, Error> {
        match (self.open(Access::Write), self.kind) {
            (Err(error), Kind::Personal) if error.is_missing_file() => {
                OpenFile::create(&self.path, PERSONAL_MODE).map(Rc::new)
            }
            (Err(error), Kind::Named) if error.is_missing_file() => {
                OpenFile::create(&self.path, NAMED_MODE).map(Rc::new)
            }
            (opened, _) => opened,
        }
    }

    /// Runs `action` on the locked file. Reopens the path if the file was replaced during the wait.
    fn with_lock<R>(
        &self,
        notify: Notify,
        action: impl FnOnce(&LockedFile) -> Result<R, Error>,
    ) -> Result<R, Error> {
        let mut attempts_left = 10;
        loop {
            match self.open_or_create()?.lock(T::LOCK, notify) {
                Err(Error::Replaced(_)) if attempts_left > 0 => attempts_left -= 1,
                locked => return action(&locked?),
            }
        }
    }

    /// Parses the table, and fails if writing it back would destroy part of the file.
    fn parse_for_update(&self, bytes: &[u8], notify: Notify) -> Result<T, Error> {
        let mut parsed = T::parse(rewrite::table_in(bytes));
        parsed.damage = parsed.damage.or(parsed.unread.take());
        self.require_undamaged(parsed, notify)
    }

    /// Returns the table that was `parsed` from this file, and passes any warning to `notify`.
    /// A damaged file is an error.
    pub(crate) fn require_undamaged(&self, parsed: Parsed<T>, notify: Notify) -> Result<T, Error> {
        match (parsed.damage, parsed.warning) {
            (Some(damage), _) => return Err(Error::Damaged(self.path.clone(), damage)),
            (None, Some(warning)) => notify(Notice::Odd(self.path.clone(), warning)),
            (None, None) => {}
        }
        Ok(parsed.table)
    }
}

/// Applies `change` to `table`, and writes the result to `file` if `change` returns true.
fn apply<T: Table>(
    change: &mut dyn FnMut(&mut T) -> bool,
    mut table: T,
    file: &LockedFile,
) -> Result<T, Error> {
    if change(&mut table) {
        file.replace(&table.encode())?;
    }
    Ok(table)
}
