//! The two table formats. They convert between bytes and entries, and never touch a file.

pub mod greed;
pub mod snake4;
pub mod table;
