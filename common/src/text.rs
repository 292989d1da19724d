//! Text for the user: decoding it, making it safe to print, quoting it and wrapping it.

use std::fmt::Display;

/// Reads `bytes` as UTF-8, and any that are not valid UTF-8 as Latin-1, which old names are in.
pub fn decode(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    text
}

/// A `?` in place of a control character, which could send commands to the terminal.
pub fn printable_char(character: char) -> char {
    if character.is_control() {
        '?'
    } else {
        character
    }
}

/// `text` with a `?` for each control character.
pub fn printable(text: impl Display) -> String {
    text.to_string().chars().map(printable_char).collect()
}

/// A count with its noun, such as `1 day` or `6 days`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Quotes up to `longest` characters of the user's text for a message, with invisible ones escaped.
pub fn quoted(text: &str, longest: usize) -> String {
    let shown: String = text.chars().take(longest).collect();
    let ellipsis = if shown.len() < text.len() { "..." } else { "" };
    format!("{shown:?}{ellipsis}")
}

/// Breaks `text` at spaces into lines of at most `width` characters, and indents all but the first.
/// A word is split only if it is too long for a line of its own.
pub fn wrap(text: &str, width: usize, indent: usize) -> Vec<String> {
    let width = width.max(indent + 1);
    let (mut lines, mut rest, mut margin) = (Vec::new(), text.trim_end(), 0);
    while let Some((room, first_left_over)) = rest.char_indices().nth(width - margin) {
        let space = rest[..room + first_left_over.len_utf8()]
            .rfind(' ')
            .filter(|&space| !rest[..space].trim().is_empty());
        let (line, tail) = rest.split_at(space.unwrap_or(room));
        lines.push(format!("{:margin$}{}", "", line.trim_end()));
        (rest, margin) = (tail.trim_start(), indent);
    }
    lines.push(format!("{:margin$}{rest}", ""));
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_encodings_become_text() {
        assert_eq!(decode(b"j\xf8rn zo\xc3\xab"), "jørn zoë");
    }

    #[test]
    fn each_control_character_becomes_one_question_mark() {
        assert_eq!(printable("a\x1b[2J\x7f\0\u{9b}é"), "a?[2J???é");
    }

    #[test]
    fn only_a_count_of_one_takes_the_singular() {
        let texts = [0, 1, 2].map(|count| counted(count, "day"));
        assert_eq!(texts, ["0 days", "1 day", "2 days"]);
    }

    #[test]
    fn lines_break_between_words_where_they_can() {
        assert_eq!(
            wrap(" 1  one two three", 11, 4),
            [" 1  one two", "    three"]
        );
        assert_eq!(wrap("a abcdefgh", 5, 1), ["a", " abcd", " efgh"]);
        assert_eq!(wrap("", 0, 0), [""]);
    }

    #[test]
    fn a_width_counts_characters_and_not_bytes() {
        assert_eq!(
            wrap("æø åé ü /à/lång/päth", 5, 0),
            ["æø åé", "ü", "/à/lå", "ng/pä", "th"]
        );
    }
}
