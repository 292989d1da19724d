//! greed: eat a field of digits until you run out of moves.
//!
//! A clone of version 4.2 of the game by Matthew Day and Eric S. Raymond.

#![forbid(unsafe_code)]

mod game;
mod options;
mod palette;
mod play;
mod ui;

use std::error::Error;
use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::process::ExitCode;

use common::input::Event;
use common::screen::{Cursor, Screen};
use common::signals::{Signal, Signals};
use common::{environment, output, random, terminfo};
use scores::greed::GreedTable;
use scores::{Contest, Notice, Player, Store};

use crate::game::Game;
use crate::options::Request;
use crate::palette::Palette;
use crate::play::Play;

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        warn(error);
        ExitCode::FAILURE
    })
}

fn run() -> Result<ExitCode, Box<dyn Error>> {
    let store = Store::<GreedTable>::open()?;
    let mut arguments = std::env::args_os();
    let program = arguments.next().unwrap_or_default();
    match options::parse(&arguments.collect::<Vec<OsString>>()) {
        Request::Play { highlight } => play(&store, highlight)?,
        Request::ListScores => output::print(store.read_current(&mut warn)?.lines().concat())?,
        Request::Usage => {
            output::warn_bytes(&[b"Usage: ", program.as_bytes(), b" [-p] [-s]"].concat());
            return Ok(ExitCode::FAILURE);
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn play(store: &Store<GreedTable>, highlight: bool) -> Result<(), Box<dyn Error>> {
    let seed = environment::seed("GREED_SEED")?;
    store.check_named_file()?;
    let palette = Palette::parse(
        environment::variable("GREEDOPTS")
            .unwrap_or_default()
            .as_bytes(),
    );
    let game = Game::new(seed.unwrap_or_else(random::fresh_seed));
    let mut play = Play::new(game, highlight || palette.starts_highlighted);

    let mut signals = Signals::catch()?;
    let mut screen = Screen::open(&mut signals, Cursor::Visible)?;
    let ending = ui::run(&mut screen, &mut play, &palette);

    // Saving never waits for the screen, so one that is stuck is closed only afterwards.
    let stuck = Some(screen).filter(|_| output::is_stalled());
    let mut notices = Vec::new();
    let mut tell = |notice: Notice| match notice {
        Notice::WaitingForLock(_) if !output::is_stalled() => warn(notice),
        _ => notices.push(notice),
    };
    let listing = record(
        store,
        Contest::with_seed(seed),
        play.game.score(),
        &mut tell,
    );
    drop(stuck);
    notices.iter().for_each(warn);
    let listing = listing?;
    if ending != Event::Signal(Signal::Terminate) {
        output::print([&b"\n\n"[..], &listing].concat())?;
    }
    Ok(())
}

/// Saves the score, and returns the table's listing with the new row, if any, in standout.
fn record(
    store: &Store<GreedTable>,
    contest: Contest,
    score: i32,
    tell: &mut dyn FnMut(Notice),
) -> Result<Vec<u8>, String> {
    let (player, time) = (Player::current(), scores::now());
    let mut new_row = None;
    let mut insert = |table: &mut GreedTable| {
        new_row = table.insert(&player.user, time, score);
        new_row.is_some()
    };
    let mut lines = store
        .save(contest, &mut insert, tell)
        .map_err(|error| format!("your score of {score} was not saved: {error}"))?
        .lines();
    if let Some(row) = new_row {
        lines[row] = terminfo::in_standout(&lines[row]);
    }
    Ok(lines.concat())
}

fn warn(message: impl std::fmt::Display) {
    output::warn(format_args!("greed: {message}"));
}
