//! The questions that `snake-colours` and `snake-play` ask before and between games.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use common::error::{Error, Result};
use common::fail;
use common::process::signals::Signals;
use common::process::{environment, output};
use common::terminal::event::Event;
use common::terminal::prompt;
use common::terminal::style::Colour;

use super::termcaps;
use crate::colours::{self, Colours, NAMED, PARTS};
use crate::modes::{self, MODES, Mode};
use crate::options::Options;
use crate::session;

/// When to print the report of the terminal check.
#[derive(PartialEq)]
pub enum ShowReport {
    Always,
    OnProblem,
}

/// If the player leaves, the methods return a silent error with the status to exit with.
pub struct Dialogue {
    signals: Signals,
    options: Options,
}

impl Dialogue {
    /// Checks the terminal, and asks whether to go on if it has a problem.
    pub fn start(show_report: ShowReport) -> Result<Self> {
        let mut dialogue = Self {
            options: Options::from_environment()?,
            signals: Signals::catch()?,
        };
        let report = termcaps::check(&dialogue.options.settings)?;
        if report.problems > 0 || show_report == ShowReport::Always {
            output::print(&report.text)?;
        }
        if report.fatal {
            return fail!("snake cannot be played on a terminal that cannot move the cursor");
        }
        if report.problems > 0 && !dialogue.confirm("Go on all the same?")? {
            return Err(Error::silent(0));
        }
        Ok(dialogue)
    }

    /// The script of `snake-colours`.
    pub fn choose_colours_and_play(&mut self) -> Result<()> {
        self.choose_colours()?;
        session::play(&mut self.signals, self.options).map(drop)
    }

    /// The script of `snake-play`.
    pub fn play_modes(&mut self) -> Result<()> {
        mention_replay_program()?;
        if self.confirm("Choose the colours?")? {
            self.choose_colours()?;
        }
        let mut mode = self.choose_mode()?;
        loop {
            let options = Options {
                settings: mode.settings(environment::variable)?,
                ..self.options
            };
            if !session::play(&mut self.signals, options)?.player_is_there {
                return Ok(());
            }
            mention_replay_program()?;
            let question = format!("\nPlay {} again? [y/N, or m for another mode] ", mode.name);
            match self.ask(&question)?.chars().next() {
                Some('y' | 'Y') => {}
                Some('m' | 'M') => mode = self.choose_mode()?,
                _ => return Ok(()),
            }
        }
    }

    fn choose_colours(&mut self) -> Result<()> {
        let choices: Vec<String> = (0..)
            .zip(NAMED)
            .map(|(number, (name, _))| format!("{number} {name}"))
            .collect();
        output::print(format!(
            "\n{}\nType a name or a number. Enter alone keeps the colour in brackets.\n\n",
            choices.join("  ")
        ))?;
        let Colours(mut styles) = self.options.colours;
        for (part, style) in PARTS.into_iter().zip(&mut styles) {
            style.foreground = self.ask_colour(&format!("{part} foreground"), style.foreground)?;
            style.background = self.ask_colour(&format!("{part} background"), style.background)?;
            if style.foreground == style.background {
                let name = colours::name(style.foreground);
                output::print(format!(
                    "Warning: the {part} is {name} on {name}, so you may not be able to see it.\n"
                ))?;
            }
        }
        // The game would cover a warning about the last part before anyone could read it.
        let [.., last] = styles;
        if last.foreground == last.background && io::stdin().is_terminal() {
            self.ask("Press Enter to go on. ")?;
        }
        self.options.colours = Colours(styles);
        output::print(format!(
            "\nTo have these colours again:\n{}={}\n",
            colours::VARIABLE,
            self.options.colours
        ))
    }

    fn ask_colour(&mut self, subject: &str, default: Colour) -> Result<Colour> {
        loop {
            let answer = self.ask(&format!("{subject} [{}]: ", colours::name(default)))?;
            if answer.is_empty() {
                return Ok(default);
            }
            match colours::parse_colour(&answer) {
                Some(colour) => return Ok(colour),
                None => output::print(format!("There is no colour {answer:?}.\n"))?,
            }
        }
    }

    fn choose_mode(&mut self) -> Result<&'static Mode> {
        output::print(modes::menu())?;
        loop {
            let answer = self.ask(&format!("Mode (0 to {}, or q to leave): ", MODES.len() - 1))?;
            if answer.eq_ignore_ascii_case("q") {
                return Err(Error::silent(0));
            }
            let number = answer.parse().ok();
            match number.and_then(|number: usize| MODES.get(number)) {
                Some(mode) => return Ok(mode),
                None => output::print(format!("There is no mode {answer:?}.\n"))?,
            }
        }
    }

    fn confirm(&mut self, question: &str) -> Result<bool> {
        answer_or_leave(prompt::confirm(
            &format!("\n{question}"),
            Some(&mut self.signals),
        )?)
    }

    fn ask(&mut self, question: &str) -> Result<String> {
        answer_or_leave(prompt::ask(question, Some(&mut self.signals))?)
    }
}

fn mention_replay_program() -> Result<()> {
    if io::stdout().is_terminal() {
        output::print("snake-replay resumes and replays your games, and has a daily game.\n")?;
    }
    Ok(())
}

fn answer_or_leave<T>(answer: ControlFlow<Event, T>) -> Result<T> {
    match answer {
        ControlFlow::Continue(answer) => Ok(answer),
        ControlFlow::Break(event) if session::is_interrupt(event) => Err(Error::silent(1)),
        ControlFlow::Break(_) => Err(Error::silent(0)),
    }
}
