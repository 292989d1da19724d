//! End-to-end tests of the real programs.

mod companions;
mod differential;
mod endings;
mod faults;
mod games;
mod gamescores;
mod greed;
mod install;
mod keys;
mod manners;
mod packages;
mod privilege;
mod recordings;
mod setups;
mod sizes;
mod snake;
mod snake4_scores;
mod snake4_terminal;
mod snake4_window;
mod subjects;
