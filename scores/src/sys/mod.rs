//! What the operating system provides: ids, the player's names, local time and record locks.

#[allow(unsafe_code)]
pub mod clock;
pub mod names;
#[allow(unsafe_code)]
pub mod platform;
#[allow(unsafe_code)]
pub mod player;
pub mod privilege;
