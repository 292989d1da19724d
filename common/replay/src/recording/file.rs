//! What one file says.

use std::collections::BTreeMap;
use std::io::{self, Read};

use common::error::{Result, reason};
use common::fail;

use super::header::Header;
use super::moves::MoveText;
use super::runs::RunReader;
use crate::id::Id;
use crate::rules::Rules;

/// The largest size of a recording, in bytes.
pub const LARGEST: usize = 8 << 20;

/// All that is needed to play a game again. It does not change once it has been parsed.
#[derive(Clone)]
pub struct Recording<G: Rules> {
    pub(super) id: Id,
    pub(super) header: Header<G::Setup>,
    pub(crate) moves: MoveText,
    /// The line of each field.
    pub(super) lines: BTreeMap<&'static str, u32>,
    /// The lines that have other text, in order.
    pub(super) skipped: Vec<u32>,
    /// The first line that has a field inside a comment, as when `fmt` has joined the two.
    pub(super) swallowed: Option<u32>,
}

impl<G: Rules> Recording<G> {
    /// Its lasting name.
    pub fn id(&self) -> Id {
        self.id
    }

    /// All that it says besides its moves.
    pub fn header(&self) -> &Header<G::Setup> {
        &self.header
    }

    /// Its moves, whose counts have not been [checked](MoveText::check_counts).
    pub(crate) fn runs(&self) -> RunReader<'_> {
        RunReader(&self.moves.characters)
    }

    pub(crate) fn move_count(&self) -> u64 {
        self.runs().map(|run| u64::from(run.count)).sum()
    }

    /// The line that has the field `name`, for an error message.
    pub(crate) fn line_of(&self, name: &str) -> u32 {
        self.lines.get(name).copied().unwrap_or(0)
    }

    /// A message that names the lines of other text, if there were any.
    pub(crate) fn skipped_note(&self) -> Option<String> {
        const MOST_NAMED: usize = 100;
        let range = |lines: &[u32]| match lines {
            [first, .., last] => format!("lines {first}-{last}"),
            _ => format!("line {}", lines[0]),
        };
        let mut ranges = self.skipped.chunk_by(|line, next| line + 1 == *next);
        let mut names = Vec::from_iter(ranges.by_ref().take(MOST_NAMED).map(range));
        let rest = ranges.flatten().count();
        names.extend((rest > 0).then(|| format!("and {rest} more")));
        let mut names = names.join(", ");
        let hint = |line| format!("; the comment in line {line} may have swallowed a line of it");
        names.extend(self.swallowed.map(hint));
        (!names.is_empty())
            .then(|| format!("skipped text that is not part of the recording: {names}"))
    }
}

/// Reads a file that has just been `opened`, unless it is too large for a recording.
pub fn read_bounded(opened: io::Result<impl Read>) -> Result<Vec<u8>> {
    // There is room for any ordinary recording, so that one call reads it.
    let (mut bytes, mebibytes) = (Vec::with_capacity(16 << 10), LARGEST >> 20);
    match opened.and_then(|file| file.take(LARGEST as u64 + 1).read_to_end(&mut bytes)) {
        Ok(..=LARGEST) => Ok(bytes),
        Ok(_) => fail!("it is too large for a recording (over {mebibytes} MiB)"),
        Err(error) => Err(reason(error).into()),
    }
}
