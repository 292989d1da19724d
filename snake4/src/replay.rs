//! The parts of `snake4-replay` that are snake4's own.

use std::time::Instant;

use common::error::Result;
use common::process::{environment, output};
use replay::{Control, Exit, Program, Round, Summary, Viewer, WatchScreen, WatchStatus};
use scores::Store;
use scores::format::snake4::Snake4Table;

use crate::app::App;
use crate::game::{Game, Level};
use crate::session;
use crate::standings::Standings;
use crate::ui::choice::FrontEndChoice;
use crate::ui::{FrontEnd, Scene};
use crate::x_options::XOptions;

impl Program for Game {
    type Commands = ();
    type CheckOptions = ();
    type WatchOptions = ();

    const PROGRAM: &'static str = "snake4-replay";

    fn watch(viewer: &mut Viewer<Self>) -> Result<Exit> {
        let mut signals = None;
        let opened = FrontEndChoice::from_environment()?
            .with_status_lines(1)
            .open(&XOptions::default(), &mut signals)?;
        // `High` shows the game's final score.
        let standings = Standings {
            high: viewer.replay().end.score(),
            ..Standings::default()
        };
        let mut screen = Watch {
            front_end: opened.front_end,
            standings,
        };
        let exit = viewer.show(&mut screen, false);
        drop(screen);
        // The screen is opened again after each retry, so the reason is given only on leaving.
        if exit != Ok(Exit::Retry) {
            opened.fallback_reason.iter().for_each(output::warn);
        }
        exit
    }

    fn play_on(round: Round<Self>, notice: &str) -> Result<Option<Summary>> {
        let (store, app) = (Store::open()?, App::resuming(round));
        let choice = FrontEndChoice::from_environment()?.with_status_lines(2);
        session::run(&store, &XOptions::default(), choice, app, Some(notice))
    }

    fn check_screen(_: &Level) -> Result<()> {
        // A resumed game has its own seed, but a bad variable is an error wherever snake4 is played.
        environment::seed("SNAKE4_SEED")?;
        FrontEndChoice::from_environment()?.check()
    }

    fn check_table() -> Result<()> {
        Ok(Store::<Snake4Table>::open()?.check_named_file()?)
    }
}

struct Watch<'a> {
    front_end: Box<dyn FrontEnd + 'a>,
    standings: Standings,
}

impl WatchScreen<Game> for Watch<'_> {
    fn draw(&mut self, game: &Game, _: Option<&()>, status: &WatchStatus) -> Result<()> {
        self.front_end.show(Scene {
            game: Some(game),
            latest_game: Some(game),
            paused: false,
            notice: None,
            awaits_start: false,
            standings: &self.standings,
            watch: Some(status),
        })
    }

    fn next_control(&mut self, deadline: Option<Instant>) -> Result<Option<Control>> {
        self.front_end.wait_for_control(deadline)
    }
}
