//! The programs round the game: the terminal check, and the questions about colours and modes.

pub mod modes;
pub mod termcaps;

use common::input::{self, Event};
use common::signals::Signals;
use common::{environment, output};

use crate::colours::{self, Colours, NAMED, PARTS};
use crate::options::Options;
use crate::session::{self, Outcome};
use modes::MODES;

/// Why the questions stopped short.
enum Stop {
    Left(Outcome),
    Failed(String),
}

impl From<String> for Stop {
    fn from(error: String) -> Self {
        Self::Failed(error)
    }
}

struct Dialogue {
    signals: Signals,
    options: Options,
}

/// `snake-colours`.
pub fn colours_then_play() -> Result<Outcome, String> {
    Dialogue::hold(|dialogue| {
        dialogue.choose_colours()?;
        Ok(session::play(&mut dialogue.signals, dialogue.options)?)
    })
}

/// `snake-play`.
pub fn play_modes() -> Result<Outcome, String> {
    Dialogue::hold(|dialogue| {
        if dialogue.agrees("\nChoose the colours?")? {
            dialogue.choose_colours()?;
        }
        loop {
            let settings = dialogue.choose_mode()?.settings(environment::variable)?;
            match session::play(
                &mut dialogue.signals,
                Options {
                    settings,
                    asks_afterwards: true,
                    ..dialogue.options
                },
            )? {
                Outcome::Ended(_) | Outcome::Quit if dialogue.agrees("\nPlay another mode?")? => {}
                outcome => return Ok(outcome),
            }
        }
    })
}

impl Dialogue {
    /// Checks the terminal, then runs `script`.
    fn hold(script: fn(&mut Self) -> Result<Outcome, Stop>) -> Result<Outcome, String> {
        let mut dialogue = Self {
            options: Options::from_environment()?,
            signals: Signals::catch()?,
        };
        match dialogue
            .check_terminal()
            .and_then(|()| script(&mut dialogue))
        {
            Ok(outcome) | Err(Stop::Left(outcome)) => Ok(outcome),
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    fn check_terminal(&mut self) -> Result<(), Stop> {
        let report = termcaps::check(&self.options.settings)?;
        output::print(report.text)?;
        if report.fatal {
            return Err(Stop::Failed(
                "snake cannot be played on a terminal that cannot move the cursor".to_owned(),
            ));
        }
        if report.problems > 0 && !self.agrees("\nGo on all the same?")? {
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
            "\n{}\nAnything else keeps the colour in brackets.\n\n",
            choices.join("  ")
        ))?;
        let Colours(mut styles) = self.options.colours;
        for (part, style) in PARTS.into_iter().zip(&mut styles) {
            for (layer, colour) in [
                ("foreground", &mut style.foreground),
                ("background", &mut style.background),
            ] {
                let answer = self.ask(&format!("{part} {layer} [{}]: ", colours::name(*colour)))?;
                *colour = colours::colour(&answer).unwrap_or(*colour);
            }
        }
        self.options.colours = Colours(styles);
        Ok(output::print(format!(
            "\nTo have these colours again:\n{}={}\n",
            colours::VARIABLE,
            self.options.colours
        ))?)
    }

    fn choose_mode(&mut self) -> Result<&'static modes::Mode, Stop> {
        output::print(modes::menu())?;
        loop {
            let answer = self.ask(&format!("Mode (0 to {}, or q to leave): ", MODES.len() - 1))?;
            if answer.eq_ignore_ascii_case("q") {
                return Err(Stop::Left(Outcome::Quit));
            }
            match answer
                .parse()
                .ok()
                .and_then(|number: usize| MODES.get(number))
            {
                Some(mode) => return Ok(mode),
                None => output::print(format!("There is no mode {answer:?}.\n"))?,
            }
        }
    }

    fn agrees(&mut self, question: &str) -> Result<bool, Stop> {
        Ok(self
            .ask(&format!("{question} [y/N] "))?
            .starts_with(['y', 'Y']))
    }

    fn ask(&mut self, prompt: &str) -> Result<String, Stop> {
        output::print(prompt)?;
        input::read_line(&mut self.signals).or_else(|event: Event| {
            output::print("\n")?;
            Err(Stop::Left(Outcome::of(event)))
        })
    }
}
