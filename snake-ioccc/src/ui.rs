//! The game on a terminal.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};

use common::direction::Direction;
use common::input::Event;
use common::keys::Key;
use common::screen::{Cursor, Screen, Size};
use common::signals::{Signal, Signals};
use common::style::Style;
use common::{environment, output, random};

use crate::colours::Colours;
use crate::game::{self, Canvas, Cell, Ending, Game, Mark};
use crate::settings::Settings;

/// All that the environment says about a game.
#[derive(Clone, Copy)]
pub struct Setup {
    pub settings: Settings,
    pub colours: Colours,
    pub seed: Option<u32>,
    /// Whether a question follows the game, which keys meant for the snake must not answer.
    pub asks_afterwards: bool,
}

impl Setup {
    pub fn from_environment() -> Result<Self, String> {
        Ok(Self {
            settings: Settings::from_environment()?,
            colours: Colours::from_environment()?,
            seed: environment::seed("SNAKE_SEED")?,
            asks_afterwards: false,
        })
    }
}

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Ended(Ending),
    Quit,
    /// By a hang-up, SIGTERM or the end of input: as quitting, but nobody is left to ask anything.
    Abandoned,
    /// By SIGINT or SIGQUIT.
    Interrupted,
    ScreenTooSmall,
}

impl Outcome {
    pub fn of(event: Event) -> Self {
        match event {
            Event::Key(_) => Self::Quit,
            Event::Signal(Signal::Interrupt | Signal::Quit) => Self::Interrupted,
            _ => Self::Abandoned,
        }
    }

    pub fn is_failure(self) -> bool {
        matches!(self, Self::Interrupted | Self::ScreenTooSmall)
    }
}

/// Plays one game and prints its closing lines.
pub fn play(signals: &mut Signals, setup: Setup) -> Result<Outcome, String> {
    let screen = Screen::open(signals, Cursor::Hidden)?;
    let size = screen.size();
    if !size.holds(game::SMALLEST) {
        drop(screen);
        return output::print("screen too small\n").map(|()| Outcome::ScreenTooSmall);
    }
    let (game, flow) = Game::start(
        setup.settings,
        size,
        setup.seed.unwrap_or_else(random::fresh_seed),
    );
    let mut round = Round {
        screen,
        size,
        colours: setup.colours,
        game,
        direction: None,
        paused: false,
    };
    let mut outcome = flow
        .break_value()
        .map_or_else(|| round.run(setup.settings.wait), Outcome::Ended);
    let verdict = match outcome {
        Outcome::Ended(Ending::Won) => "YOU WIN!\n",
        Outcome::Ended(Ending::HitWall) => "OUCH!\n",
        Outcome::Ended(Ending::BitItself) => "OW!\n",
        Outcome::Quit | Outcome::Abandoned => "",
        Outcome::Interrupted | Outcome::ScreenTooSmall => return Ok(outcome),
    };
    if setup.asks_afterwards
        && outcome != Outcome::Abandoned
        && let Break(event) = round.screen.discard_keys()
    {
        outcome = Outcome::of(event);
    }
    let status = round.game.status();
    drop(round);
    output::print(format!("{verdict}{status}\n")).map(|()| outcome)
}

struct Round<'a> {
    screen: Screen<'a>,
    /// The screen's size at the start, which the field keeps.
    size: Size,
    colours: Colours,
    game: Game,
    direction: Option<Direction>,
    paused: bool,
}

impl Round<'_> {
    fn run(&mut self, wait: Option<Duration>) -> Outcome {
        loop {
            if let Break(outcome) = self.turn(wait) {
                return outcome;
            }
        }
    }

    fn turn(&mut self, wait: Option<Duration>) -> ControlFlow<Outcome> {
        for cell in self.game.canvas.take_changed() {
            put(&mut self.screen, &self.game.canvas, cell, self.colours);
        }
        match self.key_or_timeout(wait.filter(|_| self.heading().is_some()))? {
            Some(Key::Arrow(direction)) => (self.direction, self.paused) = (Some(direction), false),
            Some(Key::Char(' ')) => self.paused = !self.paused,
            Some(Key::Char('q' | 'Q')) => return Break(Outcome::Quit),
            // As in the original, any other key hurries the snake along.
            _ => {}
        }
        self.heading().map_or(Continue(()), |direction| {
            self.game.step(direction).map_break(Outcome::Ended)
        })
    }

    /// Where the snake is going, unless it is standing still.
    fn heading(&self) -> Option<Direction> {
        self.direction.filter(|_| !self.paused)
    }

    fn key_or_timeout(&mut self, wait: Option<Duration>) -> ControlFlow<Outcome, Option<Key>> {
        loop {
            match self.screen.wait(wait.map(|wait| Instant::now() + wait)) {
                Event::Key(key) => return Continue(Some(key)),
                Event::Timeout => return Continue(None),
                Event::Resize => {
                    self.screen
                        .hold_until_fits(self.size)
                        .map_break(Outcome::of)?;
                    self.redraw();
                }
                event => return Break(Outcome::of(event)),
            }
        }
    }

    fn redraw(&mut self) {
        self.screen.erase();
        for row in 0..self.size.rows {
            for column in 0..self.size.columns {
                put(
                    &mut self.screen,
                    &self.game.canvas,
                    Cell { row, column },
                    self.colours,
                );
            }
        }
    }
}

fn put(
    screen: &mut Screen,
    canvas: &Canvas,
    cell: Cell,
    Colours([wall, head, body, bug]): Colours,
) {
    let (character, style) = match canvas.get(cell) {
        Mark::Blank => (' ', Style::PLAIN),
        Mark::Text(byte) => (byte.into(), Style::PLAIN.bold()),
        Mark::Wall => ('#', wall),
        Mark::Bug => ('*', bug),
        Mark::Body => ('o', body),
        Mark::Head(None) => ('+', head),
        Mark::Head(Some(Direction::North)) => ('^', head),
        Mark::Head(Some(Direction::East)) => ('>', head),
        Mark::Head(Some(Direction::South)) => ('v', head),
        Mark::Head(Some(Direction::West)) => ('<', head),
    };
    screen.put(cell.row, cell.column, character, style);
}
