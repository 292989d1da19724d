//! What this terminal's keys send, according to terminfo.

use std::ffi::{CStr, c_int};

use super::decoder::Keymap;
use super::event::Input;
use super::keys::Key;
use crate::direction::Direction;
use crate::terminal::terminfo;

const fn arrow(direction: Direction) -> Input {
    Input::key(Key::Arrow(direction))
}

/// The keys that mean something to a game, by their names in terminfo.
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

/// Lists every key of the terminal. Curses must have started, with the keypad on.
pub fn load() -> Keymap {
    let mut others = terminfo::keys();
    let has_keypad = has_vt100_keypad(&others);
    others.retain(|(code, sequence)| match sequence[..] {
        // This is only the start of a mouse report, which the decoder reads to its end.
        _ if *code == ncurses::KEY_MOUSE => false,
        // Keys such as Backspace and Enter stay plain control characters.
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
        // Terminfo's strings cannot hold NUL, so they have 0x80 in its place.
        for byte in sequence.iter_mut().filter(|byte| **byte == 0x80) {
            *byte = 0;
        }
    }
    keymap
}

/// Whether `ESC O p` to `ESC O y` are the keypad's digits. Terminfo has no names for most of those
/// digits and lists them as function keys. It does have one for the 1 (`ESC O q`), so only a
/// terminal that lists that sequence as some other key really uses them for something else.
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
