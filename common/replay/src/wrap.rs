//! Word wrapping for ASCII text.

/// Breaks `text` at spaces into lines of at most `width`, and indents all but the first.
/// A word is split only if it is too long for a line of its own.
pub fn wrap(text: &str, width: usize, indent: usize) -> Vec<String> {
    let width = width.max(indent + 1);
    let (mut lines, mut rest, mut margin) = (Vec::new(), text.trim_end(), 0);
    while margin + rest.len() > width {
        let room = width - margin;
        let space = rest[..=room]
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
    fn lines_break_between_words_where_they_can() {
        assert_eq!(
            wrap(" 1  one two three", 11, 4),
            [" 1  one two", "    three"]
        );
        assert_eq!(wrap("a abcdefgh", 5, 1), ["a", " abcd", " efgh"]);
        assert_eq!(wrap("", 0, 0), [""]);
    }
}
