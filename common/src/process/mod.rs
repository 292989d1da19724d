//! The process and its surroundings: arguments, environment variables, standard output and signals.

pub mod arguments;
pub mod companion;
pub mod environment;
pub mod home;
pub mod output;
pub mod signals;
#[allow(unsafe_code)]
mod watchdog;
