//! What the terminal can do, according to terminfo.

use std::ffi::{CStr, CString, c_char, c_int};
use std::ptr::NonNull;

use ncurses::ll;

use super::dimensions::{Dimension, LARGEST_SIDE, Sizing, terminal_size};
use crate::error::Result;
use crate::fail;
use crate::process::environment;
use crate::size::Size;

unsafe extern "C" {
    fn setupterm(name: *const c_char, descriptor: c_int, status: *mut c_int) -> c_int;
    fn key_defined(sequence: *const c_char) -> c_int;
    fn keybound(code: c_int, count: c_int) -> *mut c_char;
    fn tgoto(capability: *const c_char, column: c_int, row: c_int) -> *mut c_char;
}

/// A description of the terminal, for use outside curses.
#[derive(Clone, Copy, Debug)]
pub struct Capabilities {
    /// Whether it can move the cursor to any cell.
    pub moves_cursor: bool,
    /// Whether it can make the cursor invisible.
    pub hides_cursor: bool,
    /// Whether it can show bold text.
    pub bold: bool,
    /// Whether it can show colours.
    pub colours: bool,
    /// Its size as curses would report it, so `LINES` and `COLUMNS` apply.
    pub size: Size,
}

impl Capabilities {
    /// Looks up the terminal that `TERM` names, without touching the screen.
    pub fn probe() -> Result<Self> {
        Dimension::both(None, Sizing::Variables)?;
        load()?;
        Ok(Self {
            moves_cursor: moves_cursor(),
            hides_cursor: string(c"civis").is_some(),
            bold: string(c"bold").is_some(),
            colours: number("colors") > 0,
            size: size_for_curses(),
        })
    }
}

fn size_for_curses() -> Size {
    Size {
        rows: number("lines").min(LARGEST_SIDE),
        columns: number("cols").min(LARGEST_SIDE),
    }
}

/// Fails if no screen of the size `needed` could be opened on this terminal, which is not touched.
pub fn check_usable(needed: Size, sizing: Sizing) -> Result<()> {
    let terminal = terminal_size();
    Dimension::both(terminal, sizing)?;
    load()?;
    check_moves_cursor()?;
    let size = (terminal.filter(|_| sizing == Sizing::Terminal)).unwrap_or_else(size_for_curses);
    if !size.holds(needed) {
        return fail!(
            "the terminal is too small: it has {}x{}, and the game needs {}x{}",
            size.columns,
            size.rows,
            needed.columns,
            needed.rows
        );
    }
    Ok(())
}

/// The value of `TERM`, or the name that curses uses when it is unset.
pub(super) fn requested_name() -> String {
    let name = environment::variable("TERM").unwrap_or("unknown".into());
    name.to_string_lossy().into_owned()
}

/// Loads the entry for `TERM`, or a substitute, and returns the name of the entry that was loaded.
///
/// New terminals such as Ghostty and kitty call themselves `xterm-NAME` because they are compatible
/// with xterm, and the machine at the other end of ssh often has no entry for them. A set-gid game
/// may also be denied the user's own `~/.terminfo`, which it must not work around.
pub(super) fn load() -> Result<String> {
    const SUBSTITUTE: &str = "xterm-256color";
    let name = requested_name();
    if load_entry(&name) {
        return Ok(name);
    }
    if name.starts_with("xterm-") && load_entry(SUBSTITUTE) {
        return Ok(SUBSTITUTE.to_owned());
    }
    let Some(value) = environment::variable("TERM") else {
        return fail!("TERM is not set. Try TERM={SUBSTITUTE}.");
    };
    let problem = environment::bad_value("TERM", &value, "a known terminal");
    fail!("{problem}. Try TERM={SUBSTITUTE}, or install its terminfo entry system-wide.")
}

fn load_entry(name: &str) -> bool {
    let (name, mut status) = (CString::new(name).unwrap_or_default(), 0);
    // SAFETY: `name` is a C string, and the call does not exit if it can store a status.
    unsafe { setupterm(name.as_ptr(), libc::STDOUT_FILENO, &mut status) == 0 }
}

