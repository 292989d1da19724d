//! The pieces that a recording is made of: a field with its value, and a comment with a meaning.

use super::header::{COMMENTS, COPY, FIELDS, Header, LAST_COPY, ROUND, game_and_version};
use super::moves::resembles_moves;
use super::words::{Word, Words};
use crate::notation::Setup;
use crate::rules::Rules;

/// The field that `word` names, if any.
pub fn field_name<G: Rules>(word: &Word) -> Option<&'static str> {
    let mut names = FIELDS.iter().chain(G::Setup::NAMES).copied();
    names.find(|name| word.is(name))
}

/// Reads a field's value, in lower case. It ends with its line or, since `fmt` joins lines, at the
/// next field or comment. It begins on the next line if its own has no more words.
pub fn read_value<G: Rules>(words: &mut Words) -> String {
    let mut value = String::new();
    while let Some(word) = words.next_if(|word| {
        // The only value that `fmt` can break in two is the first line's, before its version.
        let may_wrap = value.is_empty() || value.trim_end().eq_ignore_ascii_case(G::NAME);
        let is_too_far = word.starts_paragraph || (word.starts_line && !may_wrap);
        !(is_too_far || word.is("#") || word.is_delimiter() || field_name::<G>(word).is_some())
    }) {
        value.extend([word.text, " "]);
    }
    value.trim_end().to_lowercase()
}

/// Whether `value` is valid for the field `name`, or is a mistyped form of a valid one. So
/// `Played this on the train` is no field, but `level 9` is a faulty one.
pub fn is_value_of<G: Rules>(name: &str, value: &str, starts_line: bool) -> bool {
    let is_numeric = |next: char| next.is_ascii_digit() || matches!(next, '-' | 'x' | ':');
    match name {
        "moves" => resembles_moves::<G>(value, starts_line),
        "recording" => game_and_version(value).is_some(),
        _ if !value.is_empty() && value.chars().all(is_numeric) => true,
        _ => Header::<G::Setup>::default()
            .set(G::NAME, name, value)
            .is_ok(),
    }
}

/// If what follows a `#` is a whole comment with a meaning, puts that in `header` and returns the
/// place after it. Unlike other comments, it may go on in the next line.
pub fn read_known_comment<'a, S: Setup>(
    words: &Words<'a>,
    header: &mut Header<S>,
) -> Option<Words<'a>> {
    let ends_comment = |next: Word| next.starts_line || next.is("#") || next.is_delimiter();
    COMMENTS.iter().find_map(|form| {
        let (mut ahead, mut last) = (words.clone(), "");
        for wanted in form.split(' ').skip(1) {
            last = ahead.next_if(|word| word.is(wanted) || wanted == "_")?.text;
        }
        // These come just before the moves, which `fmt` may have joined to them.
        let precedes_moves =
            |next: Word| [ROUND, COPY, LAST_COPY].contains(form) && next.is("moves");
        let next = ahead.clone().next();
        let is_whole = next.is_none_or(|next| ends_comment(next) || precedes_moves(next));
        (is_whole && header.set_comment(form, &last.to_lowercase()).is_some()).then_some(ahead)
    })
}
