//! Runs one round, saves its score and its recording, and prints the table.

use std::fmt::Display;
use std::ops::ControlFlow;

use common::history::Keeper;
use common::input::Event;
use common::recording::{Ending, Origin};
use common::screen::{Cursor, Screen, Size};
use common::signals::{Signal, Signals};
use common::{output, terminfo};
use scores::greed::GreedTable;
use scores::{Contest, Notice, Player, Store};

use crate::round::{FORMAT, Round};
use crate::ui::{Palette, Ui};

/// How a session ended.
pub struct Report {
    pub round: Round,
    /// Whether the score entered a table. `None` if no table was offered it.
    pub entered: Option<bool>,
}

/// The result of saving a score: the text to print, and [`Report::entered`].
struct Saved {
    listing: Vec<u8>,
    entered: Option<bool>,
}

/// `begin` makes the round, given the screen's size. `notice` is shown until the first move.
pub fn run(
    store: &Store<GreedTable>,
    notice: Option<&str>,
    begin: impl FnOnce(Size) -> Round,
) -> Result<Report, String> {
    let palette = Palette::from_environment();
    let mut signals = Signals::catch()?;
    let mut screen = Screen::open(&mut signals, Cursor::Visible)?;
    let mut round = begin(screen.size());
    round.highlight |= palette.starts_highlighted;
    let mut keeper = Keeper::new(FORMAT.game, round.is_practice);
    let last_event = play(
        Ui::new(&mut screen, &palette, notice),
        &mut round,
        &mut keeper,
    );

    // Closing a screen whose output is stuck would block, so such a screen stays open until after the save.
    let mut screen = Some(screen);
    if !output::is_stalled() {
        screen = None;
    }
    let mut notices = Vec::new();
    let is_unchanged = round.origin == Origin::Resumed && !round.has_new_move;
    let saved = (!round.is_practice && !is_unchanged).then(|| {
        save(store, &round, &mut |notice| match notice {
            Notice::WaitingForLock(_) if !output::is_stalled() => warn(notice),
            _ => notices.push(notice.to_string()),
        })
    });
    if round.has_new_move {
        let recording = round.recording(Ending::by(last_event));
        notices.extend(keeper.keep(recording, &round.game.board().category()));
    }
    drop(screen);

    notices.iter().for_each(warn);
    let Some(Saved { listing, entered }) = saved.transpose()? else {
        return Ok(Report {
            round,
            entered: None,
        });
    };
    if last_event != Event::Signal(Signal::Terminate) {
        output::print([&b"\n\n"[..], &listing].concat())?;
    }
    Ok(Report { round, entered })
}

/// Plays until the round ends, and returns the event that ended it.
fn play(mut ui: Ui, round: &mut Round, keeper: &mut Keeper) -> Event {
    loop {
        if let ControlFlow::Break(event) = ui.take_turn(round) {
            return event;
        }
        if round.has_new_move {
            keeper.mark_running();
        }
    }
}

/// The listing is the table with the new row in standout, or just the result if the table is for another board.
fn save(
    store: &Store<GreedTable>,
    round: &Round,
    notify: &mut dyn FnMut(Notice),
) -> Result<Saved, String> {
    let (player, time) = (Player::current(), scores::now());
    let (board, score) = (round.game.board(), round.game.score());
    let contest = match round.origin {
        Origin::Fair => Contest::Fair,
        _ => Contest::Seeded,
    };
    let mut new_row = None;
    let mut insert = |table: &mut GreedTable| {
        new_row = table.insert_on(board.in_table(), &player.user, time, score);
        new_row.is_some()
    };
    let table = store
        .save(contest, &mut insert, notify)
        .map_err(|error| format!("your score of {score} was not saved: {error}"))?;
    if !table.takes(board.in_table()) {
        let percentage = board.in_table().percentage(score);
        let result = format!("You scored {score} ({percentage:.2}%) on {board}.");
        let mut listing = terminfo::in_standout(result.as_bytes());
        listing.extend(b"\ngreed-replay lists your best on each board.\n");
        return Ok(Saved {
            listing,
            entered: None,
        });
    }
    let mut lines = table.lines();
    if let Some(row) = new_row {
        lines[row] = terminfo::in_standout(&lines[row]);
    }
    Ok(Saved {
        listing: lines.concat(),
        entered: Some(new_row.is_some()),
    })
}

pub fn warn(message: impl Display) {
    output::warn(format_args!("greed: {message}"));
}
