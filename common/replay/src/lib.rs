//! What the replay programs share: reading recordings, the commands, and the controls for watching.
//!
//! A game implements [`Rules`] and [`Program`], and its replay program calls [`main`].

#![forbid(unsafe_code)]

mod check;
mod commands;
mod compatibility;
mod history;
pub mod invariants;
mod list;
mod options;
mod parse;
mod program;
mod replay;
mod resume;
mod rules;
mod score_table;
mod source;
mod takeover;
mod timeline;
mod watch;
mod wrap;

pub use commands::main;
pub use compatibility::{Caption, Viewer, watch};
pub use options::option_value;
pub use parse::number;
pub use program::{Extra, Failure, Outcome, Program};
pub use replay::{Position, Replay};
pub use rules::{Rules, Setup};
pub use score_table::ScoreTable;
pub use source::load;
pub use watch::{Control, WatchScreen, WatchStatus, play_back};
