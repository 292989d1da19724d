//! Runs one round, saves its recording, and prints the closing lines.

use std::ops::ControlFlow::{Break, Continue};

use common::history::Keeper;
use common::input::Event;
use common::recording::{self, Origin};
use common::screen::{Cursor, Screen};
use common::signals::{Signal, Signals};
use common::{output, random};

use crate::game::{self, Ending, Game};
use crate::options::Options;
use crate::round::{FORMAT, Round};
use crate::ui::Ui;

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Ended(Ending),
    Quit,
    /// A hang-up, SIGTERM or the end of input. It counts as quitting, but no question may follow.
    Abandoned,
    /// SIGINT or SIGQUIT.
    Interrupted,
    ScreenTooSmall,
}

impl Outcome {
    /// The outcome of a game that `event` cut short.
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

/// Plays a new game.
pub fn play(signals: &mut Signals, options: Options) -> Result<Outcome, String> {
    let screen = Screen::open(signals, Cursor::Hidden)?;
    if !screen.size().holds(game::SMALLEST) {
        drop(screen);
        return output::print("screen too small\n").map(|()| Outcome::ScreenTooSmall);
    }
    let seed = options.seed.unwrap_or_else(random::fresh_seed);
    let game = Game::new(options.settings, screen.size(), seed);
    let mut round = Round::new(game, seed, Origin::with_seed(options.seed));
    run(
        Ui::new(screen, options.colours, None),
        &mut round,
        options.asks_afterwards,
    )
}

/// Plays `round` to its end. See [`Options::asks_afterwards`].
pub fn run(mut ui: Ui, round: &mut Round, asks_afterwards: bool) -> Result<Outcome, String> {
    let mut keeper = Keeper::new(FORMAT.game, round.is_practice);
    let mut outcome = Outcome::Quit;
    let mut cut_short = recording::Ending::Quit;
    while round.game.ending().is_none() {
        match ui.take_turn(round) {
            Break(event) => {
                (outcome, cut_short) = (Outcome::of(event), recording::Ending::by(event));
                break;
            }
            Continue(()) if round.has_new_move => keeper.mark_running(),
            Continue(()) => {}
        }
    }
    if let Some(ending) = round.game.ending() {
        outcome = Outcome::Ended(ending);
    }
    let mut warning = None;
    if round.has_new_move {
        warning = keeper.keep(
            round.recording(cut_short),
            &round.game.settings().category(),
        );
    }

    let first_line = match outcome {
        Outcome::Ended(Ending::Won) => Some("YOU WIN!\n"),
        Outcome::Ended(Ending::HitWall) => Some("OUCH!\n"),
        Outcome::Ended(Ending::BitItself) => Some("OW!\n"),
        Outcome::Quit | Outcome::Abandoned => Some(""),
        Outcome::Interrupted | Outcome::ScreenTooSmall => None,
    };
    if asks_afterwards
        && matches!(outcome, Outcome::Ended(_) | Outcome::Quit)
        && let Break(event) = ui.discard_keys()
    {
        outcome = Outcome::of(event);
    }
    drop(ui);
    if let Some(warning) = warning {
        output::warn(warning);
    }
    if let Some(first_line) = first_line {
        output::print(format!("{first_line}{}\n", round.game.status()))?;
    }
    Ok(outcome)
}
