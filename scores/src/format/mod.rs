//! The two table formats. They convert between bytes and entries, and never touch a file.

pub mod greed;
mod names;
pub mod snake4;
pub(crate) mod table;
