//! The commands of `greed-replay` that search a board. The search itself is in the crate `greed-solver`.

mod chart;
mod excerpt;
mod foreground;
mod input;
mod report;
mod review;
mod solve;

use clap::Subcommand;
use common::error::Result;

pub use input::parse_board;

// clap prints the doc comments here as its help.
#[derive(Subcommand)]
pub enum Command {
    /// Find the moves that lost the most, and what was better
    #[command(after_help = "Ctrl-C prints what has been found so far.")]
    Review(review::Options),
    /// Search a board, and print the best line found as a recording
    #[command(after_help = "Ctrl-C prints the best line so far.")]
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
