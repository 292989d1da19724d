//! Chooses the window or the terminal, and plays in it.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use common::signals::Signals;
use common::{environment, output};
use scores::Store;
use scores::snake4::Snake4Table;

use crate::exit::{self, FAILURE};
use crate::session::{self, FrontEnd};
use crate::terminal::Terminal;
use crate::toolkit::{Setting, ToolkitOptions};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Choice {
    Window,
    Terminal,
    WindowIfPossible,
}

pub fn play(store: &Store<Snake4Table>, toolkit: &ToolkitOptions) -> ExitCode {
    let (seed, choice) = match settings(store) {
        Ok(settings) => settings,
        Err(error) => return exit::fail(error),
    };
    // The front end is dropped before anything is printed.
    let played = open(choice, toolkit, &mut None)
        .map(|(mut front_end, kind)| (session::run(&mut *front_end, store, seed), kind));
    match played {
        Ok((report, kind)) => {
            report.messages.iter().for_each(output::warn);
            // From the window, as from the original, nothing is printed.
            if let (Some(result), Choice::Terminal) = (report.result, kind) {
                output::print(result + "\n").unwrap_or_else(output::warn);
            }
            ExitCode::from(if report.lost_a_score {
                FAILURE
            } else {
                report.lost_the_display.into()
            })
        }
        Err(error) => {
            output::warn(error);
            ExitCode::FAILURE
        }
    }
}

fn settings(store: &Store<Snake4Table>) -> Result<(Option<u32>, Choice), String> {
    store
        .check_named_file()
        .map_err(|error| error.to_string())?;
    let choice = match environment::variable("SNAKE4_UI") {
        None => Choice::WindowIfPossible,
        Some(value) if value == "x11" => Choice::Window,
        Some(value) if value == "terminal" => Choice::Terminal,
        Some(value) => {
            return Err(environment::bad_value(
                "SNAKE4_UI",
                &value,
                "x11 or terminal",
            ));
        }
    };
    Ok((environment::seed("SNAKE4_SEED")?, choice))
}

/// `signals` is only filled once a display has answered, so that Ctrl-C can end a connection that hangs.
fn open<'a>(
    choice: Choice,
    toolkit: &ToolkitOptions,
    signals: &'a mut Option<Signals>,
) -> Result<(Box<dyn FrontEnd + 'a>, Choice), String> {
    if choice != Choice::Terminal {
        let given = toolkit.last(Setting::Display);
        let display: OsString = given
            .cloned()
            .or_else(|| environment::variable("DISPLAY"))
            .unwrap_or_default();
        #[cfg(feature = "x11")]
        if let Some(server) = crate::x11::Server::connect(&display) {
            let window =
                crate::x11::Window::open(server, toolkit, signals.insert(Signals::catch()?))?;
            return Ok((Box::new(window), Choice::Window));
        }
        let in_a_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        if choice == Choice::Window || given.is_some() || !in_a_terminal {
            let why = if cfg!(feature = "x11") {
                ""
            } else {
                " (this snake4 was built without X11)"
            };
            return Err(format!(
                "Error: Can't open display: {}{why}",
                display.display()
            ));
        }
    }
    let terminal = Terminal::open(signals.insert(Signals::catch()?))?;
    Ok((Box::new(terminal), Choice::Terminal))
}
