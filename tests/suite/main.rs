//! End-to-end tests of the real programs, in a folder for each subject.

mod conformance;
mod greed;
mod helpers;
mod history;
mod install;
mod replay;
mod scores;
mod snake;
mod snake4;
mod terminal;
