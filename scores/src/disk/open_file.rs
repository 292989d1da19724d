//! One open score file, as bytes.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Read, Seek, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
use std::path::{Path, PathBuf};

use crate::lock::{Access, Lock, LockKind, Patience};
use crate::{Error, Notice, links, rewrite};

pub const LARGEST: usize = 16 << 20;
/// A file of the largest size must still open with a recovery copy behind it.
const LARGEST_WITH_COPY: usize = LARGEST + (512 << 10);

/// Which symbolic links to follow.
#[derive(Clone, Copy, Debug)]
pub enum Links {
    Any,
    Roots,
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

    pub fn create(path: &Path, mode: u32) -> Result<Self, Error> {
        Self::open_with(
            OpenOptions::new().write(true).create(true).mode(mode),
            path,
            Links::Any,
        )
    }

    fn open_with(options: &mut OpenOptions, path: &Path, links: Links) -> Result<Self, Error> {
        // Opening a FIFO must not block, nor a terminal become ours.
        const CAUTION: libc::c_int = libc::O_NONBLOCK | libc::O_NOCTTY;
        let opened = match links {
            Links::Any => options.read(true).custom_flags(CAUTION).open(path),
            Links::Roots => links::follow_roots(path).and_then(|target| {
                options
                    .read(true)
                    .custom_flags(CAUTION | libc::O_NOFOLLOW)
                    .open(target)
            }),
        };
        let file = opened.map_err(|error| match error.raw_os_error() {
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

    /// Refuses a table over [`LARGEST`]. Opening lets through a file that is a little larger, since the
    /// excess may be the recovery copy of an interrupted save; such a file has to be read to find out.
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

    pub fn read(
        &self,
        kind: LockKind,
        patience: Patience,
        notify: &mut dyn FnMut(Notice),
    ) -> Result<Vec<u8>, Error> {
        // Without the lock a listing may be a moment out of date, which is better than none.
        let _lock = match patience {
            Patience::Wait => {
                Lock::wait_for(&self.file, &self.path, kind, Access::Read, notify).ok()
            }
            Patience::None => Lock::attempt(&self.file, kind, Access::Read).ok().flatten(),
        };
        self.contents()
    }

    /// Locks the file for a rewrite, checks that meanwhile no other has taken its place, and reads it.
    pub fn lock(
        &self,
        kind: LockKind,
        notify: &mut dyn FnMut(Notice),
    ) -> Result<Locked<'_>, Error> {
        let lock = Lock::wait_for(&self.file, &self.path, kind, Access::Write, notify)?;
        if !self.is_in_place() {
            return Err(Error::Replaced(self.path.clone()));
        }
        Ok(Locked {
            contents: self.contents()?,
            file: self,
            _lock: lock,
        })
    }

    fn contents(&self) -> Result<Vec<u8>, Error> {
        (&self.file)
            .rewind()
            .map_err(|error| Error::Read(self.path.clone(), error))?;
        read_bounded(&self.file, &self.path)
    }
}

pub fn read_bounded(stream: impl Read, path: &Path) -> Result<Vec<u8>, Error> {
    // Room for any ordinary table, so that one call reads it.
    let mut contents = Vec::with_capacity(32 << 10);
    stream
        .take(LARGEST_WITH_COPY as u64 + 1)
        .read_to_end(&mut contents)
        .map_err(|error| Error::Read(path.into(), error))?;
    if contents.len() > LARGEST && rewrite::table_in(&contents).len() > LARGEST {
        return Err(Error::TooLarge(path.into()));
    }
    Ok(contents)
}

pub struct Locked<'a> {
    pub contents: Vec<u8>,
    file: &'a ScoreFile,
    _lock: Lock<'a>,
}

impl Locked<'_> {
    /// After an error the file holds the table that it held before.
    pub fn replace(&self, table: &[u8]) -> Result<(), Error> {
        let ScoreFile { file, path } = self.file;
        let peak = rewrite::peak_length(rewrite::table_in(&self.contents), table);
        if table.len() > LARGEST || peak > LARGEST_WITH_COPY {
            return Err(Error::TooLarge(path.clone()));
        }
        system::survive_file_size_limit();
        rewrite::replace(&mut &*file, &self.contents, table)
            .map_err(|error| Error::Write(path.clone(), error))
    }

    pub fn rename_aside(&self) -> io::Result<PathBuf> {
        let name = self.free_name();
        fs::rename(&self.file.path, &name).map(|()| name)
    }

    /// For a file that running games have open, and that must keep its owner.
    pub fn copy_aside(&self) -> Result<PathBuf, Error> {
        let name = self.free_name();
        let failed = |error: io::Error| Error::Write(name.clone(), error);
        let about = self.file.file.metadata().map_err(failed)?;
        let mut options = OpenOptions::new();
        options
            .write(true)
            .create_new(true)
            .mode(about.mode() & 0o644);
        let mut copy = options.open(&name).map_err(failed)?;
        // Only root may give a file away.
        let _ = fchown(&copy, Some(about.uid()), Some(about.gid()));
        system::survive_file_size_limit();
        let written = copy
            .write_all(&self.contents)
            .and_then(|()| system::sync(&copy))
            .and_then(|()| system::sync(&File::open(links::folder_of(&name))?));
        if let Err(error) = written {
            let _ = fs::remove_file(&name);
            return Err(failed(error));
        }
        Ok(name)
    }

    /// The file's name with `.damaged`, `.damaged.1` and so on, whichever is the first that is free.
    fn free_name(&self) -> PathBuf {
        let with = |suffix: String| {
            let mut name = self.file.path.clone().into_os_string();
            name.push(suffix);
            PathBuf::from(name)
        };
        let (mut name, mut number) = (with(".damaged".to_owned()), 0);
        while name.symlink_metadata().is_ok() {
            number += 1;
            name = with(format!(".damaged.{number}"));
        }
        name
    }
}
