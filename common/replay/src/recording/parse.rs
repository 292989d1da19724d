//! Parses a recording. Whether its moves are legal is for the rules to say.

use std::borrow::Cow;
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

use super::moves::MoveText;
use super::words::{Word, Words};
use super::{FROM_COMMENT, Id, PRACTICE_COMMENT, Recording, VERSION, WATCH_FROM_COMMENT, preamble};
use crate::ending::Ending;
use crate::rules::{Rules, Setup};

/// The names that every game's recordings have, besides those of its settings.
const NAMES: [&str; 7] = [
    "moves",
    "recording",
    "played",
    "origin",
    "seed",
    "ending",
    "score",
];
const ONE_GAME: &str = "a `recording' line must come first, and a file holds one game";

/// How much of a recording to parse. A list needs the moves only as a part of the id.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    WithoutMoves,
    Whole,
}

/// `text` without a byte-order mark, and with Unix line ends.
pub(crate) fn normalised(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{FEFF}');
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

impl<G: Rules> Recording<G> {
    /// Returns the recording and its id. An error names the line that caused it, if there is one.
    pub(crate) fn parse(bytes: &[u8], depth: Depth) -> Result<(Id, Self)> {
        // `from_utf8` is tried first because it is faster, which matters to a list.
        let decoded =
            str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from);
        let text = normalised(&decoded);
        let mut parser = Parser {
            // A recording with no origin was written by hand, so its seed was chosen.
            recording: Self::new(G::Setup::default(), 0, Origin::Seeded),
            words: preamble::skip::<G>(Words::new(&text)),
            moves: MoveText::new::<G>(text.len()),
            seen: BTreeSet::new(),
            is_among_moves: false,
        };
        let (line_above, read) = (parser.words.line, parser.read_all());
        // A greeting or a signature may be in any encoding.
        if let Cow::Owned(_) = decoded {
            check_utf8(&text, line_above + 1..=parser.words.line)?;
        }
        read?;
        let (mut recording, moves, seen) = (parser.recording, parser.moves, parser.seen);
        if depth == Depth::Whole {
            recording.runs = moves.runs(G::MOST_MOVES)?;
        }
        let mut required = ["seed"].into_iter().chain(G::Setup::REQUIRED);
        match required.find(|&name| !seen.contains(name)) {
            _ if seen.is_empty() => fail!("it is empty"),
            Some(name) => fail!("it has no {name} line"),
            None => Ok((Id::of(&recording, &moves.characters), recording)),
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
            _ => self.setup.set(name, value).map_err(expected)?,
        }
        Ok(())
    }
}

struct Parser<'a, G: Rules> {
    recording: Recording<G>,
    words: Words<'a>,
    moves: MoveText,
    /// The names that have been read.
    seen: BTreeSet<String>,
    /// Whether the latest name was `moves`, and no comment has come since.
    is_among_moves: bool,
}

impl<'a, G: Rules> Parser<'a, G> {
    fn read_all(&mut self) -> Result<()> {
        let is_quoted = self.words.peek().is_some_and(|first| first.is_quoted);
        while let Some(word) = self.next_word(is_quoted) {
            if word.is("#") {
                self.read_comment();
                continue;
            }
            let lacks_header = self.seen.is_empty() && !word.is("recording");
            let read = if lacks_header && !G::HEADER_IS_OPTIONAL {
                let game = G::NAME;
                fail!("a {game} recording begins with `recording {game} {VERSION}'")
            } else if is_field_name::<G>(&word) {
                self.moves.check_complete()?;
                self.read_field(word)
            } else {
                self.read_more_moves(word)
            };
            read.map_err(|error| format!("line {}: {error}", self.words.line))?;
        }
        self.moves.check_complete()?;
        // Whatever follows is ignored, but a second recording must not be lost in silence.
        let mut rest = self.words.clone();
        while let (here, Some(word)) = (rest.clone(), rest.next()) {
            if preamble::is_header::<G>(&here) {
                return fail!("line {}: {ONE_GAME}", word.line);
            }
        }
        Ok(())
    }

