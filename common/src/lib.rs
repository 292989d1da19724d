//! What the programs share: the terminal, the process, text and random numbers.
//!
//! The folders are layers. Each imports only those below it, and the modules at the top.
//!
//! | Folder | Job |
//! |---|---|
//! | [`terminal`] | The curses screen, the keyboard and prompts |
//! | [`process`] | Arguments, environment variables, the home folder, standard output and signals |
//! | [`sys`] | Safe wrappers for the C library, and what differs between systems |

pub mod day;
pub mod direction;
pub mod error;
pub mod number;
pub mod process;
pub mod random;
pub mod scope;
pub mod size;
#[allow(unsafe_code)]
pub mod sys;
pub mod terminal;
pub mod text;
