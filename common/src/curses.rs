//! Entering and leaving curses. Its state is the whole process's, because a panic must reach it.

use std::io::IsTerminal;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Once, OnceLock};

use crate::size::{LARGEST_SIDE, Side};
use crate::system::{self, Modes};
use crate::{environment, output, terminfo};

const FOCUS_REPORTS_ON: &str = "\x1b[?1004h";
const FOCUS_REPORTS_OFF: &str = "\x1b[?1004l";

static SHELL_MODES: OnceLock<Option<Modes>> = OnceLock::new();
static REPORTING_FOCUS: AtomicBool = AtomicBool::new(false);

/// If `TERM` is unknown, ncurses itself says so and exits with status 1.
pub fn enter(sides: [Side; 2]) -> Result<(), String> {
    leave_on_panic();
    SHELL_MODES.get_or_init(Modes::save);
    for side in sides {
        // The only way to keep curses from taking all of an enormous terminal.
        if side.chosen.is_none() && side.at_start > Some(LARGEST_SIDE) {
            system::set_variable(side.variable, LARGEST_SIDE);
        }
    }
    // Not `pancurses::initscr`, which loads all twelve parts of the locale.
    system::adopt_locale_encoding();
    ncurses::initscr();
    if terminfo::moves_cursor() {
        return Ok(());
    }
    leave();
    let name = environment::variable("TERM").unwrap_or_default();
    Err(environment::bad_value(
        "TERM",
        &name,
        "a terminal that can move the cursor",
    ))
}

/// Until [`leave`].
pub fn report_focus() {
    REPORTING_FOCUS.store(true, Relaxed);
    let _ = output::print(FOCUS_REPORTS_ON);
}

pub fn leave() {
    if ncurses::isendwin() {
        return;
    }
    system::even_in_background(|| {
        if REPORTING_FOCUS.swap(false, Relaxed) {
            let _ = output::print(FOCUS_REPORTS_OFF);
        }
        pancurses::endwin();
        // The watchdog has taken a stuck terminal away from curses.
        if let Some(Some(modes)) = SHELL_MODES.get()
            && !std::io::stdout().is_terminal()
        {
            modes.restore();
        }
    });
}

/// Panics abort, so `Drop` never runs; and the message must not land on a screen that is about to go.
fn leave_on_panic() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            leave();
            report(panic);
        }));
    });
}