    /// `None` at the end of the text, or where the mail around the recording goes on.
    /// `is_quoted` says whether the recording's first line is.
    fn next_word(&mut self, is_quoted: bool) -> Option<Word<'a>> {
        let (has_begun, has_moves) = (!self.seen.is_empty(), !self.moves.characters.is_empty());
        self.words.next_if(|word| {
            let is_reply = is_quoted && !word.is_quoted && word.follows_blank_line();
            let is_sign_off = has_moves && word.opens_prose() && !is_field_name::<G>(word);
            !(has_begun && (word.ends_recording() || is_reply || is_sign_off))
        })
    }

    fn read_field(&mut self, word: Word) -> Result<()> {
        self.is_among_moves = word.is("moves");
        if self.is_among_moves && word.starts_line() && !self.seen.is_empty() {
            self.moves.add_plain_lines(&mut self.words);
            return Ok(());
        }
        let (name, is_first) = (word.text.to_lowercase(), self.seen.is_empty());
        let is_new = self.seen.insert(name.clone());
        match name.as_str() {
            "recording" if is_first => check_header(G::NAME, &self.read_value()),
            "recording" => Err(ONE_GAME.into()),
            "moves" => Ok(()),
            _ if !is_new => fail!("{name} is given twice"),
            _ => {
                let value = self.read_value();
                self.recording.set(&name, &value, word.line)
            }
        }
    }

    /// A value ends with its line, or at the next name. It begins on the next line if its own has no more words.
    fn read_value(&mut self) -> String {
        let is_value =
            |word: &Word| !is_field_name::<G>(word) && !word.is("#") && !word.ends_recording();
        let mut value = Vec::from_iter(self.words.next_if(is_value));
        while let Some(word) = self
            .words
            .next_if(|word| is_value(word) && !word.starts_line())
        {
            value.push(word);
        }
        // The only value that `fmt` can break in two is the header's, before its version.
        if value.len() == 1 && value[0].is(G::NAME) {
            value.extend(self.words.next_if(is_value));
        }
        let texts: Vec<&str> = value.iter().map(|word| word.text).collect();
        texts.join(" ").to_lowercase()
    }

    /// Reads a word that is not a name, which is valid only as more of the moves just before it.
    fn read_more_moves(&mut self, word: Word) -> Result<()> {
        let (game, name) = (G::NAME, word.text);
        let unknown = || {
            format!(
                "a {game} recording has no {} line",
                quoted(&name.to_lowercase())
            )
        };
        if !self.is_among_moves || word.follows_blank_line() {
            return Err(unknown().into());
        }
        match self.moves.add(word.text, word.line) {
            Err(error) if word.starts_line() => fail!("{}, and {error}", unknown()),
            added => added,
        }
    }

    /// Reads what follows a `#`. Only a comment that the programs write may go on in the next line.
    fn read_comment(&mut self) {
        self.is_among_moves = false;
        if self.read_phrase(PRACTICE_COMMENT).is_some() {
            self.recording.is_practice = true;
        } else if let Some(id) = self.read_phrase(FROM_COMMENT) {
            self.recording.from = Id::parse(id).or(self.recording.from);
        } else if let Some(step) = self.read_phrase(WATCH_FROM_COMMENT) {
            self.recording.watch_from = step.parse().ok();
        } else if !G::COMMENTS
            .iter()
            .any(|form| self.read_phrase(form).is_some())
        {
            self.words.skip_rest_of_line();
        }
    }

    /// Reads a whole comment if it has this `form`, and returns its last word. A `_` stands for a number or an id.
    fn read_phrase(&mut self, form: &str) -> Option<&'a str> {
        let (mut ahead, mut last) = (self.words.clone(), "");
        let is_value = |word: &Word| {
            word.text.contains(|next: char| next.is_ascii_digit()) || Id::parse(word.text).is_some()
        };
        for wanted in form.split(' ') {
            let fits = |word: &Word| word.is(wanted) || (wanted == "_" && is_value(word));
            last = ahead.next_if(fits)?.text;
        }
        let ends_comment = |next: Word| next.starts_line() || next.is("#") || next.ends_recording();
        ahead.peek().is_none_or(ends_comment).then(|| {
            self.words = ahead;
            last
        })
    }
}

/// Whether `word` is the name of a field, such as `seed`.
pub(super) fn is_field_name<G: Rules>(word: &Word) -> bool {
    NAMES.iter().any(|name| word.is(name)) || G::Setup::NAMES.iter().any(|name| word.is(name))
}

/// Fails if one of these `lines` of `text` had bytes that are not UTF-8.
fn check_utf8(text: &str, lines: RangeInclusive<u32>) -> Result<()> {
    for (number, line) in (1..).zip(text.lines()) {
        if lines.contains(&number) && line.contains(char::REPLACEMENT_CHARACTER) {
            return fail!(
                "line {number}: this is not UTF-8 text; if the file is UTF-16 or Latin-1, save it as UTF-8"
            );
        }
    }
    Ok(())
}

/// Checks the game and the version on a recording's first line.
fn check_header(ours: &str, value: &str) -> Result<()> {
    let words: Vec<&str> = value.split_whitespace().collect();
    let is_game_name =
        |word: &str| word.len() < 20 && word.bytes().all(|byte| byte.is_ascii_alphanumeric());
    match (&words[..], words.get(1).and_then(|word| word.parse().ok())) {
        (&[game, ..], Some(_)) if game != ours && is_game_name(game) => {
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

pub(super) fn quoted(text: &str) -> String {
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
