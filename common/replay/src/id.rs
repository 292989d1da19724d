//! The lasting name of a recording, and the hash that it is made from.
//!
//! Players write ids down, so nothing here may ever give another result.

use std::fmt;

use common::random;
use common::sys::clock;

/// Crockford's base 32, which has no `i`, `l`, `o` or `u`. The letters come first.
const ALPHABET: &[u8; 32] = b"abcdefghjkmnpqrstvwxyz0123456789";
const LETTER_COUNT: u64 = 22;
const LENGTH: usize = 8;

/// A hash of a recording's values and moves, whatever their layout. It starts with a letter, so that
/// it cannot be taken for a game's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Id([u8; LENGTH]);

impl Id {
    pub(crate) fn from_hash(mut hash: u64) -> Self {
        Self(std::array::from_fn(|index| {
            let base = if index == 0 { LETTER_COUNT } else { 32 };
            let digit = hash % base;
            hash /= base;
            ALPHABET[digit as usize]
        }))
    }

    /// A random name for a round. It is independent of the game's seed, which may be secret.
    pub(crate) fn unique() -> Self {
        let nanoseconds = clock::since_epoch().as_nanos() as u64;
        Self::from_hash(mix(mix(0, random::fresh_seed().into()), nanoseconds))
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
