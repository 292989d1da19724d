//! Score tables that are shared by all users and survive whatever interrupts a save.
//!
//! A game's `main` calls [`Store::open`] before anything else. The store gives up the set-gid group,
//! chooses among the site-wide, personal and named files, and uses a [`TableFile`] to read or update
//! the table in each. `docs/score-files.md` describes the files and their formats.
//!
//! The modules at the top combine two folders:
//!
//! | Folder | Job |
//! |---|---|
//! | [`format`](mod@format) | The two games' tables: parse, insert, encode and list, with no I/O |
//! | `disk` | A score file as bytes: open, lock and rewrite it, and the errors in doing so |

#![forbid(unsafe_code)]

mod choice;
mod disk;
pub mod format;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod store;
mod table_file;
mod verdict;

pub use disk::error::{Error, Notice};
pub use disk::lock::LockWait;
pub use format::table::Table;
pub use store::Store;
pub use table_file::TableFile;
pub use verdict::Verdict;
