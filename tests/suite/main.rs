//! End-to-end tests of the real programs.

mod companions;
mod differential;
mod faults;
mod greed;
mod install;
mod manners;
mod packages;
mod privilege;
mod recordings;
mod snake;
mod snake4_scores;
mod snake4_terminal;
mod snake4_window;
mod subjects;
