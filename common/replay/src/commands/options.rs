//! The command line of a replay program. clap prints the doc comments here as its help.

use clap::{Args, Parser, Subcommand};
use common::day::Day;
use common::process::environment::{self, SEED_SYNTAX};

use super::finder::RecordingName;
use crate::program::Program;

/// The help for an operand that names a game.
pub const GAME_HELP: &str = "An id, a number (1 is the newest), best, daily, a daily's date,\na file, or - for standard input";

/// Parses the value of a `--seed`.
pub fn parse_seed(text: &str) -> Result<u32, String> {
    let seed = environment::parse_seed(text).or(Day::parse(text).map(Day::seed));
    seed.ok_or(format!(
        "it must be {SEED_SYNTAX}, or a date such as 2027-01-31"
    ))
}

/// Play the daily game, and list, watch and resume your own games.
#[derive(Parser)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "With no command, it lists the games. COMMAND --help describes a command."
)]
pub struct Options<G: Program> {
    #[command(subcommand)]
    pub command: Option<Command<G>>,
    #[command(flatten)]
    pub list: ListOptions,
}

#[derive(Subcommand)]
pub enum Command<G: Program> {
    /// List the personal bests and the latest games
    List(ListOptions),
    /// Play today's game, the same for everyone, and get a line to share
    Daily {
        /// Print JSON, and do not play
        #[arg(short, long)]
        json: bool,
    },
    /// Show how your scores have changed, for each board, level or mode
    Stats {
        /// Print JSON
        #[arg(short, long)]
        json: bool,
    },
    /// Print a recording, to send to a friend or a contest
    Show(ShowOptions),
    /// Play recordings with no screen, and print their true scores
    Check(CheckOptions<G>),
    /// Check and rank the files that players have saved with show
    Rank(RankOptions),
    /// Play a game back on its own screen, where ? lists the keys
    Watch {
        #[arg(default_value = "1", help = GAME_HELP)]
        game: RecordingName,
        /// Start paused after N moves
        #[arg(long, value_name = "N")]
        from_move: Option<u64>,
        #[command(flatten)]
        own: G::WatchOptions,
    },
    /// Continue an unfinished game, or take over one that is still running
    Resume {
        #[arg(help = format!("{GAME_HELP}\n[default: the newest unfinished game]"))]
        game: Option<RecordingName>,
        /// Retry any game, from after N moves; the default
        /// game is then the newest
        #[arg(long, value_name = "N", verbatim_doc_comment)]
        from_move: Option<u64>,
    },
    #[command(flatten)]
    Own(G::Commands),
}

#[derive(Args)]
pub struct ListOptions {
    /// List every recording, with each part of a game and each retry
    #[arg(short, long)]
    pub all: bool,
    /// Print JSON
    #[arg(short, long)]
    pub json: bool,
}

#[derive(Args)]
pub struct ShowOptions {
    #[arg(default_value = "1", help = GAME_HELP)]
    pub game: RecordingName,
    /// Take your highest game on a seed: a number, a date or daily
    #[arg(long, value_name = "N", conflicts_with = "game", value_parser = parse_seed)]
    pub seed: Option<u32>,
}

#[derive(Args)]
pub struct CheckOptions<G: Program> {
    #[arg(value_name = "GAME", default_value = "1", help = GAME_HELP)]
    pub games: Vec<RecordingName>,
    /// Fail a game on any other seed: a number, a date or daily
    #[arg(long, value_name = "N", value_parser = parse_seed)]
    pub seed: Option<u32>,
    #[command(flatten)]
    pub own: G::CheckOptions,
    /// Print JSON
    #[arg(short, long)]
    pub json: bool,
}

#[derive(Args)]
pub struct RankOptions {
    #[arg(value_name = "GAME", required = true, help = GAME_HELP)]
    pub games: Vec<RecordingName>,
    /// Rank only the games on this seed: a number, a date or daily
    #[arg(long, value_name = "N", value_parser = parse_seed)]
    pub seed: Option<u32>,
    /// Print JSON
    #[arg(short, long)]
    pub json: bool,
}
