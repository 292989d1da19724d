//! Runs one round, saves its score and its recording, and prints the table.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow::Break;
use std::time::{Duration, Instant};

use common::error::Result;
use common::process::output;
use common::process::signals::{Signal, Signals};
use common::scope::Scope;
use common::size::Size;
use common::sys::player::Player;
use common::terminal::event::Event;
use common::terminal::screen::{Cursor, Screen, Sizing};
use common::terminal::terminfo;
use replay::{DatedScore, Ending, Offer, Round, Summary};
use scores::format::greed::{GreedTable, Record};
use scores::{LockWait, Notice, Store, Table};

use crate::game::{Board, Game};
use crate::play::{Play, heading_of};
use crate::ui::{Palette, Ui};

/// Without this, a first place in the personal table looks like one on the whole site.
const PERSONAL_HEADING: &[u8] =
    b"Your personal table (seeded and resumed games stay off the site's):\n";

/// A key that comes this long after "Hit any key.." is an answer to it. A held key would have repeated sooner.
const TIME_TO_NOTICE: Duration = Duration::from_secs(1);

/// How the save of a round went.
struct Saved {
    /// The table to print, if the score was offered to one.
    listing: Result<Option<Vec<u8>>>,
    notices: Vec<Notice>,
    summary: Summary,
}

impl Saved {
    /// Why the score did not go where it should have.
    fn problem(&self) -> Option<String> {
        let is_problem = |notice: &&Notice| !matches!(notice, Notice::WaitingForLock(_));
        match &self.listing {
            Err(error) => Some(error.to_string()),
            Ok(_) => self.notices.iter().rfind(is_problem).map(Notice::to_string),
        }
    }
}

/// `begin` makes the round, given the screen's size. `notice` is shown until the first move.
pub fn run(
    store: &Store<GreedTable>,
    highlight: bool,
    notice: Option<&str>,
    begin: impl FnOnce(Size) -> Round<Game>,
) -> Result<Summary> {
    let palette = Palette::from_environment();
    let mut signals = Signals::catch()?;
    let mut screen = Screen::open(&mut signals, Cursor::Visible, Sizing::Variables)?;
    let mut play = Play::new(
        begin(screen.size()),
        highlight || palette.starts_highlighted,
    );
    let mut ui = Ui::new(&mut screen, &palette, notice);
    let (mut saved, mut prompted_at) = (None, Instant::now());
    let mut last_event = loop {
        // A finished game is saved before it asks for its last key, which may never come.
        if play.round.game().is_over() && saved.is_none() {
            let highlight = play.highlight;
            ui.show_while_saving(play.round.game(), highlight, None);
            let result = save(store, &mut play.round, Ending::Over, |game, notice| {
                ui.show_while_saving(game, highlight, Some(&notice.to_string()));
                Some(notice)
            });
            ui.warning = result.problem();
            (saved, prompted_at) = (Some(result), Instant::now());
        }
        if let Break(event) = ui.take_turn(&mut play) {
            break event;
        }
    };

    // A move key may have been meant for the game that has just ended. A player who presses any other
    // key means to leave, and may be typing their next command already.
    let is_deliberate = |key| heading_of(key).is_none();
    let may_be_stray =
        play.round.game().is_over() && matches!(last_event, Event::Key(key) if !is_deliberate(key));
    let returns_to_watch = play.round.returns_to_watch();
    // `watch` goes on at once, so its keys are discarded while the game is still on the screen.
    if may_be_stray && returns_to_watch && prompted_at.elapsed() < TIME_TO_NOTICE {
        let departure = screen.discard_keys(is_deliberate).break_value();
        last_event = departure.unwrap_or(last_event);
    }
    let discards_keys = may_be_stray && !returns_to_watch;
    // Closing a screen whose output is stuck would block, so such a screen stays open until after the save.
    if !output::is_stalled() {
        screen.close(discards_keys);
    }
    let ending = Ending::by(last_event);
    let print_at_once = |_: &Game, notice| {
        warn(notice);
        None
    };
    let mut saved = saved.unwrap_or_else(|| save(store, &mut play.round, ending, print_at_once));
    saved.summary.ends_program = ending.ends_program();
    screen.close(discards_keys);

    saved.notices.iter().for_each(warn);
    saved.summary.warning.iter().for_each(warn);
    if let Some(listing) = saved.listing?
        && last_event != Event::Signal(Signal::Terminate)
    {
        output::print([&b"\n\n"[..], &listing].concat())?;
    }
    if discards_keys {
        let _ = screen.discard_keys(|_| false);
    }
    Ok(saved.summary)
}