fn moves_cursor() -> bool {
    string(c"cup").is_some()
}

/// Whether the terminal uses ANSI's control sequences, and so ignores a mode that it does not know.
pub(crate) fn speaks_ansi() -> bool {
    sequence(c"cup").starts_with(b"\x1b[")
}

pub(super) fn check_moves_cursor() -> Result<()> {
    if moves_cursor() {
        return Ok(());
    }
    let name = environment::variable("TERM").unwrap_or_default();
    Err(environment::bad_value(
        "TERM",
        &name,
        "a terminal that can move the cursor",
    ))
}

/// Wraps `text` in the sequences for standout mode. A screen must have been opened before.
pub fn in_standout(text: &[u8]) -> Vec<u8> {
    [&sequence(c"smso"), text, &sequence(c"rmso")].concat()
}

/// The bytes to send for a capability that has no parameters. Empty if the terminal lacks it.
pub(super) fn sequence(name: &CStr) -> Vec<u8> {
    without_delays(&string(name).unwrap_or_default())
}

/// The bytes that move the cursor to the top left corner. Not every terminal has `home`.
pub(super) fn cursor_home() -> Vec<u8> {
    let cup = CString::new(string(c"cup").unwrap_or_default()).unwrap_or_default();
    // SAFETY: `cup` is a C string, and the result is one too unless it is null.
    unsafe {
        let moved = NonNull::new(tgoto(cup.as_ptr(), 0, 0));
        moved.map_or(Vec::new(), |moved| {
            without_delays(CStr::from_ptr(moved.as_ptr()).to_bytes())
        })
    }
}

/// Removes terminfo's padding marks, such as `$<2>`, which must not be sent to the terminal.
fn without_delays(mut sequence: &[u8]) -> Vec<u8> {
    let mut kept = Vec::new();
    while let [first, rest @ ..] = sequence {
        match rest.iter().position(|&byte| byte == b'>') {
            Some(end) if sequence.starts_with(b"$<") => sequence = &rest[end + 1..],
            _ => {
                kept.push(*first);
                sequence = rest;
            }
        }
    }
    kept
}

/// A string capability, if the terminal has it.
pub(crate) fn string(name: &CStr) -> Option<Vec<u8>> {
    // SAFETY: `name` is a C string, and the result is one too unless it is null or -1.
    unsafe {
        let value = ll::tigetstr(name.as_ptr());
        (!value.is_null() && value as isize != -1)
            .then(|| CStr::from_ptr(value).to_bytes().to_vec())
    }
}

/// Whether some key sends `sequence`, the start of it, or something that starts with it.
pub(crate) fn is_bound(sequence: &[u8]) -> bool {
    let terminated = [sequence, b"\0"].concat();
    // SAFETY: `terminated` is a C string.
    unsafe { key_defined(terminated.as_ptr().cast()) != 0 }
}

/// The code and the sequence of each key that curses knows, including the extended keys.
pub(crate) fn keys() -> Vec<(c_int, Vec<u8>)> {
    /// Extended keys are numbered upward from `KEY_MAX`, mixed with the entry's other extended strings.
    const MOST_EXTENDED: c_int = 400;
    let sequence = |code| {
        // SAFETY: the result is null, or a C string that is ours to free.
        unsafe {
            let bound = NonNull::new(keybound(code, 0))?.as_ptr();
            let sequence = CStr::from_ptr(bound).to_bytes().to_vec();
            libc::free(bound.cast());
            Some((code, sequence))
        }
    };
    (ncurses::KEY_MIN..=ncurses::KEY_MAX + MOST_EXTENDED)
        .filter_map(sequence)
        .collect()
}

/// A numeric capability, or 0 if it is missing.
pub(crate) fn number(name: &str) -> usize {
    usize::try_from(ncurses::tigetnum(name)).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn delays_are_not_sent_as_text() {
        assert_eq!(without_delays(b"\x1b[7m$<2>"), b"\x1b[7m");
        assert_eq!(without_delays(b"a$<5/>b$c>"), b"ab$c>");
    }
}
