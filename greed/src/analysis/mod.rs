//! The commands of `greed-replay` that search a board. The search itself is in the crate `greed-solver`.

mod background;
mod chart;
mod excerpt;
mod foreground;
mod ink;
mod input;
mod played;
mod report;
mod review;
mod solve;

use clap::Subcommand;
use common::error::Result;

pub use background::{BackgroundReview, WatchOptions};
pub use input::parse_board;

// clap prints the doc comments here as its help.
#[derive(Subcommand)]
pub enum Command {
    /// Find the moves that lost the most, and what was better
    #[command(
        after_help = "By default it does a fixed amount of work, and always gives the same result.\nCtrl-C prints what has been found so far."
    )]
    Review(review::Options),
    /// Search a board, and print the best line found as a recording
    #[command(
        after_help = "By default it searches for 5 seconds. Ctrl-C prints the best line so far."
    )]
    Solve(solve::Options),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Review(options) => review::run(options),
            Self::Solve(options) => solve::run(options),
        }
    }
}
