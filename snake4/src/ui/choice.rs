//! Chooses the window or the terminal, and opens it.

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use common::error::Result;
use common::fail;
use common::process::environment;
use common::process::signals::Signals;
use common::terminal::screen::Sizing;
use common::terminal::terminfo;

use crate::ui::FrontEnd;
use crate::ui::terminal::{self, Preference, Terminal};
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
    status_lines: usize,
}

/// Where the game is going to be shown.
enum Target {
    #[cfg(feature = "x11")]
    Window(Box<x11::Server>),
    Terminal {
        fallback_reason: Option<String>,
    },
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
            status_lines: 0,
        })
    }

    /// Gives a window `count` lines under its bar, for what a replay program has to say.
    pub fn with_status_lines(mut self, count: usize) -> Self {
        self.status_lines = count;
        self
    }

    /// Fails if neither a window nor the terminal could show a game. Neither is opened.
    pub fn check(self) -> Result<()> {
        match self.connect(&XOptions::default())? {
            // An X server resets itself when its last client leaves, and may then drop the next one.
            #[cfg(feature = "x11")]
            Target::Window(server) => std::mem::forget(server),
            Target::Terminal { .. } => {
                terminfo::check_usable(terminal::SMALLEST, Sizing::Terminal)?
            }
        }
        Ok(())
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
        let target = self.connect(x_options)?;
        let signals = signals.insert(Signals::catch()?);
        Ok(match target {
            #[cfg(feature = "x11")]
            Target::Window(server) => Opened {
                front_end: Box::new(x11::Window::open(
                    *server,
                    x_options,
                    self.status_lines,
                    signals,
                )?),
                in_terminal: false,
                fallback_reason: None,
            },
            Target::Terminal { fallback_reason } => Opened {
                front_end: Box::new(Terminal::open(signals, self.preference)?),
                in_terminal: true,
                fallback_reason,
            },
        })
    }

    /// Connects to the display, unless the game is to be played in the terminal.
    fn connect(self, x_options: &XOptions) -> Result<Target> {
        if self.choice == Choice::Terminal {
            return Ok(Target::Terminal {
                fallback_reason: None,
            });
        }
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
            Ok(Some(server)) => return Ok(Target::Window(Box::new(server))),
            Ok(None) => String::new(),
            Err(error) => format!(" ({error})"),
        };
        #[cfg(not(feature = "x11"))]
        let reason = " (this snake4 was built without X11)";

        let name = display.to_string_lossy();
        if !can_fall_back {
            return fail!("Error: Can't open display: {name}{reason}");
        }
        let fallback_reason = (!name.is_empty())
            .then(|| format!("Can't open display {name}{reason}; playing in the terminal."));
        Ok(Target::Terminal { fallback_reason })
    }
}
