//! Naming and writing the files of the history folder.

use std::fs::{self, DirBuilder, File, Metadata, OpenOptions};
use std::os::unix::fs::{DirBuilderExt, FileExt, MetadataExt, OpenOptionsExt};
use std::path::Path;
use std::{io, process};

use common::random;
use common::sys::{clock, files};
use nix::unistd;

/// How the name of a file begins while it is being written.
pub const TEMPORARY_PREFIX: &str = ".saving-";

/// 32-bit FNV-1a, in hexadecimal. File names outlast releases, so the standard library's hash,
/// which may change, cannot be used.
pub fn checksum(bytes: &[u8]) -> String {
    let mix = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(16_777_619);
    format!("{:08x}", bytes.iter().fold(2_166_136_261, mix))
}

/// Whether a file with this `metadata` was last written so long ago that its process is presumed dead.
pub fn is_old(metadata: &Metadata) -> bool {
    const DAY: i64 = 24 * 60 * 60;
    clock::now() - metadata.mtime() > DAY
}

/// Whether a file with this `metadata` belongs to this user. Nobody else's is converted or deleted, even by root.
pub fn is_own(metadata: &Metadata) -> bool {
    metadata.uid() == unistd::getuid().as_raw()
}

/// Writes a hidden file and then renames it, so that no reader sees half of it. It calls `prepare`
/// before any other process can find the file, and returns the file still open.
pub fn write_atomically(
    folder: &Path,
    name: &str,
    text: &str,
    prepare: fn(&File),
) -> io::Result<File> {
    DirBuilder::new()
        .recursive(true)
        .mode(0o700)
        .create(folder)?;
    let hidden = folder.join(unique_name(TEMPORARY_PREFIX));
    let file = create_file(&hidden)?;
    prepare(&file);
    write_and_sync(&file, text.as_bytes(), 0)
        .and_then(|()| fs::rename(&hidden, folder.join(name)))
        .inspect_err(|_| _ = fs::remove_file(&hidden))?;
    // This makes the new name outlast a power cut. The file is there either way, so a failure is no error.
    let _ = File::open(folder).and_then(|folder| files::sync(&folder));
    Ok(file)
}

/// Fails if a recording of `size` bytes could not be written in `folder` now.
pub fn check_room(folder: &Path, size: usize) -> io::Result<()> {
    let path = folder.join(unique_name(TEMPORARY_PREFIX));
    let file = create_file(&path)?;
    fs::remove_file(path)?;
    write_and_sync(&file, &vec![b'\n'; size], 0)
}

pub fn write_and_sync(file: &File, bytes: &[u8], offset: usize) -> io::Result<()> {
    file.write_all_at(bytes, offset as u64)?;
    files::sync(file)
}

/// Creates a file that only the user can read. It must not exist yet.
fn create_file(path: &Path) -> io::Result<File> {
    files::survive_file_size_limit();
    OpenOptions::new()
        .write(true)
        .create_new(true)
        .mode(0o600)
        .open(path)
}

/// A name with this `prefix` that no other process uses. A process id alone is not enough, because
/// containers that share a folder often have the same ones.
pub fn unique_name(prefix: &str) -> String {
    format!("{prefix}{:08x}-{}", random::fresh_seed(), process::id())
}
