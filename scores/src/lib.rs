//! Score tables that are shared by all users and survive whatever interrupts a save.
//!
//! A game's `main` calls [`Store::open`] before anything else. A store is three things: `privilege`
//! gives up the group, `choice` picks a file, and [`TableFile`] reads or updates the table in one.
//! [`greed`] and [`snake4`] are the two table formats; they know nothing of files.
//! `docs/score-files.md` describes the whole.

mod choice;
#[allow(unsafe_code)]
mod clock;
mod error;
mod file;
pub mod greed;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod links;
mod lock;
mod names;
#[allow(unsafe_code)]
mod platform;
#[allow(unsafe_code)]
mod player;
#[allow(unsafe_code)]
mod privilege;
mod rewrite;
pub mod snake4;
mod store;
mod table;
mod table_file;

pub use choice::Contest;
pub use clock::{local_time, now};
pub use error::{Error, Notice};
#[cfg(fuzzing)]
pub use invariants as checks;
pub use lock::Patience;
pub use player::Player;
pub use store::Store;
pub use table::Table;
pub use table_file::{Contents, TableFile};

/// For a program that should never be set-gid, in case somebody has made it so.
pub fn give_up_privilege() -> Result<(), Error> {
    privilege::give_up_after(|| ())
}
