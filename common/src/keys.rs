//! Turns the bytes that a terminal sends into keys.
//!
//! Curses decodes only the sequences that terminfo lists and passes the others on in pieces, so
//! Ctrl-Right (`ESC [ 1 ; 5 C`) could arrive as `1`, a move in greed. Here every control sequence
//! is one key, known or not.

use std::collections::VecDeque;

use crate::direction::Direction;

const ESCAPE: u8 = 0x1B;
/// No key sends more; the bound keeps noise from swallowing input without end.
const LONGEST_SEQUENCE: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// An ASCII character, control characters included.
    Char(char),
    Arrow(Direction),
    /// A digit from a keypad in application mode. Most keypads send a plain `Char`.
    Keypad(char),
    Escape,
    Unknown,
}

#[derive(Default)]
pub(crate) struct Decoder {
    /// What this terminal's arrows send, where terminfo knows.
    arrows: Vec<(Vec<u8>, Direction)>,
    unfinished: Vec<u8>,
    decoded: VecDeque<Key>,
}

enum Reading {
    Unfinished,
    Key(Key),
    /// The last byte is no part of the sequence before it.
    BrokenOff,
}

impl Decoder {
    pub fn new(mut arrows: Vec<(Vec<u8>, Direction)>) -> Self {
        arrows.retain(|(sequence, _)| !sequence.is_empty());
        Self {
            arrows,
            ..Self::default()
        }
    }

    pub fn feed(&mut self, byte: u8) {
        self.unfinished.push(byte);
        match self.read() {
            Reading::Unfinished => {}
            Reading::Key(key) => self.emit(key),
            Reading::BrokenOff => {
                self.emit(Key::Unknown);
                self.feed(byte);
            }
        }
    }

    pub fn is_inside_sequence(&self) -> bool {
        !self.unfinished.is_empty()
    }

    /// Says that no more of the present sequence is coming.
    pub fn finish_sequence(&mut self) {
        match self.unfinished[..] {
            [] => {}
            [ESCAPE] => self.emit(Key::Escape),
            _ => self.emit(Key::Unknown),
        }
    }

    pub fn next_key(&mut self) -> Option<Key> {
        self.decoded.pop_front()
    }

    fn emit(&mut self, key: Key) {
        self.unfinished.clear();
        self.decoded.push_back(key);
    }

    fn read(&self) -> Reading {
        let bytes = &self.unfinished[..];
        match self
            .arrows
            .iter()
            .find(|(sequence, _)| sequence.starts_with(bytes))
        {
            Some((sequence, direction)) if sequence == bytes => {
                Reading::Key(Key::Arrow(*direction))
            }
            Some(_) => Reading::Unfinished,
            None => read_ansi(bytes),
        }
    }
}

fn read_ansi(bytes: &[u8]) -> Reading {
    let key = match *bytes {
        [ESCAPE] | [ESCAPE, b'[' | b'O'] => return Reading::Unfinished,
        [byte] if byte.is_ascii() => Key::Char(byte.into()),
        [_] => Key::Unknown,
        // Terminals send either form, depending on a mode that a suspension can reset.
        [ESCAPE, b'[' | b'O', b'A'] => Key::Arrow(Direction::North),
        [ESCAPE, b'[' | b'O', b'B'] => Key::Arrow(Direction::South),
        [ESCAPE, b'[' | b'O', b'C'] => Key::Arrow(Direction::East),
        [ESCAPE, b'[' | b'O', b'D'] => Key::Arrow(Direction::West),
        [ESCAPE, b'O', code @ b'p'..=b'y'] => Key::Keypad((code - b'p' + b'0').into()),
        // The Linux console's F1 to F5 have a second bracket.
        [ESCAPE, b'[', b'['] => return Reading::Unfinished,
        // rxvt ends its shifted keys with a dollar.
        [ESCAPE, b'[' | b'O', .., b'@'..=b'~' | b'$'] => Key::Unknown,
        [ESCAPE, b'[' | b'O', .., b' '..=b'?'] if bytes.len() < LONGEST_SEQUENCE => {
            return Reading::Unfinished;
        }
        _ => return Reading::BrokenOff,
    };
    Reading::Key(key)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn decode_with(mut decoder: Decoder, bytes: &[u8]) -> Vec<Key> {
        bytes.iter().for_each(|&byte| decoder.feed(byte));
        decoder.finish_sequence();
        std::iter::from_fn(|| decoder.next_key()).collect()
    }

    fn decode(bytes: &[u8]) -> Vec<Key> {
        decode_with(Decoder::default(), bytes)
    }

    #[test]
    fn arrows_are_known_in_both_modes() {
        let arrows = [
            Direction::North,
            Direction::South,
            Direction::East,
            Direction::West,
        ];
        assert_eq!(decode(b"\x1b[A\x1bOB\x1b[C\x1bOD"), arrows.map(Key::Arrow));
    }

    #[test]
    fn terminfo_adds_the_arrows_of_other_terminals() {
        let vt52 = Decoder::new(vec![(b"\x1bA".to_vec(), Direction::North)]);
        assert_eq!(
            decode_with(vt52, b"\x1bAk"),
            [Key::Arrow(Direction::North), Key::Char('k')]
        );
    }

    #[test]
    fn an_unknown_key_is_one_key_and_spares_the_next() {
        let sequences: [&[u8]; 9] = [
            b"\x1b[1;5C",
            b"\x1b[1;3C",
            b"\x1b[15~",
            b"\x1bOP",
            b"\x1bO5C",
            b"\x1b[[B",
            b"\x1b[3$",
            b"\x1bOH",
            b"\xff",
        ];
        for sequence in sequences {
            assert_eq!(
                decode(&[sequence, b"q"].concat()),
                [Key::Unknown, Key::Char('q')]
            );
        }
    }

    #[test]
    fn escape_counts_only_on_its_own() {
        assert_eq!(decode(b"\x1b"), [Key::Escape]);
        assert_eq!(decode(b"\x1bx"), [Key::Unknown, Key::Char('x')]);
        assert_eq!(decode(b"\x1b[1;"), [Key::Unknown]);
    }

    #[test]
    fn an_application_keypad_gives_its_digits() {
        assert_eq!(
            decode(b"\x1bOq\x1bOu"),
            [Key::Keypad('1'), Key::Keypad('5')]
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn an_arrow_is_understood_after_any_noise(
            noise in prop::collection::vec(prop_oneof![any::<u8>(), Just(ESCAPE), Just(b'[')], 0..80)
        ) {
            let keys = decode(&[&noise[..], b"\x1b[A"].concat());
            prop_assert_eq!(keys.last(), Some(&Key::Arrow(Direction::North)));
        }
    }
}
