//! Parses the lines of a recording. Whether its moves are legal is for the rules to say.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use common::error::Result;
use common::fail;
use common::origin::Origin;
use common::text;
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

use super::{PRACTICE_COMMENT, Recording, Run, VERSION, WATCH_FROM_COMMENT};
use crate::ending::Ending;
use crate::rules::{Rules, Setup};

/// How much of a recording to parse. The moves are most of a file, and a list does not need them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    WithoutMoves,
    Whole,
}

/// `text` without a byte-order mark, and with Unix line ends.
pub(crate) fn normalised(text: &str) -> String {
    let text = text.trim_start_matches('\u{FEFF}');
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    }
}

impl<G: Rules> Recording<G> {
    /// An error names the line that caused it, if there is one.
    pub(crate) fn parse(bytes: &[u8], depth: Depth) -> Result<Self> {
        let text = str::from_utf8(bytes).map_err(|error| {
            let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
            format!("line {line}: this is not UTF-8 text; if the file is UTF-16 or Latin-1, save it as UTF-8")
        })?;
        // A recording with no origin was written by hand, so its seed was chosen.
        let mut recording = Self::new(G::Setup::default(), 0, Origin::Seeded);
        let (game, mut seen, mut move_count) = (G::NAME, BTreeSet::new(), 0);
        for (number, line) in (1..).zip(normalised(text).lines()) {
            if depth == Depth::WithoutMoves && line.starts_with("moves ") && !seen.is_empty() {
                continue;
            }
            let Some((name, value)) = name_and_value(line) else {
                recording.read_comment(&line.trim().to_lowercase());
                continue;
            };
            let is_first = seen.is_empty();
            let is_new = seen.insert(name.clone());
            match name.as_str() {
                "recording" if is_first => check_header(game, &value.to_lowercase()),
                _ if is_first && !G::HEADER_IS_OPTIONAL => {
                    fail!("a {game} recording begins with `recording {game} {VERSION}'")
                }
                "recording" => {
                    fail!("a `recording' line must come first, and a file holds one game")
                }
                "moves" if depth == Depth::WithoutMoves => Ok(()),
                "moves" => recording.add_moves(value, number, &mut move_count),
                _ if !is_new => fail!("{name} is given twice"),
                _ => recording.set(&name, &value.to_lowercase(), number),
            }
            .map_err(|error| format!("line {number}: {error}"))?;
        }
        let mut required = ["seed"].into_iter().chain(G::Setup::REQUIRED);
        match required.find(|&name| !seen.contains(name)) {
            _ if seen.is_empty() => fail!("it is empty"),
            Some(name) => fail!("it has no {name} line"),
            None => Ok(recording),
        }
    }

    fn read_comment(&mut self, comment: &str) {
        self.is_practice |= comment == PRACTICE_COMMENT;
        if let Some(step) = comment.strip_prefix(WATCH_FROM_COMMENT) {
            self.watch_from = step.parse().ok();
        }
    }

    fn set(&mut self, name: &str, value: &str, line: u32) -> Result<()> {
        let expected = |what| format!("{name} must be {what}, not {}", quoted(value));
        match name {
            "played" => self.played = Some(time(value).map_err(expected)?),
            "origin" => self.origin = one_of(value, Origin::ALL, Origin::word).map_err(expected)?,
            "seed" => self.seed = number(value, 0..=u32::MAX).map_err(expected)?,
            "ending" => {
                self.ending = Some(one_of(value, Ending::ALL, Ending::word).map_err(expected)?);
                self.ending_line = line;
            }
            "score" => {
                self.score = Some(number(value, 0..=i64::MAX).map_err(expected)?);
                self.score_line = line;
            }
            _ if G::Setup::has_setting(name) => self.setup.set(name, value).map_err(expected)?,
            _ => return fail!("a {} recording has no {} line", G::NAME, quoted(name)),
        }
        Ok(())
    }

