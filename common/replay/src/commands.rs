//! The `main` of a replay program: runs the command, and turns its result into an exit status.

use std::process::ExitCode;

use common::{arguments, output};

use crate::options::{self, Command};
use crate::program::{Failure, Program, program_name, warn};
use crate::rules::{Rules, Setup};
use crate::source::{Finder, GameName};
use crate::{check, list, parse, resume};

const USAGE_ERROR: u8 = 2;

/// Runs the replay program of the game `G`, with the arguments of this process.
pub fn main<G: Program>() -> ExitCode {
    match parse_and_run::<G>() {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(Failure::Failed(error)) => {
            warn::<G>(&error);
            ExitCode::FAILURE
        }
        Err(Failure::WrongCall(error)) => {
            let (error, name) = (arguments::shown(&error), program_name::<G>());
            warn::<G>(&format!("{error}; try {name} --help"));
            USAGE_ERROR.into()
        }
    }
}

/// Returns `Ok(false)` if the command failed and has already printed its error.
fn parse_and_run<G: Program>() -> Result<bool, Failure> {
    scores::give_up_privilege().map_err(|error| error.to_string())?;
    let command = options::parse::<G>(std::env::args_os().skip(1)).map_err(Failure::WrongCall)?;
    let (name, mut finder) = (program_name::<G>(), Finder::<G>::new());
    match command {
        Command::Help => output::print(usage::<G>())?,
        Command::Version => output::print(format!("{name} {}\n", env!("CARGO_PKG_VERSION")))?,
        Command::List { all, json: true } => output::print(list::json(finder.history()?, all))?,
        Command::List { all, json: false } => {
            output::print(list::text(
                finder.history()?,
                all,
                output::terminal_columns(),
            ))?;
        }
        Command::Show(game) => show(&mut finder, &game)?,
        Command::Check {
            games,
            required,
            json,
        } => return Ok(check::run(&mut finder, &games, &required, json)?),
        Command::Watch { game, from } => return Ok(watch(&mut finder, &game, from)?),
        Command::Resume(game) => return Ok(resume::resume(&mut finder, game)?),
        Command::Retry { game, from } => return Ok(resume::retry(&mut finder, &game, from)?),
        Command::Extra {
            extra,
            matches,
            game,
        } => (extra.run)(&matches, game)?,
    }
    Ok(true)
}

fn usage<G: Program>() -> String {
    let check_option = match G::Setup::CHECK_OPTION {
        Some(name) => format!(" [--{name} {}]", name.to_uppercase()),
        None => String::new(),
    };
    let mut usage = include_str!("usage.txt")
        .replace("PROGRAM", &program_name::<G>())
        .replace("CHECK_OPTION", &check_option);
    usage.extend(G::EXTRAS.iter().map(|extra| extra.usage));
    usage
}

/// Prints the file before judging it, so that the player can see what a faulty one contains.
fn show<G: Rules>(finder: &mut Finder<G>, game: &GameName) -> Result<(), String> {
    let source = finder.find(game)?;
    let bytes = source.read()?;
    let text = parse::with_unix_line_ends(&String::from_utf8_lossy(&bytes));
    let printable = |line: &str| output::printable(&line.replace('\t', " ")) + "\n";
    output::print(text.lines().map(printable).collect::<String>())?;
    if let Some(claim) = source.play::<G>(&bytes)?.false_claim() {
        warn::<G>(&claim);
    }
    Ok(())
}

fn watch<G: Program>(
    finder: &mut Finder<G>,
    game: &GameName,
    from: Option<u64>,
) -> Result<bool, String> {
    let mut replay = finder.load_for_screen(game)?;
    if let Some(step) = from {
        replay.check_step(step)?;
        replay.recording.watch_from = from;
    }
    match G::watch_or_retry(&replay)? {
        Some(position) => resume::practise(replay, position),
        None => Ok(true),
    }
}
