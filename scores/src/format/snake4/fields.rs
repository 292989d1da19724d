//! Splits a line into fields, whether the game wrote it or a spreadsheet saved it as CSV.

use std::borrow::Cow;

/// The digits of a line that is only a count. A spreadsheet pads it with commas, and may quote it.
pub fn count_digits(line: &[u8]) -> Option<&str> {
    let count = str::from_utf8(line)
        .ok()?
        .trim_end_matches(',')
        .trim_matches('"');
    let is_number = count.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then_some(count)
}

/// Splits a line at its commas.
///
/// A real name may contain quotes, so they are treated as CSV quoting only if the file came from a
/// spreadsheet or the line's first field is quoted.
pub fn split(mut line: &[u8], from_spreadsheet: bool) -> impl Iterator<Item = Cow<'_, [u8]>> {
    let unquotes = from_spreadsheet || starts_quoted(line);
    while let [rest @ .., b','] = line {
        line = rest;
    }
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest?;
        let (field, length) = match unquotes.then(|| quoted_field(text)).flatten() {
            Some((field, length)) => (Cow::Owned(field), length),
            None => {
                let length = text.iter().take_while(|&&byte| byte != b',').count();
                (Cow::Borrowed(&text[..length]), length)
            }
        };
        rest = text.get(length + 1..);
        Some(field)
    })
}

pub fn starts_quoted(line: &[u8]) -> bool {
    quoted_field(line).is_some()
}

/// `field` in CSV quotes, with any quotes inside it doubled.
pub fn quoted(field: &[u8]) -> Vec<u8> {
    let parts: Vec<&[u8]> = field.split(|&byte| byte == b'"').collect();
    [b"\"", &parts.join(&b"\"\""[..])[..], b"\""].concat()
}

/// If `text` starts with a quoted field, returns the field's value and its length in `text`.
fn quoted_field(text: &[u8]) -> Option<(Vec<u8>, usize)> {
    let (mut field, mut rest) = (Vec::new(), text.strip_prefix(b"\"")?);
    loop {
        rest = match rest {
            [b'"'] | [b'"', b',', ..] => return Some((field, text.len() - rest.len() + 1)),
            [byte @ b'"', b'"', after @ ..] | [byte, after @ ..] => {
                field.push(*byte);
                after
            }
            [] => return None,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fields(line: &str, from_spreadsheet: bool) -> Vec<String> {
        split(line.as_bytes(), from_spreadsheet)
            .map(|field| String::from_utf8_lossy(&field).into_owned())
            .collect()
    }

    #[test]
    fn a_spreadsheets_quotes_come_off_and_a_players_own_stay() {
        assert_eq!(
            fields(r#""a","B ""b"", Jr.",,1,,"#, false),
            ["a", r#"B "b", Jr."#, "", "1"]
        );
        assert_eq!(fields(r#"a,"Ace",1"#, true), ["a", "Ace", "1"]);
        assert_eq!(fields(r#"a,"Ace",1"#, false), ["a", r#""Ace""#, "1"]);
    }
}
