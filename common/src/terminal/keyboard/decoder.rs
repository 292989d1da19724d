//! Turns the bytes that a terminal sends into keys.
//!
//! Curses decodes only the sequences that terminfo lists and passes the others on in pieces, so
//! Ctrl-Right (`ESC [ 1 ; 5 C`) could arrive as `1`, a move in greed. This decoder treats each
//! sequence in terminfo as one key, and likewise any other ANSI control sequence. Reports from the
//! terminal, such as mouse clicks and the cursor's position, are dropped.

use std::collections::VecDeque;

use crate::direction::Direction;
use crate::terminal::event::{Event, Key};

const ESCAPE: u8 = 0x1B;
const BELL: u8 = 0x07;
/// The most bytes of a sequence that are kept. Its first and last bytes identify it, so a longer
/// one loses its middle.
const LONGEST_KEPT: usize = 64;
const UNKNOWN: Event = Event::Key(Key::Unknown);

/// What a terminal's keys send, and what each means. If a sequence is listed twice, the first wins.
pub type Keymap = Vec<(Vec<u8>, Event)>;

#[derive(Default)]
pub struct Decoder {
    keymap: Keymap,
    /// Whether the terminal sends 8-bit controls, such as 0x9B for `ESC [`. On other terminals
    /// those bytes are parts of UTF-8 characters.
    eight_bit: bool,
    unfinished: Vec<u8>,
    decoded: VecDeque<Event>,
}

/// How many bytes were decoded, and what they mean. A report from the terminal means `None`.
type Reading = (usize, Option<Event>);

impl Decoder {
    /// Replaces the keymap. An unfinished sequence is kept.
    pub fn set_keymap(&mut self, mut keymap: Keymap) {
        keymap.retain(|(sequence, _)| !sequence.is_empty());
        let is_eight_bit = |sequence: &[u8]| matches!(sequence, [0x8F | 0x9B, _, ..]);
        self.eight_bit = keymap.iter().any(|(sequence, _)| is_eight_bit(sequence));
        self.keymap = keymap;
    }

    pub fn feed(&mut self, byte: u8) {
        if self.unfinished.len() == LONGEST_KEPT {
            self.unfinished.remove(LONGEST_KEPT / 2);
        }
        self.unfinished.push(byte);
        self.decode(true);
    }

    pub fn is_inside_sequence(&self) -> bool {
        !self.unfinished.is_empty()
    }

    /// Decodes the unfinished sequence as it stands, because no more of it is coming.
    pub fn finish_sequence(&mut self) {
        self.decode(false);
    }

    pub fn next_event(&mut self) -> Option<Event> {
        self.decoded.pop_front()
    }

    fn decode(&mut self, more_may_come: bool) {
        while self.is_inside_sequence()
            && let Some((length, meaning)) = self.read(more_may_come)
        {
            self.unfinished.drain(..length);
            self.decoded.extend(meaning);
        }
    }

    /// Decodes the start of the unfinished bytes. Returns `None` if it needs more of them.
    fn read(&self, more_may_come: bool) -> Option<Reading> {
        let bytes = &self.unfinished[..];
        let listed = self
            .keymap
            .iter()
            .filter(|(sequence, _)| bytes.starts_with(sequence))
            .rev()
            .max_by_key(|(sequence, _)| sequence.len());
        let could_grow = |(sequence, _): &(Vec<u8>, Event)| {
            sequence.len() > bytes.len() && sequence.starts_with(bytes)
        };
        // As in curses, an arrow does not wait to see whether it is the start of a longer key.
        let is_arrow = matches!(listed, Some((_, Event::Key(Key::Arrow(_)))));
        if more_may_come && !is_arrow && self.keymap.iter().any(could_grow) {
            return None;
        }
        if let Some((sequence, meaning)) = listed {
            return Some((sequence.len(), Some(*meaning)));
        }
        self.read_ansi(bytes).or(match bytes {
            _ if more_may_come => None,
            [ESCAPE] => Some((1, Some(Event::Key(Key::Escape)))),
            _ => Some((bytes.len(), Some(UNKNOWN))),
        })
    }

