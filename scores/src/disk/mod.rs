//! A score file as bytes: opening, locking and rewriting it. Nothing here knows a table format.

pub mod error;
pub mod links;
pub mod lock;
pub mod open_file;
pub mod rewrite;
