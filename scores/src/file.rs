//! One open score file: read under a lock, or read and rewritten under one.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Read, Seek};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use crate::lock::{Access, Lock};
use crate::table::{Parsed, Table};
use crate::{Error, Notice, Patience, privilege, rewrite};

pub const LARGEST: usize = 16 << 20;
/// A file of the largest size must still open with a recovery copy behind it.
const LARGEST_WITH_COPY: usize = LARGEST + (512 << 10);

#[derive(Clone, Copy, Debug)]
pub enum Links {
    Follow,
    Refuse,
}

pub struct ScoreFile {
    file: File,
    path: PathBuf,
}

impl ScoreFile {
    pub fn open(path: &Path, access: Access, links: Links) -> Result<Self, Error> {
        Self::open_with(
            OpenOptions::new().write(access == Access::Write),
            path,
            links,
        )
    }

    pub fn open_or_create(path: &Path, mode: u32) -> Result<Self, Error> {
        Self::open_with(
            OpenOptions::new().write(true).create(true).mode(mode),
            path,
            Links::Follow,
        )
    }

    fn open_with(options: &mut OpenOptions, path: &Path, links: Links) -> Result<Self, Error> {
        let no_follow = if let Links::Refuse = links {
            libc::O_NOFOLLOW
        } else {
            0
        };
        // Opening a FIFO must not block, nor a terminal become ours.
        let flags = no_follow | libc::O_NONBLOCK | libc::O_NOCTTY;
        let file =
            options
                .read(true)
                .custom_flags(flags)
                .open(path)
                .map_err(|error| match error.raw_os_error() {
                    Some(libc::EISDIR | libc::ENXIO) => Error::NotRegular(path.into()),
                    _ => Error::Open(path.into(), error),
                })?;
        let about = file
            .metadata()
            .map_err(|error| Error::Read(path.into(), error))?;
        if !about.is_file() {
            return Err(Error::NotRegular(path.into()));
        }
        if about.len() > LARGEST_WITH_COPY as u64 {
            return Err(Error::TooLarge(path.into()));
        }
        Ok(Self {
            file,
            path: path.into(),
        })
    }

    /// Just over the limit, only reading tells whether a recovery copy accounts for the excess.
    pub fn check_size(&self) -> Result<(), Error> {
        match self.file.metadata() {
            Ok(about) if about.len() > LARGEST as u64 => self.contents().map(drop),
            _ => Ok(()),
        }
    }

    /// Whether the path still leads to this file. A save to one that was deleted or replaced is lost.
    pub fn is_in_place(&self) -> bool {
        let identity = |about: &Metadata| (about.dev(), about.ino());
        self.file
            .metadata()
            .is_ok_and(|open| match fs::metadata(&self.path) {
                Ok(named) => identity(&named) == identity(&open),
                // Only the group that was dropped may look into the folder.
                Err(error) => error.kind() == io::ErrorKind::PermissionDenied && open.nlink() > 0,
            })
    }

    /// Returns what could be read, and an error beside it if the file is damaged.
    pub fn read<T: Table>(
        &self,
        patience: Patience,
        notify: &mut dyn FnMut(Notice),
    ) -> Result<(T, Option<Error>), Error> {
        // Without the lock a listing may be a moment out of date, which is better than none.
        let _lock = match patience {
            Patience::Wait => {
                Lock::wait_for(&self.file, &self.path, T::LOCK, Access::Read, notify).ok()
            }
            Patience::None => Lock::attempt(&self.file, T::LOCK, Access::Read)
                .ok()
                .flatten(),
        };
        Ok(self.parse(&self.contents()?, notify))
    }

    /// Locks the file for a rewrite, and checks that meanwhile no other has taken its place.
    pub fn lock<T: Table>(&self, notify: &mut dyn FnMut(Notice)) -> Result<Locked<'_>, Error> {
        let lock = Lock::wait_for(&self.file, &self.path, T::LOCK, Access::Write, notify)?;
        match self.is_in_place() {
            true => Ok(Locked {
                file: self,
                _lock: lock,
            }),
            false => Err(Error::Replaced(self.path.clone())),
        }
    }

    fn contents(&self) -> Result<Vec<u8>, Error> {
        let mut file = &self.file;
        // Room for any ordinary table, so that one call reads it.
        let mut contents = Vec::with_capacity(32 << 10);
        file.rewind()
            .and_then(|()| {
                file.take(LARGEST_WITH_COPY as u64 + 1)
                    .read_to_end(&mut contents)
            })
            .map_err(|error| Error::Read(self.path.clone(), error))?;
        if contents.len() > LARGEST && rewrite::table_in(&contents).len() > LARGEST {
            return Err(Error::TooLarge(self.path.clone()));
        }
        Ok(contents)
    }

    fn parse<T: Table>(
        &self,
        contents: &[u8],
        notify: &mut dyn FnMut(Notice),
    ) -> (T, Option<Error>) {
        let Parsed {
            table,
            warning,
            damage,
        } = T::parse(rewrite::table_in(contents));
        if let (Some(warning), None) = (warning, &damage) {
            notify(Notice::Odd(self.path.clone(), warning));
        }
        (
            table,
            damage.map(|damage| Error::Damaged(self.path.clone(), damage)),
        )
    }
}

pub struct Locked<'a> {
    file: &'a ScoreFile,
    _lock: Lock<'a>,
}

impl Locked<'_> {
    /// Applies `change`, which says whether it did anything, and returns the table as it now stands.
    /// After an error the file holds the table that it held before.
    pub fn update<T: Table>(
        &self,
        change: &mut dyn FnMut(&mut T) -> bool,
        notify: &mut dyn FnMut(Notice),
    ) -> Result<T, Error> {
        let ScoreFile { file, path } = self.file;
        let contents = self.file.contents()?;
        let (mut table, damage) = self.file.parse::<T>(&contents, notify);
        if let Some(damage) = damage {
            return Err(damage);
        }
        if change(&mut table) {
            let new = table.encode();
            if new.len() > LARGEST
                || rewrite::peak_length(rewrite::table_in(&contents), &new) > LARGEST_WITH_COPY
            {
                return Err(Error::TooLarge(path.clone()));
            }
            privilege::survive_file_size_limit();
            rewrite::replace(&mut &*file, &contents, &new)
                .map_err(|error| Error::Write(path.clone(), error))?;
        }
        Ok(table)
    }

    /// Gives the file the first free name of `.damaged`, `.damaged.1` and so on.
    pub fn set_aside(&self) -> io::Result<PathBuf> {
        let mut number = 0;
        loop {
            let mut name = self.file.path.clone().into_os_string();
            name.push(if number == 0 {
                ".damaged".to_owned()
            } else {
                format!(".damaged.{number}")
            });
            if fs::symlink_metadata(&name).is_err() {
                return fs::rename(&self.file.path, &name).map(|()| name.into());
            }
            number += 1;
        }
    }
}
