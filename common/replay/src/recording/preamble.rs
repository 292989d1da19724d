//! Finds where a recording begins, in a text that may open with a greeting or a code fence.

use super::parse::is_name;
use super::words::{Word, Words};
use crate::rules::Rules;

/// Returns the place in `words` at which to start parsing.
///
/// Anything may come before a header. Without one, only prose that ends in punctuation is skipped,
/// so that a mistyped first line is still an error.
pub fn skip<G: Rules>(mut words: Words) -> Words {
    let (top, mut after_prose) = (words.clone(), words.clone());
    let (mut comment_line, mut follows_fence) = (0, false);
    while let (here, Some(word)) = (words.clone(), words.next()) {
        let is_in_comment = word.line == comment_line;
        // `fmt` joins a comment to the lines below it, so a header may be found in one.
        if is_header::<G>(&here)
            && (!is_in_comment
                || words
                    .clone()
                    .nth(2)
                    .is_some_and(|next| !next.starts_line() && is_name::<G>(&next)))
        {
            return here;
        } else if word.is("#") {
            comment_line = word.line;
        } else if (word.starts_line() || follows_fence) && is_field::<G>(&word, words.clone()) {
            return after_prose;
        } else if !is_in_comment && (word.is_code_fence() || ends_prose(&word, &words)) {
            after_prose = words.clone();
        }
        follows_fence = word.is_code_fence();
    }
    top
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
    is_name::<G>(name)
        && after
            .next()
            .is_some_and(|value| name.is("moves") || starts_with_digit(&value))
        && after
            .next()
            .is_none_or(|next| next.starts_line() || next.is("#") || is_name::<G>(&next))
}

fn ends_prose(word: &Word, after: &Words) -> bool {
    word.text.ends_with([',', '.', ':', '!', '?'])
        && after.peek().is_some_and(|next| next.starts_line())
}

fn starts_with_digit(word: &Word) -> bool {
    word.text.starts_with(|first: char| first.is_ascii_digit())
}
