//! The parts of `snake-replay` that are the snake's own.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use common::error::Result;
use common::process::signals::Signals;
use common::terminal::screen::{Cursor, Screen, Sizing};
use common::terminal::{prompt, terminfo};
use replay::{Exit, Program, Replayable, Round, Summary, Viewer};

use crate::colours::Colours;
use crate::play::Play;
use crate::recording::SnakeSetup;
use crate::session;
use crate::settings::Settings;
use crate::ui::{SMALLEST_VIEW, Ui};
use crate::view::View;

impl Program for View {
    type Commands = ();
    type CheckOptions = ();
    type WatchOptions = ();

    const PROGRAM: &'static str = "snake-replay";

    fn watch(viewer: &mut Viewer<Self>) -> Result<Exit> {
        let (colours, mut signals) = (Colours::from_environment()?, Signals::catch()?);
        // A game with no time-out is watched at a steady pace, so it may flash here and not in play.
        let as_watched = Settings {
            wait: Some(viewer.replay().end.pace()),
            ..viewer.replay().end.game.settings()
        };
        if !may_show(&as_watched, &mut signals)? {
            return Ok(Exit::Quit);
        }
        let screen = Screen::open(&mut signals, Cursor::Hidden, Sizing::Variables)?;
        viewer.show(&mut Ui::scrolling(screen, colours, None), false)
    }

    fn play_on(round: Round<Self>, notice: &str) -> Result<Option<Summary>> {
        let (colours, mut signals) = (Colours::from_environment()?, Signals::catch()?);
        let play = Play::new(round, true);
        if !may_show(&play.game().settings(), &mut signals)? {
            return Ok(None);
        }
        let screen = Screen::open(&mut signals, Cursor::Hidden, Sizing::Variables)?;
        let ui = Ui::scrolling(screen, colours, Some(notice));
        Ok(Some(session::run(ui, play)?.summary))
    }

    fn check_screen(setup: &SnakeSetup) -> Result<()> {
        Colours::from_environment()?;
        terminfo::check_usable(setup.screen.within(SMALLEST_VIEW), Sizing::Variables)
    }
}

/// Asks before showing a game that flashes, unless the player has agreed already.
fn may_show(settings: &Settings, signals: &mut Signals) -> Result<bool> {
    const QUESTION: &str = "WARNING: this game flashes rapidly, and may trigger seizures in people with\n\
                            photosensitive epilepsy. Go on?";
    static HAS_AGREED: AtomicBool = AtomicBool::new(false);
    if !settings.flashes() || HAS_AGREED.load(Relaxed) {
        return Ok(true);
    }
    let agrees = prompt::confirm(QUESTION, Some(signals))? == ControlFlow::Continue(true);
    HAS_AGREED.store(agrees, Relaxed);
    Ok(agrees)
}
