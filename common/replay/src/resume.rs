//! The `resume` command: chooses a game, lets the player go on, and says what became of the score.

use common::output;
use common::recording::Origin;

use crate::history::{History, KeptGame};
use crate::parse::is_unfinished;
use crate::program::{Outcome, Program, program_name, warn};
use crate::replay::{Position, Replay};
use crate::rules::{Rules, Setup};
use crate::source::{Finder, GameName, Source};
use crate::takeover::{self, Takeover};
use crate::timeline::Timeline;

/// Continues `game`. With none, it takes over a running game, or else picks an unfinished one.
/// Like the other commands here, it returns `Ok(false)` if the game has already printed an error.
pub fn resume<G: Program>(finder: &mut Finder<G>, game: Option<GameName>) -> Result<bool, String> {
    let (replay, which) = match game {
        Some(game) => (finder.load_for_screen(&game)?, "the game".to_owned()),
        None => match takeover::offer::<G>()? {
            Takeover::Accepted(source) => (source.load()?, "the game".to_owned()),
            Takeover::NothingRunning => {
                let (number, replay) = newest_unfinished(finder)?;
                (replay, format!("game {number}"))
            }
            Takeover::Declined => {
                let name = program_name::<G>();
                output::print(format!(
                    "Nothing was taken over.\nTo resume another game, give its number from `{name} list'.\n"
                ))?;
                return Ok(true);
            }
        },
    };
    if let Some(ending) = replay.end.ending() {
        return Err(format!(
            "that game is finished ({}); --from-move N retries it",
            ending.word()
        ));
    }
    if replay.origin() == Origin::Solved {
        return Err("the solver's games can only be retried, with --from-move N".to_owned());
    }
    let date = match replay.recording.played {
        Some(time) => format!("{:.16}, ", scores::local_time(time, ' ')),
        None => String::new(),
    };
    let consequence = match G::TABLE {
        _ if replay.is_practice() => "as practice".to_owned(),
        Some(table) if G::fits_table(replay.setup()) => format!("for {} only", table.name()),
        _ => "which cannot set a best".to_owned(),
    };
    let score = replay.end.score();
    let notice = format!("Resuming {which} ({date}score {score}), {consequence}.");
    let position = Timeline::new(&replay).finish();
    play_on(replay.cut_at(position), &notice)
}

/// Lets the player try `game` again from the position after `step` moves.
pub fn retry<G: Program>(
    finder: &mut Finder<G>,
    game: &GameName,
    step: u64,
) -> Result<bool, String> {
    let replay = finder.load_for_screen(game)?;
    replay.check_step(step)?;
    let mut timeline = Timeline::new(&replay);
    timeline.go_to(step);
    if timeline.game().ending().is_some() {
        return Err(format!(
            "--from-move: that game is over after {step} moves; choose an earlier position"
        ));
    }
    let position = timeline.into_position();
    practise(replay, position)
}

pub fn practise<G: Program>(mut replay: Replay<G>, position: Position<G>) -> Result<bool, String> {
    let notice = format!(
        "Practice from move {}. It enters no table and sets no best.",
        position.step
    );
    replay.recording.is_practice = true;
    play_on(replay.cut_at(position), &notice)
}

fn play_on<G: Program>(replay: Replay<G>, notice: &str) -> Result<bool, String> {
    let is_practice = replay.is_practice();
    let table = G::TABLE.filter(|_| !is_practice);
    if let Some(table) = table {
        table.check()?;
    }
    output::print(format!("{notice}\n"))?;
    let line = match (G::play_on(replay, notice)?, table) {
        (Outcome::Reported { succeeded }, _) => return Ok(succeeded),
        (Outcome::NoNewMove, _) => "No new move was made, so nothing was saved.".to_owned(),
        (Outcome::Scored(score), _) if is_practice => {
            format!("You scored {score}. A retry is practice: it enters no table and sets no best.")
        }
        (Outcome::Offered { score, entered }, Some(table)) => {
            let table = table.name();
            if entered {
                format!("A resumed game sets no best or site score, so {score} went to {table}.")
            } else {
                format!("A resumed game sets no best, and {score} did not improve {table}.")
            }
        }
        _ => "A resumed game sets no best, because its seed is known.".to_owned(),
    };
    output::print(line + "\n")?;
    Ok(true)
}

/// The newest game that is unfinished and has not been continued, with its number in the list.
fn newest_unfinished<G: Rules>(finder: &mut Finder<G>) -> Result<(usize, Replay<G>), String> {
    let history = finder.history()?;
    if history.games.is_empty() {
        return Err(History::<G>::why_empty());
    }
    for (index, KeptGame { path, recording }) in history.games.iter().enumerate() {
        if recording.origin == Origin::Solved
            || !recording.claimed_ending().is_none_or(is_unfinished)
        {
            continue;
        }
        let newer_games = &history.games[..index];
        match Source::File(path.clone()).load::<G>() {
            Ok(replay) if replay.end.ending().is_some() => {}
            Ok(replay) if newer_games.iter().any(|newer| continues(newer, &replay)) => {}
            Ok(replay) => return Ok((index + 1, replay)),
            Err(error) => warn::<G>(&error),
        }
    }
    Err("every game is finished or continued; --from-move N retries one".to_owned())
}

/// Whether `newer` is `older`, resumed. A retry does not use up the game that it starts from.
fn continues<G: Rules>(newer: &KeptGame<G>, older: &Replay<G>) -> bool {
    let recording = &newer.recording;
    recording.origin == Origin::Resumed
        && recording.seed == older.seed()
        && recording.is_practice == older.is_practice()
        && recording.setup.category() == older.setup().category()
        && Source::File(newer.path.clone())
            .load::<G>()
            .is_ok_and(|newer| starts_with(newer.moves().runs(), older.moves().runs()))
}

/// Whether one run-length encoded list of moves begins with another.
fn starts_with(moves: &[(char, u64)], start: &[(char, u64)]) -> bool {
    let Some((&(last_letter, last_count), whole_runs)) = start.split_last() else {
        return true;
    };
    match moves.strip_prefix(whole_runs) {
        Some([(letter, count), ..]) => *letter == last_letter && *count >= last_count,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_last_run_of_a_start_may_be_shorter() {
        let moves = [('e', 5), ('n', 3)];
        for start in [&[][..], &[('e', 2)], &[('e', 5), ('n', 3)]] {
            assert!(starts_with(&moves, start), "{start:?}");
        }
        for start in [
            &[('n', 1)][..],
            &[('e', 6)],
            &[('e', 4), ('n', 1)],
            &[('e', 5), ('n', 3), ('w', 1)],
        ] {
            assert!(!starts_with(&moves, start), "{start:?}");
        }
    }
}
