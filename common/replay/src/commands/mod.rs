//! The `main` of a replay program, and its commands.

mod bests;
mod check;
mod continuation;
mod daily;
mod daily_result;
pub mod finder;
mod judge;
mod list;
pub mod next_step;
pub mod options;
mod play;
mod rank;
mod resume;
mod retry;
mod show;
mod source;
mod stats;
mod streaks;
mod takeover;

use std::process::ExitCode;

use common::error::Result;
use common::process::{companion, output};

use crate::program::Program;
use finder::Finder;
use options::{Command, ListOptions, Options};

/// Runs the replay program of the game `G`, with the arguments of this process.
pub fn main<G: Program>() -> ExitCode {
    companion::main(G::PROGRAM, run::<G>)
}

fn run<G: Program>(options: Options<G>) -> Result<ExitCode> {
    let mut finder = Finder::<G>::new();
    match options.command.unwrap_or(Command::List(options.list)) {
        Command::List(ListOptions { all, json: true }) => list::print_json(finder.history()?, all)?,
        Command::List(ListOptions { all, json: false }) => {
            let width = output::terminal_columns();
            output::print(list::text(finder.history()?, all, width))?;
        }
        Command::Daily { json: true } => daily::print_json(finder)?,
        Command::Daily { json: false } => daily::run(finder)?,
        Command::Rank(options) => rank::run(&mut finder, options)?,
        Command::Stats { json } => stats::print(finder.history()?, json)?,
        Command::Show(options) => show::run(&mut finder, options)?,
        Command::Check(options) => return check::run(&mut finder, options),
        Command::Watch {
            game,
            from_move,
            own,
        } => retry::watch(&finder.open_for_screen(&game)?, from_move, own)?,
        Command::Resume { game, from_move } => match from_move {
            Some(step) => {
                retry::from_step(&finder.open_for_screen(&game.unwrap_or_default())?, step)?
            }
            None => resume::resume(finder, game)?,
        },
        Command::Own(command) => G::run(command)?,
    }
    Ok(ExitCode::SUCCESS)
}
