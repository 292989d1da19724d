//! The names of recordings and of rounds, and the hash that they are made from.
//!
//! Players write ids down, so nothing here may ever give another result.

use std::fmt;

use common::random;
use common::sys::clock;

/// Crockford's base 32, which has no `i`, `l`, `o` or `u`. The letters come first.
const ALPHABET: &[u8; 32] = b"abcdefghjkmnpqrstvwxyz0123456789";
const LETTER_COUNT: u64 = 22;
const LENGTH: usize = 8;

/// How a recording refers to an earlier one: by its [`Id`] or by its [`RoundName`]. The two are spelt
/// alike. They start with a letter, so that they cannot be taken for a game's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Reference([u8; LENGTH]);

/// A hash of a recording's values and moves, whatever their layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id(pub(crate) Reference);

/// A random name that a round's recording shares with every running copy of it. An id cannot do
/// that, because it changes with each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RoundName(pub Reference);

impl Reference {
    pub fn from_hash(mut hash: u64) -> Self {
        Self(std::array::from_fn(|index| {
            let base = if index == 0 { LETTER_COUNT } else { 32 };
            let digit = hash % base;
            hash /= base;
            ALPHABET[digit as usize]
        }))
    }

    /// Returns `None` if `text` does not have the right form. Capitals are accepted.
    pub fn parse(text: &str) -> Option<Self> {
        let bytes: [u8; LENGTH] = text.to_ascii_lowercase().as_bytes().try_into().ok()?;
        let is_valid =
            bytes[0].is_ascii_alphabetic() && bytes.iter().all(u8::is_ascii_alphanumeric);
        is_valid.then_some(Self(bytes))
    }
}

impl RoundName {
    /// It is independent of the game's seed, which may be secret.
    pub fn unique() -> Self {
        let nanoseconds = clock::since_epoch().as_nanos() as u64;
        let hash = mix(mix(0, random::fresh_seed().into()), nanoseconds);
        Self(Reference::from_hash(hash))
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.0))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One round of a multiplicative hash. The standard library's hash may change between releases.
pub fn mix(hash: u64, value: u64) -> u64 {
    let product = (hash ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ (product >> 32)
}

pub fn mix_bytes(hash: u64, bytes: impl AsRef<[u8]>) -> u64 {
    let bytes = bytes.as_ref();
    let (words, rest) = bytes.as_chunks();
    let words = words.iter().copied().map(u64::from_le_bytes);
    words
        .chain(rest.iter().copied().map(u64::from))
        .fold(mix(hash, bytes.len() as u64), mix)
}
