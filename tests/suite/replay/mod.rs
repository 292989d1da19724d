//! The commands of the replay programs.

mod check_and_show;
mod command_lines;
mod daily;
mod list;
mod mailed;
mod next_steps;
mod rank;
mod resume;
mod review_and_solve;
mod show_for_a_contest;
mod stats;
mod takeover;
mod watch;
mod watch_review;
