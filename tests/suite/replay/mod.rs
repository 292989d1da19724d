//! The commands of the replay programs.

mod check_and_show;
mod command_lines;
mod list;
mod mailed;
mod resume;
mod review_and_solve;
mod stats;
mod takeover;
mod watch;
mod watch_review;
