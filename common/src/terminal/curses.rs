//! Entering and leaving curses. The state is global, because the panic hook must be able to reach it.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use pancurses::Window;

use super::dimensions::LARGEST_SIDE;
use super::{locale, terminfo};
use crate::error::Result;
use crate::process::output;
use crate::size::Size;
use crate::sys::tty::Modes;
use crate::sys::{libraries, signal};
use crate::{fail, text};

const FOCUS_REPORTS_ON: &str = "\x1b[?1004h";
const FOCUS_REPORTS_OFF: &str = "\x1b[?1004l";
const PASTE_MARKS_ON: &str = "\x1b[?2004h";
const PASTE_MARKS_OFF: &str = "\x1b[?2004l";

static SHELL_MODES: OnceLock<Option<Modes>> = OnceLock::new();
static STARTED: AtomicBool = AtomicBool::new(false);
/// Whether anything has been drawn since curses was last left.
static HAS_DRAWN: AtomicBool = AtomicBool::new(false);
static REPORTING_FOCUS: AtomicBool = AtomicBool::new(false);
static BRACKETING_PASTES: AtomicBool = AtomicBool::new(false);
static ECHO_IS_OFF: AtomicBool = AtomicBool::new(false);

/// Starts curses on a terminal of the given size. The caller must then repaint the screen, and
/// resize it if that size is more than a screen may have.
pub fn enter(size: Size) -> Result<()> {
    if !STARTED.load(Relaxed) {
        leave_on_panic();
        SHELL_MODES.get_or_init(Modes::save);
        start(size)?;
        STARTED.store(true, Relaxed);
    }
    terminfo::check_moves_cursor().inspect_err(|_| leave())
}

fn start(Size { rows, columns }: Size) -> Result<()> {
    locale::adopt_encoding();
    // On an enormous terminal curses would fail or exhaust memory, so it takes terminfo's size.
    let is_enormous = rows.max(columns) > i16::MAX as usize || rows * columns > LARGEST_SIDE.pow(2);
    ncurses::use_env(!is_enormous);
    let stream = libraries::open_c_stdout().ok_or("cannot write to standard output")?;
    // Curses never reads a key here, so it needs no separate stream for input.
    let starts_as = |name| !pancurses::newterm(Some(name), stream, stream).is_null();
    let name = terminfo::requested_name();
    if !starts_as(&name) {
        let usable_name = terminfo::load().inspect_err(|_| {
            // This is the line with which ncurses ends the original games.
            output::warn(text::printable(format_args!(
                "Error opening terminal: {name}."
            )));
        })?;
        if !starts_as(&usable_name) {
            return fail!(
                "cannot start curses; try setting LINES and COLUMNS, to at most {LARGEST_SIDE} each"
            );
        }
    }
    pancurses::def_prog_mode();
    buffer_whole_frames();
    Ok(())
}

/// Makes ncurses send each frame in one write. Until it has been left and entered again once, it
/// writes after every cursor movement.
///
/// The terminal sees nothing of that round trip, which would flicker and reset the user's palette.
/// Curses then wrongly believes that the screen is blank, so the first frame must repaint it.
fn buffer_whole_frames() {
    // This flushes the sequences that set the terminal up, which it does need.
    pancurses::delay_output(0);
    let _ = output::discard_during(|| {
        pancurses::endwin();
        pancurses::doupdate();
    });
    // Curses believes that the cursor is at the top left, and moves it by relative steps.
    let _ = output::print(terminfo::cursor_home());
}

/// Sends the changes in `window` to the terminal, and enters curses again if it has been left.
pub fn refresh(window: &Window) {
    HAS_DRAWN.store(true, Relaxed);
    window.refresh();
}

/// Asks the terminal to report when it gains or loses the focus, until [`leave`] is called.
pub fn report_focus() {
    REPORTING_FOCUS.store(true, Relaxed);
    let _ = output::print(FOCUS_REPORTS_ON);
}

/// Asks the terminal to mark pasted text, until [`leave`] is called.
///
/// Most terminals that can do so lack terminfo's `BE`, and any other that speaks ANSI ignores the request.
pub fn bracket_pastes() {
    // If the keys are piped in, a paste is not for the game.
    if io::stdin().is_terminal() && io::stdout().is_terminal() && terminfo::speaks_ansi() {
        BRACKETING_PASTES.store(true, Relaxed);
        let _ = output::print(PASTE_MARKS_ON);
    }
}

/// Like [`leave`], but until that is called, keys can be read at once and are not echoed.
pub fn leave_without_echo() {
    if !ECHO_IS_OFF.load(Relaxed) {
        leave();
    }
    if let Some(Some(modes)) = SHELL_MODES.get() {
        ECHO_IS_OFF.store(true, Relaxed);
        signal::without_sigttou(|| modes.restore_without_echo());
    }
}

/// Restores the terminal for the shell. Does nothing if that has already been done.
pub fn leave() {
    if let (true, Some(Some(modes))) = (ECHO_IS_OFF.swap(false, Relaxed), SHELL_MODES.get()) {
        signal::without_sigttou(|| modes.restore());
    }
    if ncurses::isendwin() {
        return;
    }
    signal::without_sigttou(|| {
        if REPORTING_FOCUS.swap(false, Relaxed) {
            let _ = output::print(FOCUS_REPORTS_OFF);
        }
        if BRACKETING_PASTES.swap(false, Relaxed) {
            let _ = output::print(PASTE_MARKS_OFF);
        }
        pancurses::endwin();
        // Without an alternate screen, the game would stay on the terminal above the prompt.
        if HAS_DRAWN.swap(false, Relaxed) && terminfo::string(c"rmcup").is_none() {
            let _ = output::print(terminfo::sequence(c"clear"));
        }
        // If the watchdog has redirected standard output, `endwin` could not restore the modes.
        if let Some(Some(modes)) = SHELL_MODES.get()
            && !io::stdout().is_terminal()
        {
            modes.restore();
        }
    });
}

/// Leaves curses before a panic's message is printed, which would otherwise vanish with the screen.
/// `Drop` cannot do this, because panics abort.
fn leave_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        leave();
        report(panic);
    }));
}