    fn read_ansi(&self, bytes: &[u8]) -> Option<Reading> {
        let (start, introducer) = match *bytes {
            [ESCAPE] | [] => return None,
            [ESCAPE, second, ..] => (2, second),
            [first @ 0x80..=0x9F, ..] if self.eight_bit => (1, first - 0x40),
            [first, ..] if first.is_ascii() => {
                return Some((1, Some(Event::Key(Key::Char(first.into())))));
            }
            _ => return Some((1, Some(UNKNOWN))),
        };
        let rest = &bytes[start..];
        let (length, meaning) = match (introducer, rest) {
            // An X10 mouse report is followed by three raw bytes.
            (b'[', [b'M', place @ ..]) => (place.len() >= 3).then_some((4, None))?,
            // The Linux console's F1 to F5 have a second bracket.
            (b'[', [b'[', letter @ ..]) => match letter.first()? {
                b'A'..=b'Z' => (2, Some(UNKNOWN)),
                _ => (1, Some(UNKNOWN)),
            },
            (b'[' | b'O', _) => read_control_sequence(introducer, rest)?,
            (b']' | b'P' | b'X' | b'^' | b'_', _) => (self.string_length(rest)?, None),
            // Alt and a key, or Esc and then a key: as in curses, the key still counts.
            _ => return Some((1, Some(UNKNOWN))),
        };
        Some((start + length, meaning))
    }

    /// A reply such as `ESC ] 11;rgb:0/0/0` ends in BEL or `ESC \`. Any other control character
    /// cuts it short.
    fn string_length(&self, bytes: &[u8]) -> Option<usize> {
        let ends = |&byte| byte < b' ' || (self.eight_bit && byte == 0x9C);
        let end = bytes.iter().position(ends)?;
        match bytes[end..] {
            [ESCAPE] => None,
            [ESCAPE, b'\\', ..] => Some(end + 2),
            [BELL | 0x9C, ..] => Some(end + 1),
            _ => Some(end),
        }
    }
}

/// Decodes what follows `ESC [` or `ESC O`: parameters, then a final byte.
fn read_control_sequence(introducer: u8, bytes: &[u8]) -> Option<Reading> {
    let is_final = |index| match bytes[index] {
        // rxvt ends its shifted keys with `$`. In a report, `$` comes before the final byte.
        b'$' => bytes[..index].iter().all(u8::is_ascii_digit),
        byte => !(b' '..=b'?').contains(&byte),
    };
    let end = (0..bytes.len()).find(|&index| is_final(index))?;
    let arrow = |direction| Event::Key(Key::Arrow(direction));
    let meaning = match (
        introducer,
        without_locks(&bytes[..end], bytes[end]),
        bytes[end],
    ) {
        // A byte that cannot be part of the sequence ends it, and is decoded by itself.
        (_, _, ..b' ' | 0x7F..) => return Some((end, Some(UNKNOWN))),
        // Terminals send either form, depending on a mode that Ctrl-Z can reset.
        (_, [], b'A') => arrow(Direction::North),
        (_, [], b'B') => arrow(Direction::South),
        (_, [], b'C') => arrow(Direction::East),
        (_, [], b'D') => arrow(Direction::West),
        (b'O', [], code @ b'p'..=b'y') => Event::Key(Key::Keypad((code - b'p' + b'0').into())),
        (b'O', [], b'k') => Event::Key(Key::Keypad('+')),
        (b'O', [], b'm') => Event::Key(Key::Keypad('-')),
        // PuTTY and tmux send these whatever `TERM` says.
        (_, [], b'H') | (b'[', b"1" | b"7", b'~') => Event::Key(Key::Corner('7')),
        (_, [], b'F') | (b'[', b"4" | b"8", b'~') => Event::Key(Key::Corner('1')),
        (b'[', b"5", b'~') => Event::Key(Key::Corner('9')),
        (b'[', b"6", b'~') => Event::Key(Key::Corner('3')),
        (b'[', [], b'I') => Event::Focus(true),
        (b'[', [], b'O') => Event::Focus(false),
        (b'[', b"200", b'~') => Event::Paste,
        // This ends a paste that has already timed out.
        (b'[', b"201", b'~') => return Some((end + 1, None)),
        // kitty's keyboard protocol can report the release of a key.
        (b'[', [.., b':', b'3'], _) => return Some((end + 1, None)),
        // Reports: the mouse, the cursor's position, and the terminal's identity, status and size.
        (b'[', [b'<'..=b'?', ..], _)
        | (b'[', [_, ..], b'M' | b'R' | b'c' | b'n' | b't' | b'x' | b'y') => {
            return Some((end + 1, None));
        }
        _ => UNKNOWN,
    };
    Some((end + 1, Some(meaning)))
}

