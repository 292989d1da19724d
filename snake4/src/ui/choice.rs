//! Chooses the window or the terminal, and opens it.

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use common::environment;
use common::signals::Signals;

use crate::ui::FrontEnd;
use crate::ui::terminal::{Preference, Terminal};
use crate::x_options::{Setting, XOptions};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Choice {
    Window,
    Terminal,
    WindowIfPossible,
}

/// What the environment says about where to play.
#[derive(Clone, Copy)]
pub struct FrontEndChoice {
    choice: Choice,
    preference: Preference,
}

pub struct Opened<'a> {
    pub front_end: Box<dyn FrontEnd + 'a>,
    pub in_terminal: bool,
    /// Why it is not the window, for the title screen.
    pub apology: Option<String>,
}

impl FrontEndChoice {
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
        x_options: &XOptions,
        signals: &'a mut Option<Signals>,
    ) -> Result<Opened<'a>, String> {
        let mut apology = None;
        if self.choice != Choice::Terminal {
            let given = x_options.last(Setting::Display);
            let display: OsString = given
                .cloned()
                .or_else(|| environment::variable("DISPLAY"))
                .unwrap_or_default();
            #[cfg(feature = "x11")]
            if let Some(server) = crate::ui::x11::Server::connect(&display) {
                let window = crate::ui::x11::Window::open(
                    server,
                    x_options,
                    signals.insert(Signals::catch()?),
                )?;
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
