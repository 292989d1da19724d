//! The history folder, where each game's recording is saved when it ends.
//!
//! `folder` finds the folder, and `keep` saves a recording there. `listing` reads every file as an
//! `entry`, `join` works out which belong together, and `game` is the view of those that do. A game
//! that has not ended yet has a `marker`, through which `running` finds it.

mod disk;
mod entry;
mod folder;
mod game;
mod join;
mod keep;
mod listing;
mod marker;
pub mod reviews;
mod running;

pub use entry::Entry;
pub use folder::{Folder, check_room, folder, required_folder};
pub use game::Game;
pub use keep::keep;
pub use listing::History;
pub use marker::Marker;
pub use running::RunningGame;
