//! The programs that come with the game: `snake-termcaps`, `snake-colours` and `snake-play`.

mod dialogue;
pub mod modes;
mod termcaps;

use std::ffi::OsString;
use std::process::ExitCode;

use common::output;

use crate::exit_code;
use crate::settings::Settings;
use dialogue::Dialogue;

/// The end of every companion's `--help`.
const OPTIONS: &str = "\
Options:
  -h, --help     Print this help.
  -V, --version  Print the version.

Settings are environment variables, such as WAIT, SIZE and GROW. See snake(6).
";

pub fn snake_termcaps() -> ExitCode {
    const ABOUT: &str = "\
Check whether this terminal can show snake, and how many bugs a win takes.
The exit status is the number of problems, or 255 if snake cannot be played.";
    run("snake-termcaps", ABOUT, check_terminal)
}

pub fn snake_colours() -> ExitCode {
    const ABOUT: &str = "\
Choose the colours of the walls, the snake and the bug, and then play snake.
It prints the SNAKE_COLOURS setting that gives the same colours again.";
    run("snake-colours", ABOUT, || {
        exit_code(Dialogue::run(Dialogue::choose_colours_and_play))
    })
}

pub fn snake_play() -> ExitCode {
    const ABOUT: &str = "\
Play snake in one of 17 ready-made modes, chosen from a menu.
The modes that the menu marks with ! flash rapidly.";
    run("snake-play", ABOUT, || {
        exit_code(Dialogue::run(Dialogue::play_modes))
    })
}

/// Answers `--help` or `--version`, or else runs `program`. Like the game, a companion ignores any
/// other argument.
fn run(name: &str, about: &str, program: fn() -> ExitCode) -> ExitCode {
    let answer = |argument: OsString| match argument.to_str()? {
        "-h" | "--help" => Some(format!("Usage: {name} [OPTION]\n\n{about}\n\n{OPTIONS}")),
        "-V" | "--version" => Some(format!("{name} {}\n", env!("CARGO_PKG_VERSION"))),
        _ => None,
    };
    let Some(text) = std::env::args_os().skip(1).find_map(answer) else {
        return program();
    };
    match output::print(text) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => exit_code(Err(error)),
    }
}

fn check_terminal() -> ExitCode {
    const UNPLAYABLE: u8 = 255;
    let settings = match Settings::from_environment() {
        Ok(settings) => settings,
        Err(error) => return exit_code(Err(error)),
    };
    let status = match termcaps::print_report(&settings) {
        Ok(report) if report.fatal => UNPLAYABLE,
        Ok(report) => report.problems,
        Err(error) => {
            output::warn(error);
            UNPLAYABLE
        }
    };
    status.into()
}
