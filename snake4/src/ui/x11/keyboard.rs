//! Translates key events into a player's commands, or a watcher's controls.
//!
//! Keys are matched by keysym, not by key code, so that they follow the user's keyboard layout.

use common::direction::Direction;
use common::terminal::event::Key;
use replay::Control;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::errors::ReplyError;
use x11rb::protocol::xkb::{
    self, ConnectionExt as _, EventType, KTMapEntry, KeySymMap, KeyType, MapPart,
};
use x11rb::protocol::xproto::{ConnectionExt, KeyPressEvent, Keycode, Keysym, ModMask, Timestamp};
use x11rb::rust_connection::RustConnection;
use xkeysym::key;

use crate::app::Command;

/// One key in one layout.
#[derive(Clone)]
struct Levels {
    /// What the key types at each level: usually alone, with Shift, with AltGr, and with both.
    keysyms: Vec<Keysym>,
    /// Which modifiers choose which level.
    key_type: KeyType,
}

impl Levels {
    /// The level that the modifiers in `state` choose. Caps Lock is ignored.
    fn level(&self, state: u16) -> usize {
        let held = state & u16::from(self.key_type.mods_mask) & !u16::from(ModMask::LOCK);
        let mut entries = self.key_type.map.iter();
        let entry = entries.find(|entry| entry.active && u16::from(entry.mods_mask) == held);
        entry.map_or(0, |entry| entry.level.into())
    }

    /// The keysym at `level`, or the first one if the key has none there.
    fn at(&self, level: usize) -> Keysym {
        let keysym = |level| {
            self.keysyms
                .get(level)
                .copied()
                .filter(|&keysym| keysym != key::NoSymbol)
        };
        keysym(level).or(keysym(0)).unwrap_or(key::NoSymbol)
    }

    fn typed(&self, state: u16) -> Keysym {
        self.at(self.level(state))
    }
}

/// The server's keyboard mapping, and the state that is needed to detect auto-repeat.
pub struct Keyboard {
    first_code: Keycode,
    /// Each key in each of its layouts.
    keys: Vec<Vec<Levels>>,
    last_release: Option<(Keycode, Timestamp)>,
}

impl Keyboard {
    /// Fetches the mapping. It uses the XKB extension if the server has it, because only XKB says
    /// which of several layouts is active.
    pub fn load(connection: &RustConnection) -> Result<Self, ReplyError> {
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
        let (code, state) = (event.detail, event.state.into());
        let mut readings = self.readings(code, state).peekable();
        // The top row of some Latin layouts, such as the Vietnamese, has accented letters instead of digits.
        let types_ascii = printable(readings.peek()?.typed(state)).is_some();
        let is_digit = |key: &Levels| matches!(printable(key.at(0)), Some('0'..='9'));
        let digit_key = (self.key_on_us_keyboard(code)).filter(|key| !types_ascii && is_digit(key));
        (readings.chain(digit_key)).find_map(|key| command_for_key(&key, state, playing))
    }

    /// The watcher's control for a key press. A key that is held down repeats, unless it toggles.
    pub fn control(&self, event: &KeyPressEvent) -> Option<Control> {
        let state = event.state.into();
        let keys = (self.readings(event.detail, state)).filter_map(|key| key_for(key.typed(state)));
        let controls = keys.map(Control::for_key);
        match controls.min_by_key(|&control| control == Control::OtherKey)? {
            Control::TogglePause | Control::Help if self.is_repeat(event) => None,
            control => Some(control),
        }
    }

    /// The server repeats a held key as a release and a press at the same instant.
    fn is_repeat(&self, event: &KeyPressEvent) -> bool {
        self.last_release == Some((event.detail, event.time))
    }

    /// The key in the active layout. If that layout is not Latin, as Greek is not, the same key in a
    /// Latin layout follows, so that the letters and the digits still work.
    fn readings(&self, code: Keycode, state: u16) -> impl Iterator<Item = Levels> {
        // XKB has the layout in bits 13 and 14 of the state.
        let active = usize::from(state >> 13 & 3);
        let is_latin = |&layout: &usize| {
            let types_a = |key: &Levels| printable(key.at(0)) == Some('a');
            (0..=Keycode::MAX).any(|code| self.key(code, layout).is_some_and(types_a))
        };
        let latin = match [active, 0, 1, 2, 3].into_iter().find(is_latin) {
            Some(layout) => self.key(code, layout).cloned(),
            None => self.key_on_us_keyboard(code),
        };
        self.key(code, active).cloned().into_iter().chain(latin)
    }

