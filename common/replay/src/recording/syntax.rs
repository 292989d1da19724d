//! The pieces that a recording is made of: a field with its value, a wrapped line of moves, and a
//! comment with a meaning.

use strum::VariantArray;

use super::fields::{Comment, Draft, FIELDS, game_and_version};
use super::moves::count_typos;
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
        !is_too_far && !ends_value::<G>(word)
    }) {
        value.extend([word.text, " "]);
    }
    value.trim_end().to_lowercase()
}

fn ends_value<G: Rules>(word: &Word) -> bool {
    word.is("#") || word.is_delimiter() || field_name::<G>(word).is_some()
}

/// Whether `value` is valid for the field `name`, or is a mistyped form of a valid one. So
/// `Played this on the train` is no field, but `level 9` is a faulty one.
pub fn is_value_of<G: Rules>(name: &str, value: &str, starts_line: bool) -> bool {
    let is_numeric = |next: char| next.is_ascii_digit() || matches!(next, '-' | 'x' | ':');
    match name {
        "moves" => {
            let typos = count_typos::<G>(value);
            typos <= usize::from(starts_line) && typos < value.chars().count()
        }
        "recording" => game_and_version(value).is_some(),
        _ if !value.is_empty() && value.chars().all(is_numeric) => true,
        _ => Draft::<G::Setup>::default()
            .set(G::NAME, name, value)
            .is_ok(),
    }
}

/// Whether the line that begins with `first`, and has the `rest` after that, goes on with the moves
/// above it. `fold` and `fmt` break a line of moves without repeating its name.
///
/// A line with a typo is accepted too, so that the typo is reported as an error. The exception is a short
/// last line, which may be `ok` or a name. Wrapping never adds a capital, so the `L` in `Lynn` counts as a typo.
pub fn is_wrapped_moves<G: Rules>(first: Word, mut rest: Words) -> bool {
    const CHARACTERS_FOR_A_TYPO: usize = 8;
    let mut line = first.text.to_owned();
    while let Some(word) = rest.next_if(|word| !word.starts_line && !ends_value::<G>(word)) {
        line += word.text;
    }
    let is_more = |next: Word| next.is("moves") || count_typos::<G>(next.text) == 0;
    let is_followed = (rest.next_if(|next| !next.starts_paragraph)).is_some_and(is_more);
    let is_capitalised = line.starts_with(char::is_uppercase) && line.contains(char::is_lowercase);
    let most_typos = (line.len() / CHARACTERS_FOR_A_TYPO).max(is_followed.into());
    count_typos::<G>(&line) + usize::from(is_capitalised) <= most_typos
}

/// If what follows a `#` is a whole comment with a meaning, puts that in `draft` and returns the
/// place after it. Unlike other comments, it may go on in the next line.
pub fn read_known_comment<'a, S: Setup>(
    words: &Words<'a>,
    draft: &mut Draft<S>,
) -> Option<Words<'a>> {
    let ends_comment = |next: Word| next.starts_line || next.is("#") || next.is_delimiter();
    Comment::VARIANTS.iter().find_map(|&comment| {
        let (mut ahead, mut last) = (words.clone(), "");
        for wanted in comment.as_ref().split(' ') {
            last = ahead.next_if(|word| word.is(wanted) || wanted == "_")?.text;
        }
        // These come just before the moves, which `fmt` may have joined to them.
        let names_round = matches!(comment, Comment::Round | Comment::Copy | Comment::LastCopy);
        let next = ahead.clone().next();
        let is_whole =
            next.is_none_or(|next| ends_comment(next) || (names_round && next.is("moves")));
        (is_whole && draft.set_comment(comment, &last.to_lowercase()).is_some()).then_some(ahead)
    })
}

/// Whether `word`, which is inside a comment and has the `rest` after it, begins a field or a comment
/// with a meaning. `fmt` joins such lines to a comment above them.
pub fn is_swallowed<G: Rules>(word: Word, mut rest: Words) -> bool {
    match field_name::<G>(&word) {
        Some(name) => (rest.next())
            .is_some_and(|value| is_value_of::<G>(name, &value.text.to_lowercase(), false)),
        None => {
            word.is("#") && read_known_comment(&rest, &mut Draft::<G::Setup>::default()).is_some()
        }
    }
}
