//! Finds where a recording begins, in a text that may open with a greeting or a code fence.

use super::parse::is_field_name;
use super::words::{Word, Words};
use crate::rules::Rules;

/// Returns the place in `words` at which to start parsing.
///
/// Anything before a header is skipped, except a field on the line just above it. With no header,
/// only prose that ends in punctuation is skipped, so that a mistyped first line is still an error.
pub fn skip<G: Rules>(mut words: Words) -> Words {
    let (top, mut after_prose, mut first_field) = (words.clone(), words.clone(), None);
    let (mut comment_line, mut field_line, mut follows_fence) = (0, None, false);
    while let (here, Some(word)) = (words.clone(), words.next()) {
        let is_in_comment = word.line == comment_line;
        // `fmt` joins a comment to the lines below it, so a header and its fields may be in one.
        let is_joined = |next: Word| !next.starts_line() && is_field_name::<G>(&next);
        if is_header::<G>(&here) && (!is_in_comment || words.clone().nth(2).is_some_and(is_joined))
        {
            return if field_line == Some(word.line - 1) {
                after_prose
            } else {
                here
            };
        } else if word.is("#") {
            comment_line = word.line;
        } else if (word.starts_line() || follows_fence) && is_field::<G>(&word, words.clone()) {
            first_field.get_or_insert_with(|| after_prose.clone());
            field_line = Some(word.line);
        } else if !is_in_comment && (word.is_code_fence() || ends_prose(&word, &words)) {
            // A fence may be followed by the name of a language.
            words.next_if(|next| !next.starts_line() && !is_field_name::<G>(next));
            after_prose = words.clone();
        }
        follows_fence = word.is_code_fence();
    }
    first_field.unwrap_or(top)
}

/// Whether the next words are `recording`, this game's name and a version.
pub fn is_header<G: Rules>(words: &Words) -> bool {
    let mut words = words.clone();
    words.next().is_some_and(|word| word.is("recording"))
        && words.next().is_some_and(|word| word.is(G::NAME))
        && words.next().is_some_and(|word| starts_with_digit(&word))
}

/// Whether `name` and the words `after` it are a name and a value, and not a sentence such as
/// "Played today".
fn is_field<G: Rules>(name: &Word, mut after: Words) -> bool {
    is_field_name::<G>(name)
        && after
            .next()
            .is_some_and(|value| name.is("moves") || starts_with_digit(&value))
        && after
            .next()
            .is_none_or(|next| next.starts_line() || next.is("#") || is_field_name::<G>(&next))
}

fn ends_prose(word: &Word, after: &Words) -> bool {
    word.text.ends_with([',', '.', ':', '!', '?'])
        && after.peek().is_some_and(|next| next.starts_line())
}

fn starts_with_digit(word: &Word) -> bool {
    word.text.starts_with(|first: char| first.is_ascii_digit())
}