    /// `total` counts the moves of all the lines so far.
    fn add_moves(&mut self, value: &str, line: u32, total: &mut u64) -> Result<()> {
        let mut count: Option<u64> = None;
        for character in value.chars().filter(|character| !character.is_whitespace()) {
            let letter = character.to_ascii_lowercase();
            if let Some(digit) = letter.to_digit(10).filter(|_| G::COUNTS_RUNS) {
                let tens = count.unwrap_or(0).saturating_mul(10);
                count = Some(tens.saturating_add(digit.into()));
                continue;
            }
            let count = count.take().unwrap_or(1);
            *total = total.saturating_add(count);
            if !G::LETTERS.contains(letter) {
                let character = quoted(&character.to_string());
                return fail!("{character} is no move; the moves are {}", G::LETTERS);
            } else if count == 0 {
                return fail!("a count cannot be 0");
            } else if *total > G::MOST_MOVES {
                return fail!("a recording may have at most {} moves", G::MOST_MOVES);
            }
            let count = count as u32;
            self.runs.push(Run {
                letter,
                count,
                line,
            });
        }
        count.map_or(Ok(()), |count| {
            fail!("the count {count} has no move after it")
        })
    }
}

/// Splits a line after its first word. `None` if it is blank, or only a comment.
fn name_and_value(line: &str) -> Option<(String, &str)> {
    let line = line.split('#').next()?.trim();
    let (name, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (!name.is_empty()).then(|| (name.to_lowercase(), value.trim_start()))
}

/// Checks the game and the version on a recording's first line.
fn check_header(ours: &str, value: &str) -> Result<()> {
    let words: Vec<&str> = value.split_whitespace().collect();
    let is_name =
        |word: &str| word.len() < 20 && word.bytes().all(|byte| byte.is_ascii_alphanumeric());
    match (&words[..], words.get(1).and_then(|word| word.parse().ok())) {
        (&[game, ..], Some(_)) if game != ours && is_name(game) => {
            fail!("this is a recording of {game}, not of {ours}; use {game}-replay")
        }
        (&[game, _], Some(VERSION)) if game == ours => Ok(()),
        (&[game, ..], Some(version)) if game == ours && version > VERSION => {
            fail!(
                "this recording is of version {version}, which is newer than this program's {VERSION}"
            )
        }
        _ => fail!(
            "expected `recording {ours} {VERSION}', not {}",
            quoted(value)
        ),
    }
}

/// Parses a decimal number in `range`. The error describes the valid values, as "a number from 1 to 5".
pub fn number<T: FromStr + PartialOrd + Display>(
    value: &str,
    range: RangeInclusive<T>,
) -> Result<T> {
    match value.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => fail!("a number from {} to {}", range.start(), range.end()),
    }
}

fn time(value: &str) -> Result<i64> {
    const END_OF_YEAR_9999: i64 = 253_402_300_799;
    match OffsetDateTime::parse(value, &Rfc3339).map(OffsetDateTime::unix_timestamp) {
        Ok(seconds @ 0..=END_OF_YEAR_9999) => Ok(seconds),
        _ => fail!("a time like 2026-01-31T23:59:59Z"),
    }
}

fn one_of<T: Copy, const N: usize>(
    value: &str,
    all: [T; N],
    word: fn(T) -> &'static str,
) -> Result<T> {
    match all.into_iter().find(|&each| word(each) == value) {
        Some(found) => Ok(found),
        None => fail!("one of {}", all.map(word).join(", ")),
    }
}

fn quoted(text: &str) -> String {
    const LONGEST_QUOTE: usize = 40;
    text::quoted(text, LONGEST_QUOTE)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recording::utc;

    #[test]
    fn times_are_written_and_read_as_in_rfc_3339() {
        for (seconds, text) in [
            (0, "1970-01-01T00:00:00Z"),
            (951_868_799, "2000-02-29T23:59:59Z"),
            (4_107_542_400, "2100-03-01T00:00:00Z"),
        ] {
            assert_eq!(utc(seconds).unwrap(), text);
            assert_eq!(time(&text.to_lowercase()), Ok(seconds));
        }
        assert_eq!(time("1970-01-01T02:00:00+02:00"), Ok(0));
        for text in [
            "2100-02-29T00:00:00Z",
            "1969-12-31T00:00:00Z",
            "9999-12-31T23:59:59-23:00",
            "2026-01-01T24:00:00Z",
            "2026-01-01 00:00:00",
        ] {
            assert!(time(text).is_err(), "{text}");
        }
    }
}
