//! Translates key events into a player's commands, or a watcher's controls.
//!
//! Keys are matched by keysym, not by key code, so that they follow the user's keyboard layout.

use common::direction::Direction;
use common::terminal::event::Key;
use replay::Control;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::errors::ReplyError;
use x11rb::protocol::xkb::{self, ConnectionExt as _, EventType, KeySymMap, MapPart};
use x11rb::protocol::xproto::{
    ConnectionExt, KeyButMask, KeyPressEvent, Keycode, Keysym, Timestamp,
};

use super::socket::XConnection;
use crate::app::Command;

const PAUSE: Keysym = 0xFF13;
const ESCAPE: Keysym = 0xFF1B;
const HOME: Keysym = 0xFF50;
const LEFT: Keysym = 0xFF51;
const UP: Keysym = 0xFF52;
const RIGHT: Keysym = 0xFF53;
const DOWN: Keysym = 0xFF54;
const PAGE_UP: Keysym = 0xFF55;
const PAGE_DOWN: Keysym = 0xFF56;
const END: Keysym = 0xFF57;
const KEYPAD_HOME: Keysym = 0xFF95;
const KEYPAD_LEFT: Keysym = 0xFF96;
const KEYPAD_UP: Keysym = 0xFF97;
const KEYPAD_RIGHT: Keysym = 0xFF98;
const KEYPAD_DOWN: Keysym = 0xFF99;
const KEYPAD_PAGE_UP: Keysym = 0xFF9A;
const KEYPAD_PAGE_DOWN: Keysym = 0xFF9B;
const KEYPAD_END: Keysym = 0xFF9C;
const KEYPAD_PLUS: Keysym = 0xFFAB;
const KEYPAD_MINUS: Keysym = 0xFFAD;
const KEYPAD_0: Keysym = 0xFFB0;
const KEYPAD_9: Keysym = 0xFFB9;

/// The keysyms of one key: for each layout, the one without Shift and the one with it.
type Keysyms = Vec<[Keysym; 2]>;

/// The server's keyboard mapping, and the state that is needed to detect auto-repeat.
pub struct Keyboard {
    first_code: Keycode,
    keys: Vec<Keysyms>,
    last_release: Option<(Keycode, Timestamp)>,
}

impl Keyboard {
    /// Fetches the mapping. It uses the XKB extension if the server has it, because only XKB says
    /// which of several layouts is active.
    pub fn load(connection: &XConnection) -> Result<Self, ReplyError> {
        let has_xkb = connection
            .extension_information(xkb::X11_EXTENSION_NAME)?
            .is_some()
            && connection.xkb_use_extension(1, 0)?.reply()?.supported;
        let (first_code, keys) = if has_xkb {
            xkb_keys(connection)?
        } else {
            core_keys(connection)?
        };
        Ok(Self {
            first_code,
            keys,
            last_release: None,
        })
    }

    /// Notes a key release, by which [`Keyboard::press`] recognises auto-repeat.
    pub fn release(&mut self, event: &KeyPressEvent) {
        self.last_release = Some((event.detail, event.time));
    }

    /// The player's command for a key press. A key that is held down counts once.
    pub fn press(&self, event: &KeyPressEvent, playing: bool) -> Option<Command> {
        if self.is_repeat(event) {
            return None;
        }
        let (key, layout) = self.key(event)?;
        command_for_key(key, layout, playing)
    }

    /// The watcher's control for a key press. A key that is held down repeats, unless it toggles.
    pub fn control(&self, event: &KeyPressEvent) -> Option<Control> {
        let (key, layout) = self.key(event)?;
        let [plain, shifted] = symbols(key, layout)?;
        let is_shifted = event.state.contains(KeyButMask::SHIFT) && printable(shifted).is_some();
        match Control::for_key(key_for(if is_shifted { shifted } else { plain })?) {
            Control::TogglePause | Control::Help if self.is_repeat(event) => None,
            control => Some(control),
        }
    }

    /// The server repeats a held key as a release and a press at the same instant.
    fn is_repeat(&self, event: &KeyPressEvent) -> bool {
        self.last_release == Some((event.detail, event.time))
    }

    /// The key that was pressed, and the number of the active layout.
    fn key(&self, event: &KeyPressEvent) -> Option<(&Keysyms, usize)> {
        let key = self
            .keys
            .get(usize::from(event.detail.checked_sub(self.first_code)?))?;
        // XKB has the layout in bits 13 and 14 of the state.
        Some((key, usize::from(u16::from(event.state) >> 13 & 3)))
    }
}

/// The lowest key code and every key from it on, by XKB. Also subscribes to changes of the mapping.
fn xkb_keys(connection: &XConnection) -> Result<(Keycode, Vec<Keysyms>), ReplyError> {
    let (keyboard, symbols) = (xkb::ID::USE_CORE_KBD.into(), MapPart::KEY_SYMS);
    let changes = EventType::NEW_KEYBOARD_NOTIFY | EventType::MAP_NOTIFY;
    connection.xkb_select_events(
        keyboard,
        0u8.into(),
        changes,
        symbols,
        symbols,
        &Default::default(),
    )?;
    let request = xkb::GetMapRequest {
        device_spec: keyboard,
        full: symbols,
        ..Default::default()
    };
    let map = connection.send_trait_request_with_reply(request)?.reply()?;
    let key = |key: KeySymMap| {
        key.syms
            .chunks(usize::from(key.width).max(1))
            .map(first_two)
            .collect()
    };
    Ok((
        map.first_key_sym,
        map.map.syms_rtrn.into_iter().flatten().map(key).collect(),
    ))
}

