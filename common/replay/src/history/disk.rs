//! Naming and writing the files of the history folder.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::Path;

use common::random;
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
    with_hidden_file(folder, text.as_bytes(), |hidden| {
        fs::rename(hidden, folder.join(name))
    })
}

/// Fails if a recording of `size` bytes could not be written in `folder` now.
pub fn check_room(folder: &Path, size: usize) -> io::Result<()> {
    with_hidden_file(folder, &vec![b'\n'; size], |hidden| fs::remove_file(hidden))
}

/// Puts `bytes` on the disk in a new hidden file, and passes that to `finish`. After an error, it is deleted.
fn with_hidden_file(
    folder: &Path,
    bytes: &[u8],
    finish: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<()> {
    let path = folder.join(format!(".unfinished-{}", unique_suffix()));
    let mut file = create_file(&path)?;
    let written = file
        .write_all(bytes)
        .and_then(|()| files::sync(&file))
        .and_then(|()| finish(&path));
    if written.is_err() {
        let _ = fs::remove_file(&path);
    }
    written
}

/// Creates a file that only the user can read. It must not exist yet.
pub fn create_file(path: &Path) -> io::Result<File> {
    files::survive_file_size_limit();
    OpenOptions::new()
        .write(true)
        .create_new(true)
        .mode(0o600)
        .open(path)
}

/// The end of a name that no other process uses. A process id alone is not enough, because
/// containers that share a folder often have the same ones.
pub fn unique_suffix() -> String {
    format!("{:08x}-{}", random::fresh_seed(), std::process::id())
}
