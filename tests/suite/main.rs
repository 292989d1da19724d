//! End-to-end tests of the real programs.

mod companions;
mod desktop;
mod differential;
mod endings;
mod faults;
mod games;
mod gamescores;
mod greed;
mod greed_boards;
mod install;
mod kept;
mod keys;
mod manners;
mod packages;
mod privilege;
mod recordings;
mod replays;
mod setups;
mod site_faults;
mod sizes;
mod snake;
mod snake4_scores;
mod snake4_terminal;
mod snake4_window;
mod snake4_x_setup;
mod subjects;
