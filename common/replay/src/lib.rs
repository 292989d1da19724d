//! A game in progress, its recording, and the commands that the replay programs share.
//!
//! A game implements [`Notation`] and [`Rules`], and is played through a [`Round`], which records
//! every move and keeps the [`Recording`] in the history folder. A recording that has been read and
//! checked is a [`Replay`]. For a replay program, the game also implements [`Replayable`] and
//! [`Program`], and calls [`main`].
//!
//! `counting.rs` has the four rules that decide what enters a table, sets a best or can be resumed.

#![forbid(unsafe_code)]

pub mod chart;
mod commands;
mod counting;
mod ending;
mod history;
mod id;
pub mod invariants;
mod notation;
mod program;
mod recording;
mod replay;
mod round;
mod rules;
#[cfg(test)]
mod tests;
mod timeline;
mod watch;

pub use commands::finder::{Opened, RecordingName, open};
pub use commands::main;
pub use commands::next_step::command;
pub use commands::options::{GAME_HELP, parse_seed};
pub use counting::{DatedScore, Offer};
pub use ending::Ending;
pub use history::reviews::keep as keep_review;
pub use history::{Folder, folder as history_folder};
pub use id::Id;
pub use notation::{Notation, Setup, position_name};
pub use program::Program;
pub use recording::{Header, Recording, number};
pub use replay::Replay;
pub use round::{Round, Summary};
pub use rules::{Replayable, Rules};
pub use watch::{
    Bar, Control, Exit, Mistake, ReviewProgress, ReviewResult, Reviewer, Viewer, WatchScreen,
    WatchStatus,
};
