//! Kept games: the format of a recording, and the folder in which recordings are saved.

pub mod history;
pub mod recording;
pub mod utc;
