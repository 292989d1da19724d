//! Reads a table from a file or a pipe, and recognises one that belongs to the other game.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::path::{Path, PathBuf};

use common::error::Result;
use common::fail;
use nix::unistd::getuid;
use scores::{Error, LockWait, Table, TableFile, Verdict};

use crate::games::Game;
use crate::{shown, warn, with_advice};

/// Stops an endless stream. It is above the limit for a score file, so parsing reports the excess.
const MAX_STREAM_SIZE: u64 = 17 << 20;

/// Where a table is read from.
pub enum Source {
    /// A score file, which is read under its lock.
    File(PathBuf),
    /// Everything that a stream held. It can only be read once, but may be parsed twice.
    Stream { name: PathBuf, bytes: Vec<u8> },
}

impl Source {
    /// Interprets an operand of `merge`. A stream is read to its end at once.
    pub fn open(operand: &Path) -> Result<Self> {
        // `/dev/stdin` cannot be opened if it is a socket or another user's pipe.
        if operand == Path::new("-") || operand == Path::new("/dev/stdin") {
            return Self::from_stream(io::stdin(), "standard input".into());
        }
        if !is_stream(operand) {
            return Ok(Self::File(operand.into()));
        }
        let stream = File::open(operand).map_err(|error| Error::Open(operand.into(), error))?;
        Self::from_stream(stream, operand.into())
    }

    fn from_stream(stream: impl Read, name: PathBuf) -> Result<Self> {
        let mut bytes = Vec::new();
        if let Err(error) = stream.take(MAX_STREAM_SIZE).read_to_end(&mut bytes) {
            return Err(Error::Read(name, error).into());
        }
        // This is no error, because a table that nobody has played for yet is also empty.
        if bytes.is_empty() {
            warn(format_args!(
                "{} is empty; if a command feeds it, that may have failed",
                shown(&name)
            ));
        }
        Ok(Self::Stream { name, bytes })
    }

    /// Returns the table. Fails if it is damaged or belongs to the other game.
    pub fn table<G: Game>(&self) -> Result<G> {
        self.refuse_other_game::<G>()?;
        let verdict = self.read(LockWait::Briefly)?;
        Ok(verdict.require_undamaged().map_err(with_advice)?)
    }

    /// Fails if this is the other game's table. To `G` that would look like damage, and repairing it
    /// would remove every entry.
    pub fn refuse_other_game<G: Game>(&self) -> Result<()> {
        let read_own = self.read::<G>(LockWait::Never);
        if !read_own.is_ok_and(|own| own.table.entries().is_empty()) {
            return Ok(());
        }
        let other = self.read::<G::Other>(LockWait::Never)?;
        // Without entries to go by, the file must at least be as long as that game's empty table.
        let is_empty_table =
            other.damage.is_none() && self.size() == Some(other.table.encode().len() as u64);
        if other.table.entries().is_empty() && !is_empty_table {
            return Ok(());
        }
        let (Self::File(name) | Self::Stream { name, .. }) = self;
        fail!(
            "`{}' is a {} table, not a {} table",
            shown(name),
            G::Other::GAME,
            G::GAME
        )
    }

    fn read<G: Game>(&self, wait: LockWait) -> Result<Verdict<G>> {
        Ok(match self {
            Self::File(path) => TableFile::at(path.clone()).examine(wait, &mut warn)?,
            Self::Stream { name, bytes } => Verdict::on_stream(bytes.as_slice(), name)?,
        })
    }

    fn size(&self) -> Option<u64> {
        match self {
            Self::File(path) => Some(fs::metadata(path).ok()?.len()),
            Self::Stream { bytes, .. } => Some(bytes.len() as u64),
        }
    }
}

/// Whether `path` is a process substitution: a file descriptor, or on some systems a FIFO.
///
/// Another user's FIFO does not count. A player could put one in place of their personal table, and
/// root's merge would then wait for ever.
fn is_stream(path: &Path) -> bool {
    let is_own_fifo = |metadata: fs::Metadata| {
        metadata.file_type().is_fifo() && metadata.uid() == getuid().as_raw()
    };
    path.starts_with("/dev/fd")
        || path.starts_with("/proc/self/fd")
        || path.symlink_metadata().is_ok_and(is_own_fifo)
}
