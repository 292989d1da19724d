//! gamescores: the administrator's tool for the score tables of greed and snake4.

#![forbid(unsafe_code)]

mod check;
mod edit;
mod games;
mod installed;
mod options;
mod source;

use std::fmt::Display;
use std::io::ErrorKind;
use std::path::Path;
use std::process::ExitCode;

use common::error::Result;
use common::process::{companion, home, output};
use common::text;
use scores::format::greed::GreedTable;
use scores::format::snake4::Snake4Table;
use scores::{Error, LockWait, TableFile};
use serde_json::{Value, json};

use crate::games::Game;
use crate::options::{Command, GameName};
use crate::source::Source;

const PROGRAM: &str = "gamescores";

fn main() -> ExitCode {
    companion::main(PROGRAM, |command: Command| match command.table() {
        Some(table) => match table.game {
            GameName::Greed => run::<GreedTable>(&command, table.file.as_deref()),
            GameName::Snake4 => run::<Snake4Table>(&command, table.file.as_deref()),
        },
        None => check::all_games(matches!(command, Command::Check { quiet: true, .. })),
    })
}

/// `path` is the table to use instead of the site-wide one.
fn run<G: Game>(command: &Command, path: Option<&Path>) -> Result<ExitCode> {
    // A game's advice to repair a table passes on its variable as it is.
    let named = path.map(|path| home::expand_tilde(path.into()));
    let file = named.map_or_else(TableFile::<G>::site, TableFile::at);
    // `check` reports this among its other findings.
    if !matches!(
        command,
        Command::Check { .. } | Command::Repair { force: true, .. }
    ) {
        Source::File(file.path().into()).refuse_other_game::<G>()?;
    }
    let (report, options) = match command {
        Command::List { json, .. } => return list(&file, *json),
        Command::Check { quiet, .. } if path.is_none() => return check::one_game::<G>(*quiet),
        Command::Check { quiet, .. } => return check::one_file(&file, *quiet),
        Command::Remove { edit, target } => (edit::remove(&file, target, edit.dry_run)?, edit),
        Command::Merge { edit, merge } => (edit::merge(&file, merge, edit.dry_run)?, edit),
        Command::Repair { edit, force } => (edit::repair(&file, *force, edit.dry_run)?, edit),
    };
    if !options.quiet {
        output::print(report)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Prints the table. If it is damaged, prints its good entries and then fails.
fn list<G: Game>(file: &TableFile<G>, as_json: bool) -> Result<ExitCode> {
    let verdict = file.examine(LockWait::Briefly, &mut warn)?;
    if as_json {
        let mut objects: Vec<Value> = verdict.table.entries().iter().map(G::to_json).collect();
        for (index, object) in objects.iter_mut().enumerate() {
            object["rank"] = json!(index + 1);
        }
        output::print(format!("{:#}\n", Value::Array(objects)))?;
    } else {
        output::print(verdict.table.listing())?;
    }
    verdict.require_undamaged().map_err(with_advice)?;
    Ok(ExitCode::SUCCESS)
}

/// Adds the command that deals with `error`, if there is one.
fn with_advice(error: Error) -> String {
    match &error {
        Error::Damaged(..) => format!("{error}; see gamescores repair"),
        Error::Open(_, cause) if cause.kind() == ErrorKind::NotFound => {
            format!("{error}; see gamescores check")
        }
        _ => error.to_string(),
    }
}

fn warn(message: impl Display) {
    companion::warn(PROGRAM, message);
}

/// `path` as text that is safe to print.
fn shown(path: &Path) -> String {
    text::printable(path.display())
}
