//! From key codes to commands, by keysym, so that the keys are those printed on them in any layout.

use common::direction::Direction;
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{
    ConnectionExt, KeyButMask, KeyPressEvent, Keycode, Keysym, Timestamp,
};
use x11rb::rust_connection::RustConnection;

use crate::app::Command;

const PAUSE: Keysym = 0xFF13;
const ESCAPE: Keysym = 0xFF1B;
const LEFT: Keysym = 0xFF51;
const UP: Keysym = 0xFF52;
const RIGHT: Keysym = 0xFF53;
const DOWN: Keysym = 0xFF54;
const KEYPAD_LEFT: Keysym = 0xFF96;
const KEYPAD_UP: Keysym = 0xFF97;
const KEYPAD_RIGHT: Keysym = 0xFF98;
const KEYPAD_DOWN: Keysym = 0xFF99;
const KEYPAD_0: Keysym = 0xFFB0;
const KEYPAD_9: Keysym = 0xFFB9;

pub struct Keyboard {
    first_code: Keycode,
    /// For each key: without and with Shift, then the same for a second layout.
    keysyms: Vec<[Keysym; 4]>,
    last_release: Option<(Keycode, Timestamp)>,
}

impl Keyboard {
    pub fn load(connection: &RustConnection) -> Result<Self, ReplyError> {
        let (first_code, last_code) = (
            connection.setup().min_keycode,
            connection.setup().max_keycode,
        );
        let mapping = connection
            .get_keyboard_mapping(first_code, last_code - first_code + 1)?
            .reply()?;
        let keys = mapping
            .keysyms
            .chunks(usize::from(mapping.keysyms_per_keycode).max(1));
        let keysyms =
            keys.map(|key| std::array::from_fn(|column| key.get(column).copied().unwrap_or(0)));
        Ok(Self {
            first_code,
            keysyms: keysyms.collect(),
            last_release: None,
        })
    }

    pub fn release(&mut self, event: &KeyPressEvent) {
        self.last_release = Some((event.detail, event.time));
    }

    pub fn press(&self, event: &KeyPressEvent, playing: bool) -> Option<Command> {
        // The server repeats a held key as a release and a press at the same instant.
        if self.last_release == Some((event.detail, event.time)) {
            return None;
        }
        let keysyms = self
            .keysyms
            .get(usize::from(event.detail.checked_sub(self.first_code)?))?;
        // To a program that does not use XKB, the server shows the second layout as Mod5.
        command_for_key(*keysyms, event.state.contains(KeyButMask::MOD5), playing)
    }
}

/// Either of a key's two symbols counts, whichever has a use just now. So Shift, Caps Lock and Num
/// Lock do not matter: the keypad's 4 starts level 4 on the title screen, and turns left in a game.
fn command_for_key(
    [a, b, c, d]: [Keysym; 4],
    second_layout: bool,
    playing: bool,
) -> Option<Command> {
    let (active, other) = if second_layout {
        ([c, d], [a, b])
    } else {
        ([a, b], [c, d])
    };
    // A layout without Latin letters borrows those of the other.
    let is_latin_or_function = matches!(active[0], 0x20..=0x3FF | 0xFE00..=0xFFFF);
    let is_useful = |command: &Command| match command {
        Command::Start(_) => !playing,
        Command::Quit => true,
        _ => playing,
    };
    let keysyms = if is_latin_or_function { active } else { other };
    keysyms
        .into_iter()
        .filter_map(command_for_keysym)
        .find(is_useful)
}

fn command_for_keysym(keysym: Keysym) -> Option<Command> {
    match keysym {
        UP | KEYPAD_UP => Some(Command::Turn(Direction::North)),
        DOWN | KEYPAD_DOWN => Some(Command::Turn(Direction::South)),
        LEFT | KEYPAD_LEFT => Some(Command::Turn(Direction::West)),
        RIGHT | KEYPAD_RIGHT => Some(Command::Turn(Direction::East)),
        PAUSE => Some(Command::TogglePause),
        ESCAPE => Some(Command::Quit),
        KEYPAD_0..=KEYPAD_9 => Command::for_character(char::from_digit(keysym - KEYPAD_0, 10)?),
        _ => Command::for_character(u8::try_from(keysym).ok()?.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(symbols: &str) -> [Keysym; 4] {
        let mut symbols = symbols.chars().map(Keysym::from);
        std::array::from_fn(|_| symbols.next().unwrap_or(0))
    }

    #[test]
    fn the_keypad_chooses_a_level_or_steers() {
        let four = [KEYPAD_LEFT, KEYPAD_0 + 4, 0, 0];
        assert_eq!(
            command_for_key(four, false, false),
            Command::for_character('4')
        );
        assert_eq!(
            command_for_key(four, false, true),
            Some(Command::Turn(Direction::West))
        );
    }

    #[test]
    fn a_french_digit_needs_no_shift() {
        assert_eq!(
            command_for_key(key("&1"), false, false),
            Command::for_character('1')
        );
    }

    #[test]
    fn the_layout_in_use_decides_unless_it_has_no_latin_letter_there() {
        let south = Some(Command::Turn(Direction::South));
        assert_eq!(command_for_key(key("yYzZ"), false, true), None);
        assert_eq!(command_for_key(key("yYzZ"), true, true), south);
        assert_eq!(command_for_key(key("zZ\u{6d1}\u{6f1}"), true, true), south);
        assert_eq!(command_for_key(key("zZ"), true, true), south);
    }
}