/// The lowest key code and every key from it on, by the core protocol.
fn core_keys(connection: &XConnection) -> Result<(Keycode, Vec<Keysyms>), ReplyError> {
    let first = connection.setup().min_keycode;
    let count = connection.setup().max_keycode - first + 1;
    let mapping = connection.get_keyboard_mapping(first, count)?.reply()?;
    let keys = mapping
        .keysyms
        .chunks(usize::from(mapping.keysyms_per_keycode).max(1))
        .map(|key| key.chunks(2).map(first_two).collect());
    Ok((first, keys.collect()))
}

fn first_two(keysyms: &[Keysym]) -> [Keysym; 2] {
    std::array::from_fn(|level| keysyms.get(level).copied().unwrap_or(0))
}

/// The key's two keysyms in the active layout. If they are not Latin, as in a Russian layout, this
/// returns those of the first layout where they are, so that the letter keys still work.
fn symbols(key: &[[Keysym; 2]], layout: usize) -> Option<[Keysym; 2]> {
    let is_latin_or_function =
        |keysyms: &&[Keysym; 2]| matches!(keysyms[0], 0x20..=0x3FF | 0xFE00..=0xFFFF);
    let active = key.get(layout.checked_rem(key.len())?);
    active
        .into_iter()
        .chain(key)
        .find(is_latin_or_function)
        .copied()
}

/// The command of whichever of the key's two keysyms applies at the moment.
///
/// Shift, Caps Lock and Num Lock therefore do not matter: the keypad's 4 starts level 4 on the
/// title screen, and turns left in a game.
fn command_for_key(key: &[[Keysym; 2]], layout: usize, playing: bool) -> Option<Command> {
    let is_useful = |command: &Command| match command {
        Command::Start(_) => !playing,
        Command::Leave(_) => true,
        _ => playing,
    };
    let keysyms = symbols(key, layout)?;
    keysyms
        .into_iter()
        .filter_map(|keysym| Command::for_key(key_for(keysym)?, playing))
        .find(is_useful)
}

/// The key that a terminal would report for `keysym`. `None` for a modifier.
fn key_for(keysym: Keysym) -> Option<Key> {
    Some(match keysym {
        UP | KEYPAD_UP => Key::Arrow(Direction::North),
        RIGHT | KEYPAD_RIGHT => Key::Arrow(Direction::East),
        DOWN | KEYPAD_DOWN => Key::Arrow(Direction::South),
        LEFT | KEYPAD_LEFT => Key::Arrow(Direction::West),
        HOME | KEYPAD_HOME => Key::Corner('7'),
        PAGE_UP | KEYPAD_PAGE_UP => Key::Corner('9'),
        END | KEYPAD_END => Key::Corner('1'),
        PAGE_DOWN | KEYPAD_PAGE_DOWN => Key::Corner('3'),
        KEYPAD_0..=KEYPAD_9 => Key::Keypad(char::from_digit(keysym - KEYPAD_0, 10)?),
        KEYPAD_PLUS => Key::Char('+'),
        KEYPAD_MINUS => Key::Char('-'),
        PAUSE => Key::Char(' '),
        ESCAPE => Key::Escape,
        // AltGr and the layout switches, Num Lock, and Shift to Hyper. Pressing Shift on the way to
        // `?` must not close the list of keys.
        0xFE01..=0xFE13 | 0xFF7E..=0xFF7F | 0xFFE1..=0xFFEE => return None,
        _ => printable(keysym).map_or(Key::Unknown, Key::Char),
    })
}

/// The keysyms of printable ASCII characters are the characters' own codes.
fn printable(keysym: Keysym) -> Option<char> {
    char::from_u32(keysym).filter(|character| matches!(character, ' '..='~'))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(symbols: &str) -> Keysyms {
        let symbols: Vec<Keysym> = symbols.chars().map(Keysym::from).collect();
        symbols.chunks(2).map(first_two).collect()
    }

    #[test]
    fn the_keypad_chooses_a_level_or_steers() {
        let four = &[[KEYPAD_LEFT, KEYPAD_0 + 4]];
        assert_eq!(command_for_key(four, 0, false), Command::for_character('4'));
        assert_eq!(
            command_for_key(four, 0, true),
            Some(Command::Turn(Direction::West))
        );
    }

    #[test]
    fn a_french_digit_needs_no_shift() {
        assert_eq!(
            command_for_key(&key("&1"), 0, false),
            Command::for_character('1')
        );
    }

    #[test]
    fn the_layout_in_use_decides_unless_it_has_no_latin_letter_there() {
        let south = Some(Command::Turn(Direction::South));
        assert_eq!(command_for_key(&key("yYzZ"), 0, true), None);
        assert_eq!(command_for_key(&key("yYzZ"), 1, true), south);
        assert_eq!(command_for_key(&key("zZ\u{6d1}\u{6f1}"), 1, true), south);
        assert_eq!(
            command_for_key(&key("qQaAqQ"), 2, true),
            Some(Command::QUIT)
        );
        assert_eq!(command_for_key(&key("zZ"), 1, true), south);
    }
}
