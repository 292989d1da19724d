//! Safe wrappers for the C library, and what differs between systems.

pub mod clock;
pub mod files;
pub(crate) mod libraries;
pub mod player;
pub mod privilege;
pub(crate) mod signal;
pub(crate) mod tty;
pub(crate) mod wait;
