//! The parts of `greed-replay` that are greed's own.

use clap::Args;
use common::error::Result;
use common::process::signals::Signals;
use common::terminal::screen::{Cursor, Screen, Sizing};
use common::terminal::terminfo;
use replay::{Exit, Program, Replay, Reviewer, Round, Setup, Summary, Viewer};
use scores::Store;
use scores::format::greed::GreedTable;

use crate::analysis::{self, BackgroundReview, Command, WatchOptions};
use crate::game::{Board, Game};
use crate::session;
use crate::ui::{self, Palette, Watch};

#[derive(Args)]
pub struct BoardRequirement {
    /// Fail a game on any other board: WIDTHxHEIGHT[:LARGEST]
    #[arg(long, value_parser = analysis::parse_board)]
    board: Option<Board>,
}

impl Program for Game {
    type Commands = Command;
    type CheckOptions = BoardRequirement;
    type WatchOptions = WatchOptions;

    const PROGRAM: &'static str = "greed-replay";
    const HAS_REVIEW: bool = true;

    fn watch(viewer: &mut Viewer<Self>) -> Result<Exit> {
        let (palette, mut signals) = (Palette::from_environment(), Signals::catch()?);
        let hints = palette.starts_highlighted;
        let screen = Screen::open(&mut signals, Cursor::Hidden, Sizing::Variables)?;
        let mut watch = Watch::new(screen, viewer.replay().end.board(), palette);
        viewer.show(&mut watch, hints)
    }

    fn reviewer(replay: &Replay<Self>, options: WatchOptions) -> Option<Box<dyn Reviewer<Self>>> {
        Some(Box::new(BackgroundReview::new(replay, options)))
    }

    fn play_on(round: Round<Self>, notice: &str) -> Result<Option<Summary>> {
        session::run(&Store::open()?, false, Some(notice), |_| round).map(Some)
    }

    fn run(command: Command) -> Result<()> {
        command.run()
    }

    fn required_category(options: BoardRequirement) -> Option<String> {
        Some(options.board?.category())
    }

    fn check_screen(board: &Board) -> Result<()> {
        terminfo::check_usable(ui::size_needed(*board), Sizing::Variables)
    }

    fn check_table() -> Result<()> {
        Ok(Store::<GreedTable>::open()?.check_named_file()?)
    }
}
