//! The history folder: what is saved there, and what counts for a table or a best.

mod counting;
mod folder_contents;
mod kills;
mod model;
mod old_releases;
mod running_copies;
mod saving;
