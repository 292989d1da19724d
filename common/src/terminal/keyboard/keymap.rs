//! What this terminal's keys send, according to terminfo.

use std::ffi::{CStr, c_int};

use super::decoder::Keymap;
use crate::direction::Direction;
use crate::terminal::event::{Event, Key};
use crate::terminal::terminfo;

const fn arrow(direction: Direction) -> Event {
    Event::Key(Key::Arrow(direction))
}

/// The keys that mean something to a game, by their names in terminfo.
const MEANINGFUL: [(&CStr, Event); 12] = [
    (c"kcuu1", arrow(Direction::North)),
    (c"kcuf1", arrow(Direction::East)),
    (c"kcud1", arrow(Direction::South)),
    (c"kcub1", arrow(Direction::West)),
    (c"khome", Event::Key(Key::Corner('7'))),
    (c"kpp", Event::Key(Key::Corner('9'))),
    (c"kend", Event::Key(Key::Corner('1'))),
    (c"knp", Event::Key(Key::Corner('3'))),
    (c"kpADD", Event::Key(Key::Keypad('+'))),
    (c"kpSUB", Event::Key(Key::Keypad('-'))),
    (c"kxIN", Event::Focus(true)),
    (c"kxOUT", Event::Focus(false)),
];

/// Lists every key, which takes millions of instructions. Curses must have started, with the keypad on.
pub fn all_keys() -> Keymap {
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
    let unknown = others
        .into_iter()
        .map(|(_, sequence)| (sequence, Event::Key(Key::Unknown)));
    let listed = |(name, meaning)| Some((terminfo::string(name)?, meaning));
    let meaningful = MEANINGFUL.into_iter().filter_map(listed);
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
    let is_on_keypad =
        |code| (ncurses::KEY_A1..=ncurses::KEY_C3).contains(&code) || code > ncurses::KEY_MAX;
    keys.iter()
        .all(|(code, sequence)| sequence != b"\x1bOq" || is_on_keypad(*code))
}

/// Whether the terminal may be asked to report the focus: it speaks ANSI, and no key sends the same.
pub fn can_report_focus() -> bool {
    const FOCUS_LOST: &[u8] = b"\x1b[O";
    let is_unambiguous =
        !terminfo::is_bound(FOCUS_LOST) || terminfo::sequence(c"kxOUT") == FOCUS_LOST;
    terminfo::speaks_ansi() && is_unambiguous
}
