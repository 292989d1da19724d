//! Entering and leaving curses. The state is global, because the panic hook must be able to reach it.

use std::io::IsTerminal;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Once, OnceLock};

use ncurses::LcCategory;

use super::terminfo;
use crate::process::{environment, output};
use crate::sys::signal;
use crate::sys::tty::Modes;

const FOCUS_REPORTS_ON: &str = "\x1b[?1004h";
const FOCUS_REPORTS_OFF: &str = "\x1b[?1004l";

static SHELL_MODES: OnceLock<Option<Modes>> = OnceLock::new();
static REPORTING_FOCUS: AtomicBool = AtomicBool::new(false);

/// Starts curses. If the terminal `is_oversized`, curses starts at the size that terminfo gives,
/// and the caller must resize it.
pub fn enter(is_oversized: bool) -> Result<(), String> {
    leave_on_panic();
    SHELL_MODES.get_or_init(Modes::save);
    ncurses::use_env(!is_oversized);
    // `pancurses::initscr` would load all twelve categories of the locale, and only this one matters.
    ncurses::setlocale(LcCategory::ctype, "");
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

/// Asks the terminal to report when it gains or loses the focus, until [`leave`] is called.
pub fn report_focus() {
    REPORTING_FOCUS.store(true, Relaxed);
    let _ = output::print(FOCUS_REPORTS_ON);
}

/// Restores the terminal for the shell. Does nothing if that has already been done.
pub fn leave() {
    if ncurses::isendwin() {
        return;
    }
    signal::without_sigttou(|| {
        if REPORTING_FOCUS.swap(false, Relaxed) {
            let _ = output::print(FOCUS_REPORTS_OFF);
        }
        pancurses::endwin();
        // If the watchdog has redirected standard output, `endwin` could not restore the modes.
        if let Some(Some(modes)) = SHELL_MODES.get()
            && !std::io::stdout().is_terminal()
        {
            modes.restore();
        }
    });
}

/// Leaves curses before a panic's message is printed, which would otherwise vanish with the screen.
/// `Drop` cannot do this, because panics abort.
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