/// The `parameters` that a key would have without Caps Lock and Num Lock.
///
/// A program that crashes can leave kitty's keyboard protocol on. That protocol reports the locks
/// as modifiers (1, plus 64 and 128), so Up with Num Lock is `ESC [ 1 ; 129 A`. It may also add
/// `:1` for a press or `:2` for a repeat.
fn without_locks(parameters: &[u8], final_byte: u8) -> &[u8] {
    let without_event = match parameters {
        [rest @ .., b':', b'1' | b'2'] => rest,
        _ => parameters,
    };
    let key_number = [&b";1"[..], b";65", b";129", b";193"]
        .into_iter()
        .find_map(|locks| without_event.strip_suffix(locks));
    match (key_number, final_byte) {
        (Some(b"1"), b'A'..=b'D' | b'F' | b'H') => &[],
        (Some(number), b'~') => number,
        _ => parameters,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    const UP: Event = Event::Key(Key::Arrow(Direction::North));
    const Q: Event = Event::Key(Key::Char('q'));

    fn decode_with(keymap: &[(&[u8], Event)], bytes: &[u8]) -> Vec<Event> {
        let owned = keymap.iter().map(|&(bytes, input)| (bytes.to_vec(), input));
        let mut decoder = Decoder::default();
        decoder.set_keymap(owned.collect());
        bytes.iter().for_each(|&byte| decoder.feed(byte));
        decoder.finish_sequence();
        std::iter::from_fn(|| decoder.next_event()).collect()
    }

    fn decode(bytes: &[u8]) -> Vec<Event> {
        decode_with(&[], bytes)
    }

    #[test]
    fn arrows_are_known_in_both_modes() {
        let arrows = Direction::ALL.map(|direction| Event::Key(Key::Arrow(direction)));
        assert_eq!(decode(b"\x1b[A\x1bOC\x1b[B\x1bOD"), arrows);
    }

    #[test]
    fn caps_lock_and_num_lock_are_not_modifiers() {
        let plain = decode(b"\x1b[A\x1b[B\x1b[C\x1b[D\x1b[H\x1b[F\x1b[5~\x1b[6~");
        for locks in ["65", "129", "193", "1:2", "129:1", "129:2"] {
            let keys = "^1;?A^1;?B^1;?C^1;?D^1;?H^1;?F^5;?~^6;?~";
            let keys = keys.replace('^', "\x1b[").replace('?', locks);
            assert_eq!(decode(keys.as_bytes()), plain);
        }
        // Ctrl is still a modifier beside a lock, and a cursor in column 129 is still a report.
        assert_eq!(decode(b"\x1b[1;133A\x1b[1;129Rq"), [UNKNOWN, Q]);
    }

    #[test]
    fn the_release_of_a_key_is_not_a_key() {
        assert_eq!(decode(b"\x1b[1;1:3A\x1b[113;129:3uq"), [Q]);
    }

    #[test]
    fn what_terminfo_lists_comes_before_what_ansi_says() {
        let vt52: [(&[u8], _); 3] = [(b"\x1bA", UP), (b"\x1bP", UNKNOWN), (b"\x1b[A", UNKNOWN)];
        assert_eq!(
            decode_with(&vt52, b"\x1bA\x1bPq\x1b[A"),
            [UP, UNKNOWN, Q, UNKNOWN]
        );
    }

    #[test]
    fn a_listed_key_that_starts_a_longer_one_is_still_one_key() {
        let keymap: [(&[u8], _); 2] = [(b"\x01h", UNKNOWN), (b"\x01hjk", UNKNOWN)];
        assert_eq!(
            decode_with(&keymap, b"\x01hjk\x01hq\x01h"),
            [UNKNOWN, UNKNOWN, Q, UNKNOWN]
        );
    }

    #[test]
    fn eight_bit_controls_count_only_where_the_terminal_sends_them() {
        let keys = b"\x9b17~q";
        assert_eq!(decode_with(&[(b"\x9bA", UP)], keys), [UNKNOWN, Q]);
        assert_eq!(decode("ěq".as_bytes()), [UNKNOWN, UNKNOWN, Q]);
    }

    #[test]
    fn an_unknown_key_is_one_key_and_does_not_swallow_the_next() {
        let sequences: [&[u8]; 9] = [
            b"\x1b[1;5C",
            b"\x1b[1;3C",
            b"\x1b[15~",
            b"\x1bOP",
            b"\x1bO5C",
            b"\x1b[[B",
            b"\x1b[3$",
            b"\x1b[c",
            b"\xff",
        ];
        for sequence in sequences {
            assert_eq!(decode(&[sequence, b"q"].concat()), [UNKNOWN, Q]);
        }
    }

    #[test]
    fn a_report_of_any_length_is_dropped() {
        for report in [
            "\x1b[M hq".to_owned(),
            "\x1b[<0;12;34M".to_owned(),
            "\x1b[24;80R".to_owned(),
            "\x1b[?2004;2$y".to_owned(),
            "\x1b[4;2$y".to_owned(),
            "\x1b]11;rgb:1e1e/1e1e/2e2e\x07".to_owned(),
            "\x1bP>|XTerm(379)\x1b\\".to_owned(),
            format!("\x1b]52;c;{}\x1b\\", "hjkl".repeat(5000)),
            format!("\x1b[?64{}c", ";21".repeat(100)),
        ] {
            assert_eq!(decode(format!("{report}q").as_bytes()), [Q], "{report:?}");
        }
    }

    #[test]
    fn escape_counts_only_on_its_own() {
        assert_eq!(decode(b"\x1b"), [Event::Key(Key::Escape)]);
        assert_eq!(decode(b"\x1bq"), [UNKNOWN, Q]);
        assert_eq!(decode(b"\x1b[1;"), [UNKNOWN]);
    }

    #[test]
    fn a_keypad_gives_its_digits_with_num_lock_on_or_off() {
        assert_eq!(
            decode(b"\x1bOq\x1bOu"),
            ['1', '5'].map(|digit| Event::Key(Key::Keypad(digit)))
        );
        assert_eq!(
            decode(b"\x1bOH\x1b[1~\x1b[5~\x1b[F\x1b[4~\x1b[6~"),
            ['7', '7', '9', '1', '1', '3'].map(|digit| Event::Key(Key::Corner(digit)))
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn an_arrow_is_understood_after_any_noise(
            noise in prop::collection::vec(prop_oneof![any::<u8>(), Just(ESCAPE), Just(b'['), Just(b']')], 0..80)
        ) {
            // The first arrow may be taken for the end of a mouse report.
            let keys = decode(&[&noise[..], b"\x1b[A\x1b[A"].concat());
            prop_assert_eq!(keys.last(), Some(&UP));
        }
    }
}
