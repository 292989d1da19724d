//! The command line. clap prints the doc comments here as its help.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Parser, ValueEnum};

/// Manage the site-wide score tables of greed and snake4.
#[derive(Debug, Parser)]
#[command(after_help = "COMMAND --help describes a command.\n\
    The exit status is 0 for success, 1 for failure or damage, 2 for a usage error.")]
pub enum Command {
    /// Print a table
    List {
        #[command(flatten)]
        table: TableChoice,
        /// Print JSON
        #[arg(short, long)]
        json: bool,
    },
    /// Say whether players' scores reach a table, and how to fix it if not
    #[command(mut_arg("game", |game| game.required(false)))]
    Check {
        #[command(flatten)]
        table: Option<TableChoice>,
        /// Print only problems, warnings and errors
        #[arg(short, long)]
        quiet: bool,
    },
    /// Remove a user's entries or one rank, and print what was removed
    Remove {
        #[command(flatten)]
        edit: EditOptions,
        #[command(flatten)]
        target: Target,
    },
    /// Add the entries of other tables
    Merge {
        #[command(flatten)]
        edit: EditOptions,
        #[command(flatten)]
        merge: MergeOptions,
    },
    /// Rewrite a damaged table with its good entries, and keep a copy of it
    Repair {
        #[command(flatten)]
        edit: EditOptions,
        /// Empty the table even if it is the other game's or UTF-16
        #[arg(long)]
        force: bool,
    },
}

impl Command {
    /// The table to work on. Only `check` can do without one.
    pub fn table(&self) -> Option<&TableChoice> {
        match self {
            Self::List { table, .. } => Some(table),
            Self::Check { table, .. } => table.as_ref(),
            Self::Remove { edit, .. } | Self::Merge { edit, .. } | Self::Repair { edit, .. } => {
                Some(&edit.table)
            }
        }
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum GameName {
    Greed,
    Snake4,
}

#[derive(Debug, Args)]
pub struct TableChoice {
    /// The game whose table it is
    pub game: GameName,
    /// Work on FILE instead of the site-wide table
    #[arg(short, long, requires = "game", allow_hyphen_values = true)]
    pub file: Option<PathBuf>,
}

// The options of every command that changes a table.
#[derive(Debug, Args)]
pub struct EditOptions {
    #[command(flatten)]
    pub table: TableChoice,
    /// Say what would be done, and write nothing
    #[arg(short = 'n', long)]
    pub dry_run: bool,
    /// Print only warnings and errors
    #[arg(short, long)]
    pub quiet: bool,
}

// What `merge` adds to the table.
#[derive(Debug, Args)]
pub struct MergeOptions {
    /// A table to add, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    pub sources: Vec<PathBuf>,
    /// Add only this user's entries
    #[arg(short, long, allow_hyphen_values = true)]
    pub user: Option<OsString>,
    /// Restore a greed snapshot, with the boards that it stores
    #[arg(long)]
    pub restore: bool,
}

// The entries that `remove` removes.
#[derive(Debug, Args)]
#[group(required = true, multiple = false)]
pub struct Target {
    /// Remove all of this user's entries
    #[arg(short, long, allow_hyphen_values = true)]
    pub user: Option<OsString>,
    /// Remove the entry at this rank, counted from 1
    #[arg(short, long, value_name = "N")]
    pub rank: Option<NonZeroUsize>,
}