/// Saves the score and then the recording. `show_wait` tells the player that the save is waiting for
/// a lock, and returns that notice if it should be printed at the end too.
fn save(
    store: &Store<GreedTable>,
    round: &mut Round<Game>,
    ending: Ending,
    mut show_wait: impl FnMut(&Game, Notice) -> Option<Notice>,
) -> Saved {
    let (offer, game, mut notices) = (round.offer(), round.game(), Vec::new());
    let mut notify = |notice| match notice {
        Notice::WaitingForLock(_) if !output::is_stalled() => {
            notices.extend(show_wait(game, notice))
        }
        _ => notices.push(notice),
    };
    let listing = offer.map(|offer| save_score(store, game, &offer, &mut notify));
    Saved {
        listing: listing.transpose(),
        notices,
        summary: round.finish(ending),
    }
}

/// Whether a fair game on `board` could enter the site-wide table. In doubt, it could.
pub fn site_table_takes(store: &Store<GreedTable>, board: Board) -> bool {
    let takes_other_board = || {
        let table = store.read_current(LockWait::Never, &mut drop);
        table.map_or(true, |table| table.takes(board.in_table()))
    };
    store.uses_site_table() && (board == Board::default() || takes_other_board())
}

/// Saves the game's score. Returns the text to print: the table with the new row in standout,
/// or just the score if the table is for another board.
fn save_score(
    store: &Store<GreedTable>,
    game: &Game,
    offer: &Offer,
    notify: &mut dyn FnMut(Notice),
) -> Result<Vec<u8>> {
    let player = Player::current();
    let (board, score) = (game.board(), game.score());
    let mut new_row = None;
    let mut insert = |table: &mut GreedTable| {
        let if_own = |row: &Record| {
            let (time, score) = (row.time, row.score.into());
            let is_own = row.board == board.in_table() && row.is_by(&player.user);
            is_own.then_some(DatedScore { time, score })
        };
        let own_rows = Vec::from_iter(table.entries().iter().map(if_own));
        new_row = offer.rows_to_replace(&own_rows).and_then(|replaced| {
            replaced.iter().rev().for_each(|&row| table.remove(row));
            table.insert(board.in_table(), &player.user, offer.time, score)
        });
        new_row.is_some()
    };
    let table = store
        .save(offer.scope, &mut insert, notify)
        .map_err(|error| format!("your score of {score} was not saved: {error}"))?;
    if !table.takes(board.in_table()) {
        let percentage = board.in_table().percentage(score);
        let result = format!("You scored {score} ({percentage:.2}%) on {board}.");
        let mut listing = terminfo::in_standout(result.as_bytes());
        listing.extend(b"\ngreed-replay lists your best on each board.\n");
        return Ok(listing);
    }
    let mut lines = table.lines();
    if let Some(row) = new_row {
        lines[row] = terminfo::in_standout(&lines[row]);
    }
    if offer.scope == Scope::Personal && store.has_site_table() && io::stdout().is_terminal() {
        lines.insert(0, PERSONAL_HEADING.to_vec());
    }
    Ok(lines.concat())
}

pub fn warn(message: impl Display) {
    output::warn(format_args!("greed: {message}"));
}
