//! The history folder, where each game's recording is saved when it ends.
//!
//! `folder` finds the folder, and `keep` saves a recording there. `listing` reads its `files`, each as an
//! `entry`, `join` works out which belong together, and `game` is the view of those that do. `dailies` picks
//! out the daily games.
//!
//! A game that has not ended yet has a `marker` with its moves so far, which its `copier` writes in
//! the background. Other processes read that as a `found_marker`: `running` ends such a game for a
//! takeover, and `recovery` makes a recording of one that was killed.

mod copier;
mod dailies;
mod disk;
mod entry;
mod files;
mod folder;
mod found_marker;
mod game;
mod join;
mod keep;
mod listing;
mod marker;
mod recovery;
pub mod reviews;
mod running;

pub use copier::Copier;
pub use entry::Entry;
pub use folder::{Folder, check_room, folder, required_folder};
pub use game::Game;
pub use keep::keep;
pub use listing::History;
pub use marker::Progress;
pub use running::RunningGame;
