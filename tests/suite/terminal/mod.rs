//! How every game treats a terminal.

mod endings;
mod frames;
mod keys;
mod last_keys;
mod manners;
mod pastes;
mod sizes;
mod types;
