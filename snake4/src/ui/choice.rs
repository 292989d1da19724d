//! Chooses the window or the terminal, and opens it.

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use common::error::Result;
use common::fail;
use common::process::environment;
use common::process::signals::Signals;
use common::terminal::terminfo;

use crate::ui::FrontEnd;
use crate::ui::terminal::{Preference, Terminal};
#[cfg(feature = "x11")]
use crate::ui::x11;
use crate::x_options::{Setting, XOptions};

/// What `SNAKE4_UI` asks for.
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
    #[cfg_attr(not(feature = "x11"), allow(dead_code))]
    is_for_watching: bool,
}

/// A front end that is ready to use.
pub struct Opened<'a> {
    pub front_end: Box<dyn FrontEnd + 'a>,
    pub in_terminal: bool,
    /// If the game fell back to the terminal, a message that says why.
    pub fallback_reason: Option<String>,
}

impl FrontEndChoice {
    /// Reads `SNAKE4_UI` and the terminal's settings. The error is a message for the user.
    pub fn from_environment() -> Result<Self> {
        let choice = environment::parsed("SNAKE4_UI", "x11 or terminal", |value| match value {
            "x11" => Some(Choice::Window),
            "terminal" => Some(Choice::Terminal),
            _ => None,
        })?;
        Ok(Self {
            choice: choice.unwrap_or(Choice::WindowIfPossible),
            preference: Preference::from_environment()?,
            is_for_watching: false,
        })
    }

    /// Asks for a front end in which to watch a recording. A window then has a status line.
    pub fn for_watching(mut self) -> Self {
        self.is_for_watching = true;
        self
    }

    /// Fails if the game would have to use the terminal, and cannot. No display is contacted.
    pub fn check(self) -> Result<()> {
        if self.choice != Choice::Terminal && environment::variable("DISPLAY").is_some() {
            return Ok(());
        }
        terminfo::check_usable()
    }

    /// Opens the window or the terminal. The error is a message for the user.
    ///
    /// The front end borrows its signal handlers from `signals`. They are only installed once the
    /// wait for the display is over, so that Ctrl-C can end that wait.
    pub fn open<'a>(
        self,
        x_options: &XOptions,
        signals: &'a mut Option<Signals>,
    ) -> Result<Opened<'a>> {
        let mut fallback_reason = None;
        if self.choice != Choice::Terminal {
            let given = x_options.last(Setting::Display);
            let display: OsString = given
                .cloned()
                .or_else(|| environment::variable("DISPLAY"))
                .unwrap_or_default();
            let can_fall_back = self.choice == Choice::WindowIfPossible
                && given.is_none()
                && io::stdin().is_terminal()
                && io::stdout().is_terminal();
            #[cfg(feature = "x11")]
            let reason = match x11::connect(&display, can_fall_back) {
                Ok(Some(server)) => {
                    let signals = signals.insert(Signals::catch()?);
                    let window =
                        x11::Window::open(server, x_options, self.is_for_watching, signals)?;
                    return Ok(Opened {
                        front_end: Box::new(window),
                        in_terminal: false,
                        fallback_reason: None,
                    });
                }
                Ok(None) => String::new(),
                Err(error) => format!(" ({error})"),
            };
            #[cfg(not(feature = "x11"))]
            let reason = " (this snake4 was built without X11)";

            let name = display.to_string_lossy();
            if !can_fall_back {
                return fail!("Error: Can't open display: {name}{reason}");
            }
            if !name.is_empty() {
                fallback_reason = Some(format!(
                    "Can't open display {name}{reason}; playing in the terminal."
                ));
            }
        }
        let terminal = Terminal::open(signals.insert(Signals::catch()?), self.preference)?;
        Ok(Opened {
            front_end: Box::new(terminal),
            in_terminal: true,
            fallback_reason,
        })
    }
}
