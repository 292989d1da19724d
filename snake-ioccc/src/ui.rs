//! The game on a terminal.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Instant;

use common::direction::Direction;
use common::input::Event;
use common::recording::{self, Moves, Origin};
use common::screen::{Cursor, Screen, Size};
use common::signals::{Signal, Signals};
use common::style::Style;
use common::{environment, history, output, random};

use crate::colours::Colours;
use crate::game::{self, Canvas, Cell, Ending, Mark};
use crate::round::Round;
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
    if !screen.size().holds(game::SMALLEST) {
        drop(screen);
        return output::print("screen too small\n").map(|()| Outcome::ScreenTooSmall);
    }
    let round = Round::new(
        setup.settings,
        screen.size(),
        setup.seed.unwrap_or_else(random::fresh_seed),
    );
    let sitting = Sitting {
        screen,
        colours: setup.colours,
        round,
        moves: Moves::default(),
    };
    sitting.finish(Origin::with_seed(setup.seed), setup.asks_afterwards)
}

/// A round on the screen.
pub struct Sitting<'a> {
    pub screen: Screen<'a>,
    pub colours: Colours,
    pub round: Round,
    pub moves: Moves,
}

impl Sitting<'_> {
    /// Plays to the end, keeps the game, and prints its closing lines.
    pub fn finish(mut self, origin: Origin, asks_afterwards: bool) -> Result<Outcome, String> {
        let last_event = self.run();
        let Self {
            mut screen,
            round,
            moves,
            ..
        } = self;
        let mut outcome = round.ending.map_or(Outcome::of(last_event), Outcome::Ended);
        let complaint = Some(moves)
            .filter(|moves| !moves.runs().is_empty())
            .and_then(|moves| {
                let recording = round.recording(moves, origin, recording::Ending::by(last_event));
                history::keep(recording, &round.settings.category())
            });
        let verdict = match outcome {
            Outcome::Ended(Ending::Won) => Some("YOU WIN!\n"),
            Outcome::Ended(Ending::HitWall) => Some("OUCH!\n"),
            Outcome::Ended(Ending::BitItself) => Some("OW!\n"),
            Outcome::Quit | Outcome::Abandoned => Some(""),
            Outcome::Interrupted | Outcome::ScreenTooSmall => None,
        };
        if asks_afterwards
            && matches!(outcome, Outcome::Ended(_) | Outcome::Quit)
            && let Break(event) = screen.discard_keys()
        {
            outcome = Outcome::of(event);
        }
        drop(screen);
        complaint.iter().for_each(output::warn);
        if let Some(verdict) = verdict {
            output::print(format!("{verdict}{}\n", round.game.status()))?;
        }
        Ok(outcome)
    }

    /// Returns the last event.
    fn run(&mut self) -> Event {
        let mut event = Event::Resize;
        while self.round.ending.is_none() {
            let Round { game, size, .. } = &mut self.round;
            for cell in game.canvas.take_changed() {
                put(&mut self.screen, &game.canvas, cell, self.colours);
            }
            if event == Event::Resize {
                draw_all(&mut self.screen, &game.canvas, *size, self.colours);
            }
            let wait = self
                .round
                .settings
                .wait
                .filter(|_| self.round.heading().is_some());
            let input = self
                .screen
                .next_input_in(self.round.size, wait.map(|wait| Instant::now() + wait));
            let Some(next) = input.event() else { continue };
            event = next;
            let flow = match event {
                Event::Key(key) => self.round.turn(Some(key), &mut self.moves),
                Event::Timeout => self.round.turn(None, &mut self.moves),
                Event::Resize => Continue(()),
                Event::Signal(_) | Event::EndOfInput => Break(()),
            };
            if flow.is_break() {
                break;
            }
        }
        event
    }
}

pub fn draw_all(screen: &mut Screen, canvas: &Canvas, size: Size, colours: Colours) {
    screen.erase();
    for row in 0..size.rows {
        for column in 0..size.columns {
            put(screen, canvas, Cell { row, column }, colours);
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
