//! The parts of `snake4-replay` that are snake4's own.

use std::time::Instant;

use common::error::Result;
use common::process::{environment, output};
use replay::{Control, Program, Replay, Retry, Round, Summary, WatchScreen, WatchStatus};
use scores::format::snake4::Snake4Table;
use scores::{Store, Table};

use crate::app::App;
use crate::game::{Game, Level};
use crate::session;
use crate::standings::Standings;
use crate::ui::choice::FrontEndChoice;
use crate::ui::{Figures, FrontEnd, Scene};
use crate::x_options::XOptions;

impl Program for Game {
    type Commands = ();
    type CheckOptions = ();

    const PROGRAM: &'static str = "snake4-replay";
    const TABLE_VARIABLE: Option<&str> = Some(Snake4Table::FILE_VARIABLE);

    fn watch(replay: &Replay<Self>) -> Result<Option<Retry<Self>>> {
        let mut signals = None;
        let opened = FrontEndChoice::from_environment()?
            .for_watching()
            .open(&XOptions::default(), &mut signals)?;
        // `High` shows the game's final score.
        let standings = Standings {
            high: replay.end.score(),
            ..Standings::default()
        };
        let mut screen = Watch {
            front_end: opened.front_end,
            standings,
        };
        let retry = replay::play_back(replay, &mut screen, false);
        drop(screen);
        opened.fallback_reason.iter().for_each(output::warn);
        retry
    }

    fn play_on(round: Round<Self>, notice: &str) -> Result<Option<Summary>> {
        let (store, app) = (Store::open()?, App::resuming(round));
        let choice = FrontEndChoice::from_environment()?;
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
    fn draw(&mut self, game: &Game, status: &WatchStatus) -> Result<()> {
        self.front_end.show(Scene {
            game: Some(game),
            figures: Figures::of(game),
            paused: false,
            notice: None,
            standings: &self.standings,
            watch: Some(status),
        })
    }

    fn next_control(&mut self, deadline: Option<Instant>) -> Result<Option<Control>> {
        self.front_end.wait_for_control(deadline)
    }
}
