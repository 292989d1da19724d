//! gamescores: the administrator's tool for the score tables of greed and snake4.

#![forbid(unsafe_code)]

mod check;
mod edit;
mod games;
mod installed;
mod options;
mod source;

use std::error::Error;
use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

use common::output;
use scores::greed::GreedTable;
use scores::snake4::Snake4Table;
use scores::{Patience, TableFile};
use serde_json::{Value, json};

use crate::games::Game;
use crate::options::{Command, Invocation, Request};
use crate::source::Source;

const USAGE_ERROR: u8 = 2;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    run().unwrap_or_else(|error: Box<dyn Error>| {
        warn(error);
        ExitCode::FAILURE
    })
}

fn run() -> Result<ExitCode> {
    scores::give_up_privilege()?;
    match options::parse(std::env::args_os().skip(1)) {
        Ok(Request::Help) => output::print(include_str!("usage.txt"))?,
        Ok(Request::Version) => {
            output::print(concat!("gamescores ", env!("CARGO_PKG_VERSION"), "\n"))?
        }
        Ok(Request::CheckAll { quiet }) => return check::all_games(quiet),
        Ok(Request::Greed(invocation)) => return run_for::<GreedTable>(invocation),
        Ok(Request::Snake4(invocation)) => return run_for::<Snake4Table>(invocation),
        Err(error) => {
            warn(format_args!("{error}; try gamescores --help"));
            return Ok(USAGE_ERROR.into());
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn run_for<G: Game>(invocation: Invocation) -> Result<ExitCode> {
    let Invocation {
        command,
        file,
        dry_run,
        quiet,
    } = invocation;
    let is_site = file.is_none();
    let file = file.map_or_else(TableFile::<G>::site, TableFile::at);
    // `check` reports this among its other findings.
    if command != Command::Check {
        Source::File(file.path().into()).refuse_other_game::<G>()?;
    }
    let report = match command {
        Command::List { json } => return list(&file, json),
        Command::Check if is_site => return check::one_game::<G>(quiet),
        Command::Check => return check::one_file(&file, quiet),
        Command::Remove(target) => edit::remove(&file, &target, dry_run)?,
        Command::Merge { sources, user } => edit::merge(&file, &sources, user.as_deref(), dry_run)?,
        Command::Repair => edit::repair(&file, dry_run)?,
    };
    if !quiet {
        output::print(report)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Prints the table. If it is damaged, prints its good entries and then fails.
fn list<G: Game>(file: &TableFile<G>, as_json: bool) -> Result<ExitCode> {
    let contents = file.read(Patience::Wait, &mut warn)?;
    if as_json {
        let mut objects: Vec<Value> = contents.table.entries().iter().map(G::to_json).collect();
        for (index, object) in objects.iter_mut().enumerate() {
            object["rank"] = json!(index + 1);
        }
        output::print(format!("{:#}\n", Value::Array(objects)))?;
    } else {
        output::print(contents.table.listing())?;
    }
    contents.whole(&mut warn)?;
    Ok(ExitCode::SUCCESS)
}

fn warn(message: impl Display) {
    output::warn(format_args!("gamescores: {message}"));
}

/// `path` as text that is safe to print.
fn shown(path: &Path) -> String {
    output::printable(&path.to_string_lossy())
}
