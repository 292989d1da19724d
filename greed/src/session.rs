//! One game, from its first screen to its saved score and the listing.

use std::fmt::Display;

use common::input::Event;
use common::recording::{Ending, Origin};
use common::screen::{Cursor, Screen, Size};
use common::signals::{Signal, Signals};
use common::{history, output, terminfo};
use scores::greed::GreedTable;
use scores::{Contest, Notice, Player, Store};

use crate::palette::Palette;
use crate::round::Round;
use crate::ui;

/// `begin` is told the screen's size.
pub fn run(store: &Store<GreedTable>, begin: impl FnOnce(Size) -> Round) -> Result<(), String> {
    store
        .check_named_file()
        .map_err(|error| error.to_string())?;
    let palette = Palette::from_environment();
    let mut signals = Signals::catch()?;
    let mut screen = Screen::open(&mut signals, Cursor::Visible)?;
    let mut round = begin(screen.size());
    round.highlight |= palette.starts_highlighted;
    let last_event = ui::run(&mut screen, &mut round, &palette);

    // Saving never waits for the screen, so one that is stuck is closed only afterwards.
    let stuck = Some(screen).filter(|_| output::is_stalled());
    let mut notices = Vec::new();
    let listing = save(store, &round, &mut |notice| match notice {
        Notice::WaitingForLock(_) if !output::is_stalled() => warn(notice),
        _ => notices.push(notice.to_string()),
    });
    if !round.moves.runs().is_empty() {
        let recording = round.recording(Ending::by(last_event));
        notices.extend(history::keep(recording, &round.game.board().category()));
    }
    drop(stuck);
    notices.iter().for_each(warn);
    let listing = listing?;
    if last_event != Event::Signal(Signal::Terminate) {
        output::print([&b"\n\n"[..], &listing].concat())?;
    }
    Ok(())
}

/// Returns the table's listing with the new row, if any, in standout.
fn save(
    store: &Store<GreedTable>,
    round: &Round,
    tell: &mut dyn FnMut(Notice),
) -> Result<Vec<u8>, String> {
    let (player, time) = (Player::current(), scores::now());
    let (board, score) = (round.game.board(), round.game.score());
    let contest = if round.origin == Origin::Fair {
        Contest::Fair
    } else {
        Contest::Seeded
    };
    let mut new_row = None;
    let mut insert = |table: &mut GreedTable| {
        new_row = table.insert_on(board.in_table(), &player.user, time, score);
        new_row.is_some()
    };
    let table = store
        .save(contest, &mut insert, tell)
        .map_err(|error| format!("your score of {score} was not saved: {error}"))?;
    let mut lines = table.lines();
    if let Some(row) = new_row {
        lines[row] = terminfo::in_standout(&lines[row]);
    }
    if !table.takes(board.in_table()) {
        let share = board.in_table().percentage(score);
        let note = format!(
            "\nYou scored {score} ({share:.2}%) on {board}. greed-replay lists the bests on other boards.\n"
        );
        lines.push(note.into_bytes());
    }
    Ok(lines.concat())
}

pub fn warn(message: impl Display) {
    output::warn(format_args!("greed: {message}"));
}
