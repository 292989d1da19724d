//! gamescores: the administrator's tool for the score tables of greed and snake4.

mod check;
mod edit;
mod games;
mod options;
#[allow(unsafe_code)]
mod system;

use std::error::Error;
use std::fmt::Display;
use std::process::ExitCode;

use common::output;
use scores::greed::GreedTable;
use scores::snake4::Snake4Table;
use scores::{Patience, TableFile};
use serde_json::{Value, json};

use crate::games::Game;
use crate::options::{Call, Command, Request};

const WRONG_CALL: u8 = 2;

/// Whether all is well. What is not has been said.
type Verdict = Result<bool, Box<dyn Error>>;

fn main() -> ExitCode {
    if let Err(error) = scores::give_up_privilege() {
        warn(error);
        return ExitCode::FAILURE;
    }
    let print = |text: &str| Ok(output::print(text).map(|()| true)?);
    let verdict = match options::parse(std::env::args_os().skip(1)) {
        Ok(Request::Help) => print(include_str!("usage.txt")),
        Ok(Request::Version) => print(concat!("gamescores ", env!("CARGO_PKG_VERSION"), "\n")),
        Ok(Request::CheckBoth) => check::both(),
        Ok(Request::Greed(call)) => run::<GreedTable>(call),
        Ok(Request::Snake4(call)) => run::<Snake4Table>(call),
        Err(error) => {
            warn(format_args!("{error}; try gamescores --help"));
            return WRONG_CALL.into();
        }
    };
    match verdict.inspect_err(|error| warn(error)) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) | Err(_) => ExitCode::FAILURE,
    }
}

fn run<G: Game>(call: Call) -> Verdict {
    let is_site = call.file.is_none();
    let file = call.file.map_or_else(TableFile::<G>::site, TableFile::at);
    match call.command {
        Command::List { json } => list(&file, json),
        Command::Check => check::one(&file, is_site),
        Command::Remove(target) => edit::remove(&file, &target, call.dry_run),
        Command::Merge { sources, user } => {
            edit::merge(&file, &sources, user.as_deref(), call.dry_run)
        }
        Command::Repair => edit::repair(&file, call.dry_run),
    }
}

/// A damaged table is listed as far as it can be read.
fn list<G: Game>(file: &TableFile<G>, as_json: bool) -> Verdict {
    let contents = file.read(Patience::Wait, &mut warn)?;
    if as_json {
        let mut rows: Vec<Value> = contents.table.as_json();
        (1..)
            .zip(&mut rows)
            .for_each(|(rank, row)| row["rank"] = json!(rank));
        output::print(format!("{:#}\n", Value::Array(rows)))?;
    } else {
        output::print(contents.table.text())?;
    }
    Ok(contents.whole(&mut warn).map(|_| true)?)
}

fn warn(message: impl Display) {
    output::warn(format_args!("gamescores: {message}"));
}
