//! What this terminal's keys send, according to terminfo.

use std::ffi::{CStr, c_int};

use crate::decoder::Keymap;
use crate::direction::Direction;
use crate::event::Input;
use crate::keys::Key;
use crate::terminfo;

const fn arrow(direction: Direction) -> Input {
    Input::key(Key::Arrow(direction))
}

const MEANINGFUL: [(&CStr, Input); 10] = [
    (c"kcuu1", arrow(Direction::North)),
    (c"kcuf1", arrow(Direction::East)),
    (c"kcud1", arrow(Direction::South)),
    (c"kcub1", arrow(Direction::West)),
    (c"khome", Input::Corner('7')),
    (c"kpp", Input::Corner('9')),
    (c"kend", Input::Corner('1')),
    (c"knp", Input::Corner('3')),
    (c"kxIN", Input::Focus(true)),
    (c"kxOUT", Input::Focus(false)),
];

/// Curses must have started, with the keypad on.
pub fn load() -> Keymap {
    let mut others = terminfo::keys();
    let has_keypad = has_vt100_keypad(&others);
    others.retain(|(code, sequence)| match sequence[..] {
        // Only the start of a report.
        _ if *code == ncurses::KEY_MOUSE => false,
        // Backspace, Enter and their like stay the control characters that they are.
        [byte] => !byte.is_ascii_control(),
        [0x1B, b'O', b'p'..=b'y'] => !has_keypad,
        _ => true,
    });
    let meaningful = MEANINGFUL
        .into_iter()
        .filter_map(|(name, meaning)| Some((terminfo::string(name)?, meaning)));
    let unknown = others
        .into_iter()
        .map(|(_, sequence)| (sequence, Input::key(Key::Unknown)));
    let mut keymap: Keymap = meaningful.chain(unknown).collect();
    for (sequence, _) in &mut keymap {
        // Terminfo's strings cannot hold NUL, and have this in its place.
        sequence
            .iter_mut()
            .filter(|byte| **byte == 0x80)
            .for_each(|byte| *byte = 0);
    }
    keymap
}

/// Whether `ESC O p` to `ESC O y` are the keypad's digits. Terminfo lists some of those as function
/// keys for want of names, but the 1 only where they really are.
fn has_vt100_keypad(keys: &[(c_int, Vec<u8>)]) -> bool {
    let is_on_keypad = |code: c_int| {
        (ncurses::KEY_A1..=ncurses::KEY_C3).contains(&code) || code > ncurses::KEY_MAX
    };
    keys.iter()
        .all(|(code, sequence)| sequence != b"\x1bOq" || is_on_keypad(*code))
}

/// Whether the terminal may be asked to report the focus: it speaks ANSI, and no key sends the same.
pub fn can_report_focus() -> bool {
    let clash = load()
        .into_iter()
        .find(|(sequence, _)| sequence == b"\x1b[O");
    terminfo::string(c"cup").is_some_and(|cup| cup.starts_with(b"\x1b["))
        && clash.is_none_or(|(_, meaning)| meaning == Input::Focus(false))
}
