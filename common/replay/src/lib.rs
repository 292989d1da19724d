//! A game in progress, its recording, and the commands that the replay programs share.
//!
//! A game implements [`Rules`], and is played through a [`Round`], which records every move and
//! keeps the [`Recording`] in the history folder. A recording that has been read and checked is a
//! [`Replay`]. For a replay program, the game also implements [`Program`] and calls [`main`].

#![forbid(unsafe_code)]

pub mod chart;
mod commands;
mod ending;
mod history;
pub mod invariants;
mod program;
mod recording;
mod replay;
mod round;
mod rules;
mod source;
mod timeline;
mod watch;

pub use commands::finder::{GameName, Opened, open};
pub use commands::main;
pub use commands::options::GAME_HELP;
pub use ending::Ending;
pub use history::reviews::keep as keep_review;
pub use history::{Folder, folder as history_folder};
pub use program::Program;
pub use recording::parse::number;
pub use recording::{Id, Recording};
pub use replay::Replay;
pub use round::{Replaced, Round, SaveResult, Summary};
pub use rules::{Rules, Setup};
pub use watch::{
    Bar, Control, Lesson, Mark, Retry, ReviewProgress, ReviewResult, Reviewer, Viewer, WatchScreen,
    WatchStatus,
};
