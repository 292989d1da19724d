//! The player's own games: the recordings in the history folder, and the games that are running.
//!
//! `folder` finds the folder, and `keep` saves a recording there. `listing` reads its `files`, each as an
//! `entry`. `index` works out which belong together, with help for the files of `early_releases`, and
//! `game` is the view of those that do. `dailies` picks out the daily games.
//!
//! A game that has not ended yet keeps its moves so far in a running copy. `copy_writer` writes that file
//! on the `copier` thread, and other processes read it as a `running_copy`. `takeover` ends such a game,
//! and `recovery` makes a recording of one that was killed.

mod copier;
mod copy_writer;
mod dailies;
mod disk;
mod early_releases;
mod entry;
mod files;
mod folder;
mod game;
mod index;
mod keep;
mod listing;
mod recovery;
pub mod reviews;
mod running_copy;
mod takeover;

pub use copier::Copier;
pub use copy_writer::{CopyWriter, Progress};
pub use entry::Entry;
pub use folder::{Folder, check_room, folder, lock, required_folder};
pub use game::{Game, deciding_part};
pub use keep::keep;
pub use listing::History;
pub use running_copy::RunningCopy;
