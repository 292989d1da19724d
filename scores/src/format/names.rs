//! Players' names. They are bytes, because real score files mix Latin-1 with UTF-8, and they are
//! untrusted, because a player can put terminal escape sequences in them.

use common::text;

/// `name` in its own encoding, with a `?` for each control character: C0, DEL, and C1 whether as
/// UTF-8 or as a stray byte.
pub fn printable(name: &[u8]) -> Vec<u8> {
    let mut shown = Vec::with_capacity(name.len());
    for chunk in name.utf8_chunks() {
        for character in chunk.valid().chars().map(text::printable_char) {
            shown.extend(character.encode_utf8(&mut [0; 4]).bytes());
        }
        let stray = chunk.invalid().iter();
        shown.extend(stray.map(|&byte| text::printable_char(byte.into()) as u8));
    }
    shown
}

/// `name` as a string that is safe to print.
pub fn as_text(name: &[u8]) -> String {
    text::printable(text::decode(name))
}

/// Whether `given` is `name`, as it is stored or as it is shown.
pub fn matches(name: &[u8], given: &[u8]) -> bool {
    name == given || as_text(name).as_bytes() == given
}

/// `name` with a `?` for each comma or line end, which would break a line of snake4's table.
pub fn as_field(name: &[u8]) -> Vec<u8> {
    masked(name, b",\r\n")
}

/// `name` with a `?` in place of each byte that is in `bytes`.
pub fn masked(name: &[u8], bytes: &[u8]) -> Vec<u8> {
    name.iter()
        .map(|byte| if bytes.contains(byte) { b'?' } else { *byte })
        .collect()
}

/// At most `length` bytes of `name`, without splitting a character if it is UTF-8.
pub fn shortened(name: &[u8], length: usize) -> &[u8] {
    let mut length = length.min(name.len());
    if let Ok(text) = str::from_utf8(name) {
        while !text.is_char_boundary(length) {
            length -= 1;
        }
    }
    &name[..length]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_control_character_becomes_one_question_mark() {
        assert_eq!(printable(b"a\x1b[2J\x7f\0\xc2\x9b\x9bz"), b"a?[2J????z");
    }

    #[test]
    fn other_bytes_pass() {
        // The euro sign and the caron hold bytes that would be C1 on their own.
        for name in ["€ě zoë".as_bytes(), b"j\xf8rn"] {
            assert_eq!(printable(name), name);
        }
    }

    #[test]
    fn shortening_keeps_characters_whole() {
        assert_eq!(shortened("zoë".as_bytes(), 3), b"zo");
        assert_eq!(shortened(b"j\xf8rn", 2), b"j\xf8");
        assert_eq!(shortened(b"al", 9), b"al");
    }
}
