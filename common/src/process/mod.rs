//! The process and its surroundings: arguments, environment variables, the home folder, standard
//! output, signals and threads, and the `main` of a program with subcommands.

pub mod arguments;
pub mod background;
pub mod companion;
pub mod environment;
pub mod home;
pub mod output;
pub mod signals;
#[allow(unsafe_code)]
mod watchdog;