    fn key(&self, code: Keycode, layout: usize) -> Option<&Levels> {
        let layouts = self
            .keys
            .get(usize::from(code.checked_sub(self.first_code)?))?;
        layouts.get(layout.checked_rem(layouts.len())?)
    }

    /// What is printed on the key, if the server numbers its keys as on a PC, where Esc is 9.
    fn key_on_us_keyboard(&self, code: Keycode) -> Option<Levels> {
        const FROM_CODE_10: [&[u8]; 2] = [
            b"1234567890-=\0\0qwertyuiop[]\0\0asdfghjkl;'`\0\\zxcvbnm,./",
            b"!@#$%^&*()_+\0\0QWERTYUIOP{}\0\0ASDFGHJKL:\"~\0|ZXCVBNM<>?",
        ];
        self.key(9, 0).filter(|first| first.at(0) == key::Escape)?;
        let index = usize::from(code.checked_sub(10)?);
        let [plain, shifted] = FROM_CODE_10.map(|row| row.get(index).filter(|&&byte| byte != 0));
        Some(two_levels(&[(*plain?).into(), (*shifted?).into()]))
    }
}

/// The lowest key code and every key from it on, by XKB. Also subscribes to changes of the mapping.
fn xkb_keys(connection: &RustConnection) -> Result<(Keycode, Vec<Vec<Levels>>), ReplyError> {
    let keyboard = xkb::ID::USE_CORE_KBD.into();
    let parts = MapPart::KEY_TYPES | MapPart::KEY_SYMS;
    let changes = EventType::NEW_KEYBOARD_NOTIFY | EventType::MAP_NOTIFY;
    connection.xkb_select_events(
        keyboard,
        0u8.into(),
        changes,
        parts,
        parts,
        &Default::default(),
    )?;
    let request = xkb::GetMapRequest {
        device_spec: keyboard,
        full: parts,
        ..Default::default()
    };
    let map = connection.send_trait_request_with_reply(request)?.reply()?;
    let types = map.map.types_rtrn.unwrap_or_default();
    let key = |key: KeySymMap| {
        let layouts = key.syms.chunks(usize::from(key.width).max(1));
        let levels = |(keysyms, type_index): (&[Keysym], u8)| Levels {
            keysyms: keysyms.to_vec(),
            key_type: types
                .get(usize::from(type_index))
                .cloned()
                .unwrap_or_default(),
        };
        layouts.zip(key.kt_index).map(levels).collect()
    };
    Ok((
        map.first_key_sym,
        map.map.syms_rtrn.into_iter().flatten().map(key).collect(),
    ))
}

/// The lowest key code and every key from it on, by the core protocol.
fn core_keys(connection: &RustConnection) -> Result<(Keycode, Vec<Vec<Levels>>), ReplyError> {
    let first = connection.setup().min_keycode;
    let count = connection.setup().max_keycode - first + 1;
    let mapping = connection.get_keyboard_mapping(first, count)?.reply()?;
    let keys = mapping
        .keysyms
        .chunks(usize::from(mapping.keysyms_per_keycode).max(1))
        .map(|key| key.chunks(2).map(two_levels).collect());
    Ok((first, keys.collect()))
}

/// A key whose second level is chosen by Shift.
fn two_levels(keysyms: &[Keysym]) -> Levels {
    let with_shift = KTMapEntry {
        active: true,
        mods_mask: ModMask::SHIFT,
        level: 1,
        ..Default::default()
    };
    Levels {
        keysyms: keysyms.to_vec(),
        key_type: KeyType {
            mods_mask: ModMask::SHIFT,
            map: vec![with_shift],
            ..Default::default()
        },
    }
}

/// The command for what a key types or, if that means nothing at the moment, for what it would type
/// with Shift toggled. So the keypad's 4 starts level 4 on the title screen and turns left in a game,
/// whether Num Lock is on or off.
fn command_for_key(key: &Levels, state: u16, playing: bool) -> Option<Command> {
    let is_useful = |command: &Command| match command {
        Command::Start(_) => !playing,
        Command::Leave(_) => true,
        _ => playing,
    };
    let level = key.level(state);
    [key.at(level), key.at(level ^ 1)]
        .into_iter()
        .filter_map(|keysym| Command::for_key(key_for(keysym)?, playing))
        .find(is_useful)
}

