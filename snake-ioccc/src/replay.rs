//! The parts of `snake-replay` that are the snake's own.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use common::error::Result;
use common::process::signals::Signals;
use common::terminal::screen::{Cursor, Screen};
use common::terminal::{prompt, terminfo};
use replay::{Exit, Program, Replayable, Round, Summary, Viewer};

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
        let screen = Screen::open(&mut signals, Cursor::Hidden)?;
        viewer.show(&mut Ui::new(screen, colours, None), false)
    }

    fn play_on(round: Round<Self>, notice: &str) -> Result<Option<Summary>> {
        let (colours, mut signals) = (Colours::from_environment()?, Signals::catch()?);
        // In `watch`, the arrows that are still being pressed after a crash would move the position.
        let discards_keys = round.returns_to_watch();
        let play = Play {
            round,
            paused: true,
        };
        if !may_show(&play.game().settings(), &mut signals)? {
            return Ok(None);
        }
        let screen = Screen::open(&mut signals, Cursor::Hidden)?;
        let ui = Ui::new(screen, colours, Some(notice));
        Ok(Some(session::run(ui, play, discards_keys)?.summary))
    }

    fn check_screen(setup: &SnakeSetup) -> Result<()> {
        Colours::from_environment()?;
        terminfo::check_usable(setup.screen)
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
