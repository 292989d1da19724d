//! The lasting name of a recording, and the hashes that show whether one recording begins with another.
//!
//! Players write ids down, so nothing that goes into one may ever change.

use std::fmt;

use super::Recording;
use crate::ending::Ending;
use crate::rules::{Rules, Setup};

/// Crockford's base 32, which has no `i`, `l`, `o` or `u`. The letters come first.
const ALPHABET: &[u8; 32] = b"abcdefghjkmnpqrstvwxyz0123456789";
const LETTER_COUNT: u64 = 22;
const LENGTH: usize = 8;

/// A hash of what a recording says, whatever its layout and its comments. It starts with a letter,
/// so that it cannot be taken for a game's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Id([u8; LENGTH]);

impl Id {
    /// `moves` are the letters and digits of the recording's moves, as its file has them.
    pub(super) fn of<G: Rules>(recording: &Recording<G>, moves: &[u8]) -> Self {
        let number = |value: Option<i64>| value.unwrap_or(-1).cast_unsigned();
        let numbers = [
            number(recording.played),
            number(recording.score),
            recording.is_practice.into(),
        ];
        let (origin, ending) = (
            recording.origin.word(),
            recording.ending.map_or("", Ending::word),
        );
        let hash = numbers.into_iter().fold(recording.start_hash(), mix);
        let mut hash = [origin.as_bytes(), ending.as_bytes(), moves]
            .into_iter()
            .fold(hash, mix_bytes);
        Self(std::array::from_fn(|index| {
            let base = if index == 0 { LETTER_COUNT } else { 32 };
            let digit = hash % base;
            hash /= base;
            ALPHABET[digit as usize]
        }))
    }

    /// Returns `None` if `text` does not have the form of an id. Capitals are accepted.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let bytes: [u8; LENGTH] = text.to_ascii_lowercase().as_bytes().try_into().ok()?;
        let is_valid =
            bytes[0].is_ascii_alphabetic() && bytes.iter().all(u8::is_ascii_alphanumeric);
        is_valid.then_some(Self(bytes))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.0))
    }
}

/// A point in a game: a hash of all that led to it except the length of the last run, and that
/// length. Of two positions with the same hash, the one with the shorter run leads to the other.
pub(crate) type Position = (u64, u64);

impl<G: Rules> Recording<G> {
    /// Stands for the game, the seed and the settings.
    pub(crate) fn start_hash(&self) -> u64 {
        let hash = mix_bytes(self.seed.into(), G::NAME.as_bytes());
        self.setup
            .values()
            .iter()
            .map(String::as_bytes)
            .fold(hash, mix_bytes)
    }

    /// The position at the start, and the one after each run of moves. Practice has positions of its
    /// own, because it neither continues a game nor is continued by one.
    pub(crate) fn positions(&self) -> Vec<Position> {
        let (mut hash, mut count) = (mix(self.start_hash(), self.is_practice.into()), 0);
        let mut positions = vec![(hash, count)];
        // A file may split one run into several.
        for runs in self.runs.chunk_by(|one, next| one.letter == next.letter) {
            hash = mix(hash, count << 8 | u64::from(runs[0].letter));
            count = runs.iter().map(|run| u64::from(run.count)).sum();
            positions.push((hash, count));
        }
        positions
    }
}

/// One round of a multiplicative hash. The standard library's hash may change between releases.
fn mix(hash: u64, value: u64) -> u64 {
    let product = (hash ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ (product >> 32)
}

fn mix_bytes(hash: u64, bytes: &[u8]) -> u64 {
    let (words, rest) = bytes.as_chunks();
    let words = words.iter().copied().map(u64::from_le_bytes);
    words
        .chain(rest.iter().copied().map(u64::from))
        .fold(mix(hash, bytes.len() as u64), mix)
}
