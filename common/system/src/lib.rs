//! The few operating system services that both `common` and `scores` need.
//!
//! They have a crate of their own so that those two stay independent: a program that only reads
//! score files does not link curses.

#[allow(unsafe_code)]
mod files;
mod home;

pub use files::{is_unsupported, survive_file_size_limit, sync, whole_file_lock};
pub use home::{home_folder, is_foreign_to_root};
