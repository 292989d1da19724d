//! Kept games: the format of a recording, and the folder in which recordings are saved.

pub mod history;
pub mod recording;
mod running;
pub mod utc;

/// 32-bit FNV-1a, in hexadecimal. File names outlast releases, so the standard library's hash,
/// which may change, cannot be used.
fn checksum(bytes: &[u8]) -> String {
    let mix = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(16_777_619);
    format!("{:08x}", bytes.iter().fold(2_166_136_261, mix))
}
