//! The programs that come with the game: `snake-termcaps`, `snake-colours` and `snake-play`.

mod dialogue;
mod termcaps;

use std::ffi::OsString;
use std::process::ExitCode;

use common::error::{Error, Result};
use common::process::output;

use crate::settings::Settings;
use dialogue::{Dialogue, ShowReport};

/// The end of every companion's `--help`.
const OPTIONS: &str = "\
Options:
  -h, --help     Print this help.
  -V, --version  Print the version.

Settings are environment variables, such as WAIT, SIZE and GROW. See snake(6).
";

/// The program `snake-termcaps`.
pub fn snake_termcaps() -> ExitCode {
    const ABOUT: &str = "\
Check whether this terminal can show snake, and how many bugs a win takes.
The exit status is the number of problems, or 255 if snake cannot be played.";
    run("snake-termcaps", ABOUT, check_terminal)
}

/// The program `snake-colours`.
pub fn snake_colours() -> ExitCode {
    const ABOUT: &str = "\
Choose the colours of the walls, the snake and the bug, and then play snake.
It prints the SNAKE_COLOURS setting that gives the same colours again.";
    run("snake-colours", ABOUT, || {
        Dialogue::start(ShowReport::Always)?.choose_colours_and_play()
    })
}

/// The program `snake-play`.
pub fn snake_play() -> ExitCode {
    const ABOUT: &str = "\
Play snake in one of 17 ready-made modes, chosen from a menu.
The modes that the menu marks with ! flash rapidly.";
    run("snake-play", ABOUT, || {
        Dialogue::start(ShowReport::OnProblem)?.play_modes()
    })
}

/// Answers `--help` or `--version`, or else runs `program`. Like the game, a companion ignores any
/// other argument.
fn run(name: &str, about: &str, program: fn() -> Result<()>) -> ExitCode {
    let answer = |argument: OsString| match argument.to_str()? {
        "-h" | "--help" => Some(format!("Usage: {name} [OPTION]\n\n{about}\n\n{OPTIONS}")),
        "-V" | "--version" => Some(format!("{name} {}\n", env!("CARGO_PKG_VERSION"))),
        _ => None,
    };
    let text = std::env::args_os().skip(1).find_map(answer);
    output::exit_status(text.map_or_else(program, output::print))
}

/// The exit status is the number of problems, which the report has described.
fn check_terminal() -> Result<()> {
    const UNPLAYABLE: u8 = 255;
    let report = termcaps::check(&Settings::from_environment()?);
    match report.and_then(|report| output::print(&report.text).map(|()| report)) {
        Ok(report) if report.fatal => Err(Error::silent(UNPLAYABLE)),
        Ok(report) if report.problems > 0 => Err(Error::silent(report.problems)),
        Ok(_) => Ok(()),
        Err(error) => Err(error.with_status(UNPLAYABLE)),
    }
}
