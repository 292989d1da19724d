//! The `daily` command: plays, resumes or reports today's game.

use common::day::Day;
use common::error::Result;
use common::process::output;
use common::sys::clock;

use super::daily_result::{DailyResult, print_after_play};
use super::finder::{self, Finder};
use super::{play, resume};
use crate::history;
use crate::program::Program;
use crate::round::Round;

pub fn print_json<G: Program>(mut finder: Finder<G>) -> Result<()> {
    let result = DailyResult::of(finder.history()?, Day::today())?;
    output::print(format!("{}\n", result.json()))
}

pub fn run<G: Program>(mut finder: Finder<G>) -> Result<()> {
    let (now, history) = (clock::now(), finder.history()?);
    let result = DailyResult::of(history, Day::at(now))?;
    if result.is_finished() {
        return output::print(result.text());
    }
    // Without its recording, nothing would show that today's game had been played.
    history::check_room::<G>(0).map_err(|error| format!("today's game cannot start: {error}"))?;
    let Some((entry, replay)) = &result.game else {
        return begin::<G>(now);
    };
    match history.running_parts_of(entry) {
        running if running.is_empty() => resume::go_on(replay),
        running => resume::take_over::<G>(running, "Today's game goes on where it is running."),
    }
}

fn begin<G: Program>(now: i64) -> Result<()> {
    G::check_table()?;
    let (round, today) = (Round::<G>::daily(now, history::folder::<G>()), Day::at(now));
    match play::with_notice(round, &format!("Today's game ({today})."))? {
        Some(_) => print_after_play(&finder::current_history::<G>(), today),
        None => Ok(()),
    }
}
