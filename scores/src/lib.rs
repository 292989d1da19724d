//! Score tables that are shared by all users and survive whatever interrupts a save.
//!
//! A game's `main` calls [`Store::open`] before anything else. [`greed`] and [`snake4`] are the two
//! table formats; they know nothing of files. `docs/score-files.md` describes the whole.

#[cfg(any(test, fuzzing))]
pub mod checks;
#[allow(unsafe_code)]
mod clock;
mod error;
mod file;
pub mod greed;
#[allow(unsafe_code)]
mod lock;
mod names;
#[allow(unsafe_code)]
mod player;
#[allow(unsafe_code)]
mod privilege;
mod rewrite;
mod site;
pub mod snake4;
mod store;
mod table;

pub use clock::now;
pub use error::{Error, Notice};
pub use player::Player;
pub use store::{Contest, Patience, Store};
pub use table::Table;
