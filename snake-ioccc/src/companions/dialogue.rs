//! The questions that `snake-colours` and `snake-play` ask before and between games.

use std::io::{self, IsTerminal};

use common::input::{self, Event};
use common::signals::Signals;
use common::style::Colour;
use common::{environment, output};

use super::modes::{self, MODES, Mode};
use super::termcaps;
use crate::colours::{self, Colours, NAMED, PARTS};
use crate::options::Options;
use crate::session::{self, Outcome};

/// Why the questions ended early.
pub enum Stop {
    /// The player declined to go on, the input ended, or a signal arrived.
    Left(Outcome),
    Failed(String),
}

impl From<String> for Stop {
    fn from(error: String) -> Self {
        Self::Failed(error)
    }
}

pub struct Dialogue {
    signals: Signals,
    options: Options,
}

impl Dialogue {
    /// Checks the terminal, then runs `script`.
    pub fn run(script: fn(&mut Self) -> Result<Outcome, Stop>) -> Result<Outcome, String> {
        let mut dialogue = Self {
            options: Options::from_environment()?,
            signals: Signals::catch()?,
        };
        let checked = dialogue.check_terminal();
        match checked.and_then(|()| script(&mut dialogue)) {
            Ok(outcome) | Err(Stop::Left(outcome)) => Ok(outcome),
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    /// The script of `snake-colours`.
    pub fn choose_colours_and_play(&mut self) -> Result<Outcome, Stop> {
        self.choose_colours()?;
        Ok(session::play(&mut self.signals, self.options)?)
    }

    /// The script of `snake-play`.
    pub fn play_modes(&mut self) -> Result<Outcome, Stop> {
        if self.confirm("Choose the colours?")? {
            self.choose_colours()?;
        }
        loop {
            let options = Options {
                settings: self.choose_mode()?.settings(environment::variable)?,
                asks_afterwards: true,
                ..self.options
            };
            let outcome = session::play(&mut self.signals, options)?;
            let player_is_there = matches!(outcome, Outcome::Ended(_) | Outcome::Quit);
            if !player_is_there || !self.confirm("Play another mode?")? {
                return Ok(outcome);
            }
        }
    }

    fn check_terminal(&mut self) -> Result<(), Stop> {
        let report = termcaps::print_report(&self.options.settings)?;
        if report.fatal {
            return Err(Stop::Failed(
                "snake cannot be played on a terminal that cannot move the cursor".to_owned(),
            ));
        }
        if report.problems > 0 && !self.confirm("Go on all the same?")? {
            return Err(Stop::Left(Outcome::Quit));
        }
        Ok(())
    }

    fn choose_colours(&mut self) -> Result<(), Stop> {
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
        Ok(output::print(format!(
            "\nTo have these colours again:\n{}={}\n",
            colours::VARIABLE,
            self.options.colours
        ))?)
    }

    fn ask_colour(&mut self, subject: &str, default: Colour) -> Result<Colour, Stop> {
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

    fn choose_mode(&mut self) -> Result<&'static Mode, Stop> {
        output::print(modes::menu())?;
        loop {
            let answer = self.ask(&format!("Mode (0 to {}, or q to leave): ", MODES.len() - 1))?;
            if answer.eq_ignore_ascii_case("q") {
                return Err(Stop::Left(Outcome::Quit));
            }
            let number = answer.parse().ok();
            match number.and_then(|number: usize| MODES.get(number)) {
                Some(mode) => return Ok(mode),
                None => output::print(format!("There is no mode {answer:?}.\n"))?,
            }
        }
    }

    /// Asks a question that is answered with yes or no. The default is no.
    fn confirm(&mut self, question: &str) -> Result<bool, Stop> {
        let answer = self.ask(&format!("\n{question} [y/N] "))?;
        Ok(answer.starts_with(['y', 'Y']))
    }

    fn ask(&mut self, prompt: &str) -> Result<String, Stop> {
        output::print(prompt)?;
        input::read_line(&mut self.signals).or_else(|event: Event| {
            // No Enter was typed, so the cursor is still after the prompt.
            output::print("\n")?;
            Err(Stop::Left(Outcome::of(event)))
        })
    }
}
