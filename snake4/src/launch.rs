//! Chooses the window or the terminal, and plays in it.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use common::signals::Signals;
use common::{environment, output};
use scores::Store;
use scores::snake4::Snake4Table;

use crate::app::App;
use crate::exit::{self, FAILURE};
use crate::front_end::FrontEnd;
use crate::session;
use crate::terminal::{Preference, Terminal};
use crate::toolkit::{Setting, ToolkitOptions};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Choice {
    Window,
    Terminal,
    WindowIfPossible,
}

/// What the environment says about where to play.
#[derive(Clone, Copy)]
pub struct Venue {
    choice: Choice,
    preference: Preference,
}

pub struct Opened<'a> {
    pub front_end: Box<dyn FrontEnd + 'a>,
    pub in_terminal: bool,
    /// Why it is not the window, for the title screen.
    pub apology: Option<String>,
}

pub fn play(store: &Store<Snake4Table>, toolkit: &ToolkitOptions) -> ExitCode {
    let settings = || -> Result<(Venue, Option<u32>), Box<dyn std::error::Error>> {
        store.check_named_file()?;
        Ok((
            Venue::from_environment()?,
            environment::seed("SNAKE4_SEED")?,
        ))
    };
    match settings() {
        Ok((venue, seed)) => run(store, toolkit, venue, App::new(seed)),
        Err(error) => exit::fail(error),
    }
}

pub fn run(
    store: &Store<Snake4Table>,
    toolkit: &ToolkitOptions,
    venue: Venue,
    app: App,
) -> ExitCode {
    // The front end is dropped before anything is printed.
    let played = venue.open(toolkit, &mut None).map(|mut opened| {
        let report = session::run(&mut *opened.front_end, store, app, opened.apology);
        (report, opened.in_terminal)
    });
    let Ok((report, in_terminal)) = played.inspect_err(|error| output::warn(error)) else {
        return ExitCode::FAILURE;
    };
    report.messages.iter().for_each(output::warn);
    // From the window, as from the original, nothing is printed.
    if let Some(result) = report.result.filter(|_| in_terminal) {
        output::print(result + "\n").unwrap_or_else(output::warn);
    }
    ExitCode::from(if report.lost_a_score {
        FAILURE
    } else {
        report.lost_the_display.into()
    })
}

impl Venue {
    pub fn from_environment() -> Result<Self, String> {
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
        Ok(Self {
            choice,
            preference: Preference::from_environment()?,
        })
    }

    /// `signals` is only filled once a display has answered, so that Ctrl-C can end a connection that hangs.
    pub fn open<'a>(
        self,
        toolkit: &ToolkitOptions,
        signals: &'a mut Option<Signals>,
    ) -> Result<Opened<'a>, String> {
        let mut apology = None;
        if self.choice != Choice::Terminal {
            let given = toolkit.last(Setting::Display);
            let display: OsString = given
                .cloned()
                .or_else(|| environment::variable("DISPLAY"))
                .unwrap_or_default();
            #[cfg(feature = "x11")]
            if let Some(server) = crate::x11::Server::connect(&display) {
                let window =
                    crate::x11::Window::open(server, toolkit, signals.insert(Signals::catch()?))?;
                return Ok(Opened {
                    front_end: Box::new(window),
                    in_terminal: false,
                    apology,
                });
            }
            let why = if cfg!(feature = "x11") {
                ""
            } else {
                " (this snake4 was built without X11)"
            };
            let in_a_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
            if self.choice == Choice::Window || given.is_some() || !in_a_terminal {
                return Err(format!(
                    "Error: Can't open display: {}{why}",
                    display.display()
                ));
            }
            apology = (!display.is_empty()).then(|| {
                format!(
                    "Can't open display {}{why}; playing in the terminal.",
                    display.display()
                )
            });
        }
        let terminal = Terminal::open(signals.insert(Signals::catch()?), self.preference)?;
        Ok(Opened {
            front_end: Box::new(terminal),
            in_terminal: true,
            apology,
        })
    }
}
