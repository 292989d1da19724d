//! The `daily` command: plays, resumes or reports today's game.

use common::day::Day;
use common::error::Result;
use common::process::output;

use super::daily_result::{DailyResult, print_after_play};
use super::finder::Finder;
use super::{play, resume};
use crate::history::{self, RunningGame};
use crate::notation::Setup;
use crate::program::Program;
use crate::round::Round;

pub fn print_json<G: Program>(mut finder: Finder<G>) -> Result<()> {
    let result = DailyResult::of(finder.history()?, Day::today())?;
    output::print(format!("{}\n", result.json()))
}

pub fn run<G: Program>(mut finder: Finder<G>) -> Result<()> {
    let today = Day::today();
    let mut running = RunningGame::all::<G>();
    let result = DailyResult::of(finder.history()?, today)?;
    if result.is_finished() {
        return output::print(result.text());
    }
    // Without its recording, nothing would show that today's game had been played.
    history::check_room::<G>(0).map_err(|error| format!("today's game cannot start: {error}"))?;
    running.retain(|game| match &result.replay {
        Some(replay) => game.continues() == Some(replay.recording.id()),
        None => game.day() == Some(today) && game.setup::<G::Setup>().is_daily(),
    });
    match result.replay {
        _ if !running.is_empty() => resume::take_over::<G>(running),
        Some(replay) => resume::go_on(&finder.into_history(), &replay),
        None => begin::<G>(today),
    }
}

fn begin<G: Program>(today: Day) -> Result<()> {
    G::check_table()?;
    let round = Round::<G>::daily(today, history::folder::<G>());
    match play::with_notice(round, &format!("Today's game ({today})."))? {
        Some(_) => print_after_play::<G>(today),
        None => Ok(()),
    }
}
