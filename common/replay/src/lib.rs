//! What `greed-replay`, `snake4-replay` and `snake-replay` share: reading a recording, the commands,
//! and the controls for watching. A game adds its [`Rules`] and its [`Program`], and calls [`main`].

#![forbid(unsafe_code)]

mod commands;
pub mod invariants;
mod list;
mod rules;
mod sheet;
mod source;
mod timeline;
mod watch;

pub use commands::{Extra, Failure, Program, main};
pub use rules::{Rules, Setup};
pub use sheet::number;
pub use source::load;
pub use timeline::Replay;
pub use watch::{Caption, Viewer, watch};
