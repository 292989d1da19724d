//! Score tables that are shared by all users and survive whatever interrupts a save.
//!
//! A game's `main` calls [`Store::open`] before anything else. The store gives up the set-gid group,
//! chooses among the site-wide, personal and named files, and uses a [`TableFile`] to read or update
//! the table in each. `docs/score-files.md` describes the files and their formats.
//!
//! The modules at the top combine three folders, each of which imports only those below it:
//!
//! | Folder | Job |
//! |---|---|
//! | `format` | The [`greed`] and [`snake4`] tables: parse, insert, encode and list, with no I/O |
//! | `disk` | A score file as bytes: open, lock and rewrite it, and the errors in doing so |
//! | `sys` | Privilege, the player's names, local time, and what differs between systems |

mod choice;
mod disk;
mod format;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod store;
mod sys;
mod table_file;

pub use choice::Contest;
pub use disk::error::{Error, Notice};
pub use disk::lock::Patience;
pub use format::table::Table;
pub use format::{greed, snake4};
#[cfg(fuzzing)]
pub use invariants as checks;
pub use store::{Store, give_up_privilege};
pub use sys::clock::{local_time, now};
pub use sys::player::Player;
pub use table_file::{Contents, TableFile};
