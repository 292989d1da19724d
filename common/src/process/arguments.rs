//! Quotes an argument, which may be any bytes, for a command that the user can paste.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

/// Quotes a word for the shell if it needs that. Bytes that are unsafe to print become escapes.
pub fn shell_word(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref();
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "/._-+,:@".contains(letter);
    match word.to_str() {
        Some(text) if text.chars().all(is_plain) => text.to_owned(),
        Some(text) if !text.contains(char::is_control) => {
            format!("'{}'", text.replace('\'', r"'\''"))
        }
        _ => {
            let escaped = |&byte| match char::from(byte) {
                letter if is_plain(letter) && letter != '-' => letter.to_string(),
                _ => format!("\\{byte:03o}"),
            };
            let escapes: String = word.as_bytes().iter().map(escaped).collect();
            format!("\"$(printf '{escapes}')\"")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_reads_a_quoted_word_back_as_it_was() {
        let words: [&[u8]; 5] = [
            b"/var/games",
            b"it's a $game",
            "bl\u{e5}b\u{e6}r".as_bytes(),
            b"two\nlines\x1b",
            b"-%s\\\xff",
        ];
        for word in words {
            let quoted = shell_word(OsStr::from_bytes(word));
            assert!(!quoted.contains(char::is_control), "{quoted:?}");
            let output = std::process::Command::new("sh")
                .args(["-c", &format!("printf %s {quoted}")])
                .output();
            assert_eq!(output.unwrap().stdout, word);
        }
        assert_eq!(shell_word("/var/games"), "/var/games");
    }
}
