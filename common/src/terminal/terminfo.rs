//! What the terminal can do, according to terminfo.

use std::ffi::{CStr, c_char, c_int};

use ncurses::ll;

use super::size::{Dimension, LARGEST_SIDE, Size};
use crate::process::environment;

unsafe extern "C" {
    fn setupterm(name: *const c_char, descriptor: c_int, status: *mut c_int) -> c_int;
    fn key_defined(sequence: *const c_char) -> c_int;
    fn keybound(code: c_int, count: c_int) -> *mut c_char;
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
    pub fn probe() -> Result<Self, String> {
        Dimension::both(None)?;
        let mut status = 0;
        // SAFETY: a null name means `TERM`, and the call does not exit if it can store a status.
        if unsafe { setupterm(std::ptr::null(), libc::STDOUT_FILENO, &mut status) } != 0 {
            let name = environment::variable("TERM").unwrap_or_default();
            return Err(environment::bad_value(
                "TERM",
                &name,
                "a screen terminal that terminfo knows",
            ));
        }
        Ok(Self {
            moves_cursor: moves_cursor(),
            hides_cursor: string(c"civis").is_some(),
            bold: string(c"bold").is_some(),
            colours: number("colors") > 0,
            size: Size {
                rows: number("lines").min(LARGEST_SIDE),
                columns: number("cols").min(LARGEST_SIDE),
            },
        })
    }
}

pub(crate) fn moves_cursor() -> bool {
    string(c"cup").is_some()
}

/// Wraps `text` in the sequences for standout mode. A screen must have been opened before.
pub fn in_standout(text: &[u8]) -> Vec<u8> {
    let sequence = |name: &CStr| without_delays(&string(name).unwrap_or_default());
    [&sequence(c"smso"), text, &sequence(c"rmso")].concat()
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

/// Whether any key that curses knows sends `byte` first.
pub(crate) fn starts_a_key(byte: u8) -> bool {
    // SAFETY: the two bytes are a C string.
    unsafe { key_defined([byte, 0].as_ptr().cast()) != 0 }
}

/// The code and the sequence of each key that curses knows, including the extended keys.
pub(crate) fn keys() -> Vec<(c_int, Vec<u8>)> {
    /// Extended keys are numbered upward from `KEY_MAX`, mixed with the entry's other extended strings.
    const MOST_EXTENDED: c_int = 400;
    let sequence = |code: c_int| {
        // SAFETY: the result is null, or a C string that is ours to free.
        unsafe {
            let bound = std::ptr::NonNull::new(keybound(code, 0))?.as_ptr();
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
