//! Naming and writing the files of the history folder.

use std::fs::{self, DirBuilder, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::Path;

use common::sys::files;

/// 32-bit FNV-1a, in hexadecimal. File names outlast releases, so the standard library's hash,
/// which may change, cannot be used.
pub fn checksum(bytes: &[u8]) -> String {
    let mix = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(16_777_619);
    format!("{:08x}", bytes.iter().fold(2_166_136_261, mix))
}

pub fn create_folder(folder: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)
}

/// Writes a hidden file and then renames it, so that no reader sees half a recording.
pub fn write_atomically(folder: &Path, name: &str, text: &str) -> io::Result<()> {
    files::survive_file_size_limit();
    let temporary = folder.join(format!(".unfinished-{}-{name}", std::process::id()));
    let mut file = OpenOptions::new()
        .write(true)
        .create_new(true)
        .mode(0o600)
        .open(&temporary)?;
    let written = file
        .write_all(text.as_bytes())
        .and_then(|()| files::sync(&file))
        .and_then(|()| fs::rename(&temporary, folder.join(name)));
    if written.is_err() {
        let _ = fs::remove_file(&temporary);
    }
    written
}
