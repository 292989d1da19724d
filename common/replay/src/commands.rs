//! The command line of a replay program, and what each command does.

use std::ffi::OsString;
use std::process::ExitCode;

use common::arguments::{narrowed, shown, widened};
use common::recording::Origin;
use common::{input, output};
use getopts::{Matches, Options};

use crate::list;
use crate::rules::Rules;
use crate::source::{self, Shelf};
use crate::timeline::Replay;

const WRONG_CALL: u8 = 2;

/// The parts of a replay program that need the game's own screen.
pub trait Program: Rules {
    const EXTRA: Option<Extra> = None;
    const EXTRAS: &[Extra] = Self::EXTRA.as_slice();

    /// Opens the screen, and hands it to [`crate::watch()`].
    fn watch(replay: &Replay<Self>) -> Result<(), String>;

    /// Plays on from the end of an unfinished game. Returns whether all went well.
    fn resume(replay: Replay<Self>) -> Result<bool, String>;
}

/// A command that only one game has.
pub struct Extra {
    pub name: &'static str,
    /// Long ones, each of which takes a value.
    pub options: &'static [&'static str],
    pub usage: &'static str,
    /// Is given the GAME, if there is one.
    pub run: fn(&Matches, Option<OsString>) -> Result<(), Failure>,
}

#[derive(Debug)]
#[non_exhaustive]
pub enum Failure {
    WrongCall(String),
    Failed(String),
}

impl From<String> for Failure {
    fn from(error: String) -> Self {
        Self::Failed(error)
    }
}

pub fn main<G: Program>() -> ExitCode {
    let result = scores::give_up_privilege()
        .map_err(|error| error.to_string().into())
        .and_then(|()| parse::<G>())
        .and_then(|matches| run::<G>(&matches));
    match result {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(Failure::Failed(error)) => {
            warn::<G>(&error);
            ExitCode::FAILURE
        }
        Err(Failure::WrongCall(error)) => {
            warn::<G>(&format!("{}; try {} --help", shown(&error), name::<G>()));
            WRONG_CALL.into()
        }
    }
}

fn name<G: Rules>() -> String {
    format!("{}-replay", G::FORMAT.game)
}

fn warn<G: Rules>(message: &str) {
    output::warn(format_args!(
        "{}: {}",
        name::<G>(),
        output::printable(message)
    ));
}

fn extra_options<G: Program>() -> std::collections::BTreeSet<&'static str> {
    let options = G::EXTRAS.iter().flat_map(|extra| extra.options);
    options.copied().filter(|&name| name != "json").collect()
}

fn parse<G: Program>() -> Result<Matches, Failure> {
    let mut options = Options::new();
    for (short, long) in [("a", "all"), ("j", "json"), ("h", "help"), ("V", "version")] {
        options.optflag(short, long, "");
    }
    for long in extra_options::<G>() {
        options.optopt("", long, "", "");
    }
    let arguments = std::env::args_os()
        .skip(1)
        .map(|argument| widened(&argument));
    options
        .parse(arguments)
        .map_err(|failure| Failure::WrongCall(failure.to_string()))
}

/// Returns whether all is well. What is not has been said.
fn run<G: Program>(matches: &Matches) -> Result<bool, Failure> {
    let print = |text: String| Ok(output::print(text).map(|()| true)?);
    if matches.opt_present("help") {
        let usage = include_str!("usage.txt").replace("PROGRAM", &name::<G>());
        return print(G::EXTRAS.iter().fold(usage, |all, extra| all + extra.usage));
    }
    if matches.opt_present("version") {
        return print(format!("{} {}\n", name::<G>(), env!("CARGO_PKG_VERSION")));
    }
    let command = matches.free.first().map_or("list", String::as_str);
    let games: Vec<OsString> = matches
        .free
        .iter()
        .skip(1)
        .map(|game| narrowed(game))
        .collect();
    check_call::<G>(command, games.len(), matches).map_err(Failure::WrongCall)?;
    let game = games.first().cloned().unwrap_or("1".into());
    match (
        command,
        G::EXTRAS.iter().find(|extra| extra.name == command),
    ) {
        ("list", _) => {
            let shelf = Shelf::<G>::read()?;
            shelf.faults.iter().for_each(|fault| warn::<G>(fault));
            let write = if matches.opt_present("json") {
                list::json
            } else {
                list::text
            };
            print(write(&shelf, matches.opt_present("all")))
        }
        ("show", _) => {
            let (_, text) = source::load::<G>(&game)?;
            print(
                text.lines()
                    .map(|line| output::printable(&line.replace('\t', " ")) + "\n")
                    .collect(),
            )
        }
        ("check", _) if games.len() > 1 => {
            Ok(games.iter().filter(|game| !check::<G>(game, true)).count() == 0)
        }
        ("check", _) => Ok(check::<G>(&game, false)),
        ("watch", _) => Ok(G::watch(&load_for_screen(&game)?).map(|()| true)?),
        (_, Some(extra)) => (extra.run)(matches, games.into_iter().next()).map(|()| true),
        _ => Ok(resume::<G>(load_for_screen(&game)?)?),
    }
}

fn check_call<G: Program>(command: &str, games: usize, matches: &Matches) -> Result<(), String> {
    let (taken, most_games) = match (
        command,
        G::EXTRAS.iter().find(|extra| extra.name == command),
    ) {
        ("list", _) => (&["all", "json"][..], 0),
        ("check", _) => (&[][..], usize::MAX),
        ("show" | "watch" | "resume", _) => (&[][..], 1),
        (_, Some(extra)) => (extra.options, 1),
        _ => return Err(format!("there is no command `{command}'")),
    };
    let mut options = ["all", "json"].into_iter().chain(extra_options::<G>());
    match options.find(|option| matches.opt_present(option) && !taken.contains(option)) {
        Some(option) => Err(format!("{command} takes no --{option}")),
        None if games > most_games => Err(format!(
            "{command} has no use for `{}'",
            matches.free[most_games + 1]
        )),
        None => Ok(()),
    }
}

fn check<G: Rules>(game: &OsString, is_one_of_many: bool) -> bool {
    let name = output::printable(&game.to_string_lossy());
    let checked = source::load::<G>(game).and_then(|(replay, _)| {
        let label = if is_one_of_many {
            format!("{name}: ")
        } else {
            String::new()
        };
        output::print(format!("{label}{}\n", replay.end.verdict()))?;
        replay
            .false_claim()
            .map_or(Ok(()), |claim| Err(format!("{name}: {claim}")))
    });
    checked.inspect_err(|error| warn::<G>(error)).is_ok()
}

fn load_for_screen<G: Rules>(game: &OsString) -> Result<Replay<G>, String> {
    let (replay, _) = source::load::<G>(game)?;
    replay.false_claim().inspect(|claim| warn::<G>(claim));
    if game == "-" {
        input::return_to_terminal();
    }
    Ok(replay)
}

fn resume<G: Program>(replay: Replay<G>) -> Result<bool, String> {
    match (replay.end.ending(), replay.origin()) {
        (Some(ending), _) => Err(format!(
            "that game is finished ({}), so it cannot be resumed",
            ending.word()
        )),
        (None, Origin::Solved) => Err("the solver's lines cannot be resumed".to_owned()),
        (None, _) => G::resume(replay),
    }
}
