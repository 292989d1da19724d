//! Writes the hidden file in which a running game keeps its [running copy](running_copy).
//!
//! The game holds an `fcntl` lock on it, which shows that the game is alive, and which process it is.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use common::sys::{clock, files};
use nix::fcntl::{FcntlArg, fcntl};
use nix::unistd;

use super::disk::{self, checksum};
use crate::ending::Ending;
use crate::recording::{self, Header, LARGEST, Place, Runs, running_copy};
use crate::rules::Rules;

pub const NAME_PREFIX: &str = ".running-";

/// Two checksums, which a running copy has in its name. One that shares either is from this machine,
/// even if that has been renamed or rebooted since.
///
/// The first stands for the host's name and the machine's id, because many machines have the same name.
/// The second, which only Linux has, stands for the running kernel.
pub fn machine_names() -> Vec<String> {
    let mut host = unistd::gethostname()
        .unwrap_or_default()
        .into_encoded_bytes();
    host.extend(fs::read("/etc/machine-id").unwrap_or_default());
    let boot = fs::read("/proc/sys/kernel/random/boot_id").ok();
    let names = [host].into_iter().chain(boot);
    names.map(|name| checksum(&name)).collect()
}

pub fn write_lock() -> libc::flock {
    files::whole_file_lock(libc::F_WRLCK as libc::c_short)
}

/// The ending and the score to record if the game is killed now.
#[derive(Clone, Copy)]
pub struct Progress {
    pub ending: Ending,
    pub score: i64,
    /// When the round ended, if it has. Its score is saved next, with that date.
    pub ended: Option<i64>,
}

/// Writes this process's own running copy. That may have to wait for the disk.
pub struct CopyWriter<G: Rules> {
    folder: PathBuf,
    /// See [`running_copy::first_line`].
    first_line: String,
    header: Header<G::Setup>,
    /// The moves so far, which the next [`CopyWriter::write`] puts on disk.
    pub runs: Runs,
    /// `None` until a file could be made.
    file: Option<LockedFile>,
    /// The end of the moves that are in the file. `None` while it has only its first line.
    written: Option<Place>,
    is_too_long: bool,
}

impl<G: Rules> CopyWriter<G> {
    /// Makes no file yet.
    pub fn new(folder: PathBuf, mut header: Header<G::Setup>, is_secret: bool) -> Self {
        header.is_copy = true;
        let terminal = unistd::ttyname(io::stdin()).unwrap_or_default();
        let (terminal, since) = (terminal.to_string_lossy(), clock::now());
        Self {
            folder,
            first_line: running_copy::first_line(&terminal, since, &header, is_secret),
            header,
            runs: Runs::default(),
            file: None,
            written: None,
            is_too_long: false,
        }
    }

    /// Puts the moves so far on disk, with their `progress`. With none, it writes only the
    /// first line. After an error the file is as good as it was, and the next call tries again.
    pub fn write(&mut self, progress: Option<Progress>) -> io::Result<()> {
        if self.is_too_long || self.runs.move_count() > G::MOST_MOVES {
            return Ok(());
        }
        self.header.is_last_copy = progress.is_some_and(|progress| progress.ended.is_some());
        let addition = self.text_after(self.written, progress);
        match &mut self.file {
            Some(file) if file.length + addition.len() <= LARGEST && file.is_intact() => {
                file.append(&addition)?
            }
            // Start a new file. It has only one checkpoint, so it is much smaller than a long-lived one.
            _ => {
                let text = self.first_line.clone() + &self.text_after(None, progress);
                self.is_too_long = text.len() > LARGEST;
                if self.is_too_long {
                    return Ok(());
                }
                if let Some(old) = self.file.replace(LockedFile::create(&self.folder, &text)?) {
                    old.delete();
                }
            }
        }
        self.written = progress.map(|_| self.runs.end());
        Ok(())
    }

    /// Deletes the file, unless it has moves and the game's recording has not been kept. Returns whether it stays.
    pub fn close(self, is_kept: bool) -> bool {
        let stays = self.written.is_some() && !is_kept;
        if let Some(file) = self.file.filter(|_| !stays) {
            file.delete();
        }
        stays
    }

    /// What to add to a file that has the moves up to `written`.
    fn text_after(&self, written: Option<Place>, progress: Option<Progress>) -> String {
        let mut text = String::new();
        let Some(progress) = progress else {
            return text;
        };
        if let Some(place) = written {
            recording::add_moves::<G>(&mut text, &self.runs, place);
            text.extend(progress.ended.map(|_| recording::round_line(&self.header)));
        } else {
            text = recording::text::<G>(&self.header, &self.runs);
        }
        let time = progress.ended.unwrap_or_else(clock::now);
        text + &running_copy::checkpoint(time, progress.ending, progress.score)
    }
}

struct LockedFile {
    file: File,
    path: PathBuf,
    /// How many bytes have been written without an error.
    length: usize,
}

impl LockedFile {
    /// The file is locked and has its `text` before it has its name, so no reader takes it for a killed game's.
    fn create(folder: &Path, text: &str) -> io::Result<Self> {
        let name = disk::unique_name(&format!("{NAME_PREFIX}{}-", machine_names().join("-")));
        // On a disk without locks the game cannot be taken over, but its moves are still worth keeping.
        let lock = |file: &File| _ = fcntl(file, FcntlArg::F_SETLK(&write_lock()));
        Ok(Self {
            file: disk::write_atomically(folder, &name, text, lock)?,
            path: folder.join(name),
            length: text.len(),
        })
    }

    /// False if another program, such as a sync tool, has deleted, moved or replaced the file, or has
    /// written an older copy into it.
    fn is_intact(&self) -> bool {
        let (Ok(ours), Ok(named)) = (self.file.metadata(), fs::metadata(&self.path)) else {
            return false;
        };
        ours.ino() == named.ino() && ours.len() >= self.length as u64
    }

    /// It writes over whatever a failed call has left.
    fn append(&mut self, text: &str) -> io::Result<()> {
        disk::write_and_sync(&self.file, text.as_bytes(), self.length)?;
        self.length += text.len();
        Ok(())
    }

    /// The lock is released last, so that no reader takes the game for a killed one.
    fn delete(self) {
        let _ = fs::remove_file(&self.path);
    }
}
