//! The hidden file with which a game shows that it is running. `running` reads it.
//!
//! The game holds an `fcntl` lock on its marker. The first line has fields that are separated by
//! tabs: the game's terminal, and then each setting and the recording that it continues, as
//! `name=value`. The file's size is the room that the game's recording will need. When the game
//! ends, it adds its recording's file name as a second line, which is empty if there was no new move,
//! and deletes the marker. A reader that has it open can still read that line.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use common::sys::files;
use nix::fcntl::{FcntlArg, fcntl};
use nix::unistd;

use super::disk::{checksum, create_file, create_folder, unique_suffix};
use crate::counting::Role;
use crate::notation::Setup;
use crate::recording::Header;

pub const NAME_PREFIX: &str = ".running-";
pub const CONTINUES: &str = "continues";
/// Room for any recording's header and for the moves of most games.
pub const MINIMUM_ROOM: usize = 4096;

/// Checksums of the host's name and, on Linux, of the running kernel's id. A marker's name has both.
/// One that shares either is from this machine, even if the host has been renamed or rebooted since.
pub fn machine_names() -> Vec<String> {
    let host = unistd::gethostname()
        .unwrap_or_default()
        .into_encoded_bytes();
    let boot = fs::read("/proc/sys/kernel/random/boot_id").ok();
    [host]
        .into_iter()
        .chain(boot)
        .map(|name| checksum(&name))
        .collect()
}

pub fn write_lock() -> libc::flock {
    files::whole_file_lock(libc::F_WRLCK as libc::c_short)
}

/// This process's own marker, which is deleted when it is dropped.
#[derive(Debug)]
pub struct Marker {
    file: File,
    path: PathBuf,
    /// The size of the file, once it has had to grow.
    room: usize,
}

impl Marker {
    pub fn create<S: Setup>(folder: &Path, header: &Header<S>) -> io::Result<Self> {
        create_folder(folder)?;
        let path = folder.join(format!(
            "{NAME_PREFIX}{}-{}",
            machine_names().join("-"),
            unique_suffix()
        ));
        let mut marker = Self {
            file: create_file(&path)?,
            path,
            room: MINIMUM_ROOM,
        };
        fcntl(&marker.file, FcntlArg::F_SETLK(&write_lock()))?;
        let mut line = unistd::ttyname(io::stdin())
            .unwrap_or_default()
            .display()
            .to_string();
        for (name, value) in S::NAMES.iter().zip(header.setup.values()) {
            line += &format!("\t{name}={value}");
        }
        if let (Some(Role::Continuation(_)), Some(id)) = (header.role(), header.ancestors.last()) {
            line += &format!("\t{CONTINUES}={id}");
        }
        marker.file.write_all((line + "\n").as_bytes())?;
        Ok(marker)
    }

    /// Shows that the recording may need `size` bytes by now. The file grows as a sparse file, so this uses no disk space.
    pub fn set_room_needed(&mut self, size: usize) {
        if size > self.room {
            self.room = size.next_multiple_of(MINIMUM_ROOM);
            // The file's time says when the game began, so it must not change.
            let since = self
                .file
                .metadata()
                .and_then(|metadata| metadata.modified());
            let _ = self.file.set_len(self.room as u64);
            let _ = self
                .file
                .set_modified(since.unwrap_or_else(|_| SystemTime::now()));
        }
    }

    /// Tells whoever is taking the game over which recording it was saved as.
    pub fn finish(mut self, recording_name: &str) {
        let _ = writeln!(self.file, "{recording_name}");
    }
}

impl Drop for Marker {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
