//! Safe wrappers for the C library, and everything that differs between systems.

pub mod libraries;
pub mod signal;
pub mod tty;
pub mod wait;
