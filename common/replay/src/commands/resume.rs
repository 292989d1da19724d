//! The `resume` command: chooses a game, lets the player go on, and says what became of the score.

use common::error::Result;
use common::fail;
use common::origin::Origin;
use common::process::{environment, output};
use common::sys::clock;

use super::finder::{Finder, GameName};
use super::takeover;
use crate::ending::Ending;
use crate::history;
use crate::history::listing::{History, KeptGame};
use crate::history::running::RunningGame;
use crate::program::{Program, warn};
use crate::recording::Recording;
use crate::replay::Replay;
use crate::round::{Round, SaveResult, Summary};
use crate::rules::{Rules, Setup};
use crate::source::Source;
use crate::timeline::Timeline;
use crate::watch::Retry;

/// Continues `game`. With none, it takes over a running game, or else picks an unfinished one.
pub fn resume<G: Program>(finder: &mut Finder<G>, game: Option<GameName>) -> Result<()> {
    if let Some(game) = game {
        return continue_game(&finder.load_for_screen(&game)?, "the game");
    }
    let running = history::folder::<G>().map_or(Vec::new(), |folder| RunningGame::all_in(&folder));
    if running.is_empty() {
        let (number, replay) = newest_unfinished(finder)?;
        return continue_game(&replay, &format!("game {number}"));
    }
    match takeover::offer::<G>(running)? {
        Some(source) => continue_game::<G>(&source.load()?, "the game"),
        None => output::print(format!(
            "Nothing was taken over.\nTo resume another game, give its number from `{} list'.\n",
            G::PROGRAM
        )),
    }
}

/// `name` is what the notice calls the game.
fn continue_game<G: Program>(replay: &Replay<G>, name: &str) -> Result<()> {
    let recording = &replay.recording;
    if let Some(ending) = replay.end.ending().map(Ending::word) {
        return fail!("that game is finished ({ending}); --from-move N retries it");
    }
    if recording.origin == Origin::Solved {
        return fail!("the solver's games can only be retried, with --from-move N");
    }
    let date = match recording.played {
        Some(time) => format!("{:.16}, ", clock::local_time(time, ' ')),
        None => String::new(),
    };
    let consequence = if recording.is_practice {
        "as practice".to_owned()
    } else if G::fits_table(&recording.setup) {
        format!("for {} only", table_name::<G>())
    } else {
        "which cannot set a best".to_owned()
    };
    let score = replay.end.score();
    let notice = format!("Resuming {name} ({date}score {score}), {consequence}.");
    play_on(Timeline::new(replay).resume(), &notice)
}

/// Lets the player try `game` again from the position after `step` moves.
pub fn retry<G: Program>(finder: &mut Finder<G>, game: &GameName, step: u64) -> Result<()> {
    let replay = finder.load_for_screen(game)?;
    replay.check_step(step)?;
    let mut timeline = Timeline::new(&replay);
    timeline.go_to(step);
    if timeline.game().ending().is_some() {
        return fail!(
            "--from-move: that game is over after {step} moves; choose an earlier position"
        );
    }
    practise((step, timeline.retry()))
}

pub fn practise<G: Program>((step, round): Retry<G>) -> Result<()> {
    let notice = format!("Practice from move {step}. It enters no table and sets no best.");
    play_on(round, &notice)
}

fn play_on<G: Program>(mut round: Round<G>, notice: &str) -> Result<()> {
    let is_practice = round.is_practice();
    if !is_practice {
        G::check_table()?;
    }
    output::print(format!("{notice}\n"))?;
    round.history = history::folder::<G>();
    let Some(Summary { score, saved, .. }) = G::play_on(round, notice)? else {
        return output::print("No new move was made, so nothing was saved.\n");
    };
    let table = table_name::<G>();
    output::print(match saved {
        _ if is_practice => format!(
            "You scored {score}. A retry is practice: it enters no table and sets no best.\n"
        ),
        SaveResult::Entered => {
            format!("A resumed game sets no best or site score, so {score} went to {table}.\n")
        }
        SaveResult::NotEntered => {
            format!("A resumed game sets no best, and {score} did not improve {table}.\n")
        }
        SaveResult::NotOffered => {
            "A resumed game sets no best, because its seed is known.\n".to_owned()
        }
    })
}

/// The table that takes a resumed game's score, in a few words.
fn table_name<G: Program>() -> String {
    match G::TABLE_VARIABLE {
        Some(name) if environment::variable(name).is_some() => format!("${name}"),
        _ => "your personal table".to_owned(),
    }
}

/// The newest game that is unfinished and has not been continued, with its number in the list.
fn newest_unfinished<G: Program>(finder: &mut Finder<G>) -> Result<(usize, Replay<G>)> {
    let history = finder.history()?;
    if history.games.is_empty() {
        return Err(History::<G>::why_empty().into());
    }
    for (index, KeptGame { path, recording }) in history.games.iter().enumerate() {
        if recording.origin == Origin::Solved || !recording.ending.is_none_or(Ending::is_unfinished)
        {
            continue;
        }
        let mut newer_games = history.games[..index].iter();
        match Source::File(path.clone()).load::<G>() {
            Ok(replay) if replay.end.ending().is_some() => {}
            Ok(replay) if newer_games.any(|newer| continues(newer, &replay.recording)) => {}
            Ok(replay) => return Ok((index + 1, replay)),
            Err(error) => warn::<G>(error),
        }
    }
    fail!("every game is finished or continued; --from-move N retries one")
}

/// Whether `newer` is `older`, resumed. A retry does not use up the game that it starts from.
fn continues<G: Rules>(newer: &KeptGame<G>, older: &Recording<G>) -> bool {
    let begins_with_older = |newer: Replay<G>| {
        let start = newer.recording.moves().take(older.move_count() as usize);
        start.eq(older.moves())
    };
    let recording = &newer.recording;
    recording.origin == Origin::Resumed
        && recording.seed == older.seed
        && recording.is_practice == older.is_practice
        && recording.setup.category() == older.setup.category()
        && Source::File(newer.path.clone())
            .load()
            .is_ok_and(begins_with_older)
}
