//! The parts of `snake-replay` that are the snake's own.

use std::ops::ControlFlow;

use common::error::Result;
use common::process::signals::Signals;
use common::terminal::screen::{Cursor, Screen};
use common::terminal::{prompt, terminfo};
use replay::{Program, Replay, Retry, Round, Rules, Summary};

use crate::colours::Colours;
use crate::play::Play;
use crate::recording::SnakeSetup;
use crate::session;
use crate::settings::Settings;
use crate::ui::Ui;
use crate::view::View;

impl Program for View {
    type Commands = ();
    type CheckOptions = ();

    const PROGRAM: &'static str = "snake-replay";

    fn watch(replay: &Replay<Self>) -> Result<Option<Retry<Self>>> {
        let (colours, mut signals) = (Colours::from_environment()?, Signals::catch()?);
        // A game with no time-out is watched at a steady pace, so it may flash here and not in play.
        let as_watched = Settings {
            wait: Some(replay.end.pace()),
            ..replay.end.game.settings()
        };
        if !may_show(&as_watched, &mut signals)? {
            return Ok(None);
        }
        let screen = Screen::open(&mut signals, Cursor::Hidden)?;
        replay::play_back(replay, &mut Ui::new(screen, colours, None), false)
    }

    fn play_on(round: Round<Self>, notice: &str) -> Result<Option<Summary>> {
        let (colours, mut signals) = (Colours::from_environment()?, Signals::catch()?);
        let play = Play {
            round,
            paused: true,
        };
        if !may_show(&play.game().settings(), &mut signals)? {
            return Ok(None);
        }
        let screen = Screen::open(&mut signals, Cursor::Hidden)?;
        Ok(session::run(Ui::new(screen, colours, Some(notice)), play, false)?.summary)
    }

    fn check_screen(setup: &SnakeSetup) -> Result<()> {
        Colours::from_environment()?;
        terminfo::check_usable(setup.screen)
    }
}

/// Asks before showing a game that flashes.
fn may_show(settings: &Settings, signals: &mut Signals) -> Result<bool> {
    const QUESTION: &str = "WARNING: this game flashes rapidly, and may trigger seizures in people with\n\
                            photosensitive epilepsy. Go on?";
    Ok(!settings.flashes()
        || prompt::confirm(QUESTION, Some(signals))? == ControlFlow::Continue(true))
}