/// The key that a terminal would report for `keysym`. `None` for a modifier.
fn key_for(keysym: Keysym) -> Option<Key> {
    Some(match keysym {
        key::Up | key::KP_Up => Key::Arrow(Direction::North),
        key::Right | key::KP_Right => Key::Arrow(Direction::East),
        key::Down | key::KP_Down => Key::Arrow(Direction::South),
        key::Left | key::KP_Left => Key::Arrow(Direction::West),
        key::Home | key::KP_Home => Key::Corner('7'),
        key::Page_Up | key::KP_Page_Up => Key::Corner('9'),
        key::End | key::KP_End => Key::Corner('1'),
        key::Page_Down | key::KP_Page_Down => Key::Corner('3'),
        key::KP_0..=key::KP_9 => Key::Keypad(char::from_digit(keysym - key::KP_0, 10)?),
        key::KP_Add => Key::Keypad('+'),
        key::KP_Subtract => Key::Keypad('-'),
        key::Pause => Key::Char(' '),
        key::Escape => Key::Escape,
        // Pressing Shift or AltGr on the way to `?` must not close the list of keys.
        _ if xkeysym::Keysym::new(keysym).is_modifier_key() => return None,
        _ => printable(keysym).map_or(Key::Unknown, Key::Char),
    })
}

/// The ASCII character of a keysym, which is its own code or, as in the Urdu layout, its Unicode keysym.
fn printable(keysym: Keysym) -> Option<char> {
    const UNICODE: Keysym = 0x100_0000;
    char::from_u32(keysym & !UNICODE).filter(|character| matches!(character, ' '..='~'))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The command for a key that has two of `symbols` in each layout. Beside it is a key that types
    /// `a` in each layout whose second symbol is ASCII.
    fn command(symbols: &str, layout: u16, playing: bool) -> Option<Command> {
        let symbols: Vec<Keysym> = symbols.chars().map(Keysym::from).collect();
        let letter = |pair: &[Keysym]| two_levels(&[if pair[1] < 0x80 { key::a } else { pair[1] }]);
        let keyboard = Keyboard {
            first_code: 0,
            keys: vec![
                symbols.chunks(2).map(two_levels).collect(),
                symbols.chunks(2).map(letter).collect(),
            ],
            last_release: None,
        };
        let event = KeyPressEvent {
            state: (layout << 13).into(),
            ..Default::default()
        };
        keyboard.press(&event, playing)
    }

    #[test]
    fn the_keypad_chooses_a_level_or_steers() {
        let four = &two_levels(&[key::KP_Left, key::KP_0 + 4]);
        assert_eq!(command_for_key(four, 0, false), Command::for_character('4'));
        assert_eq!(
            command_for_key(four, 0, true),
            Some(Command::Turn(Direction::West))
        );
    }

    #[test]
    fn a_french_digit_needs_no_shift() {
        assert_eq!(command("&1", 0, false), Command::for_character('1'));
    }

    #[test]
    fn a_key_in_the_top_row_is_its_digit_unless_it_types_ascii() {
        for (symbol, starts) in [(key::abreve, true), (key::bracketleft, false)] {
            let keyboard = Keyboard {
                first_code: 9,
                keys: [key::Escape, symbol, key::a]
                    .map(|keysym| vec![two_levels(&[keysym])])
                    .into(),
                last_release: None,
            };
            let event = KeyPressEvent {
                detail: 10,
                ..Default::default()
            };
            let wanted = Command::for_character('1').filter(|_| starts);
            assert_eq!(keyboard.press(&event, false), wanted);
        }
    }

    #[test]
    fn the_layout_in_use_decides_unless_it_has_no_latin_letter_there() {
        let south = Some(Command::Turn(Direction::South));
        assert_eq!(command("yYzZ", 0, true), None);
        assert_eq!(command("yYzZ", 1, true), south);
        assert_eq!(command("zZ\u{6d1}\u{6f1}", 1, true), south);
        assert_eq!(command("qQaAqQ", 2, true), Some(Command::QUIT));
        assert_eq!(command("zZ", 1, true), south);
        // Greek and Thai type ASCII on these keys. So does Dvorak, but that is a Latin layout.
        assert_eq!(command(";\u{7c1}qQ", 0, true), Some(Command::QUIT));
        assert_eq!(command("/\u{df1}2@", 0, false), Command::for_character('2'));
        assert_eq!(command("'\"qQ", 0, true), None);
    }
}
