//! The fields of a recording and the comments that have a meaning, and how their values are read.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use common::error::Result;
use common::fail;
use strum::{AsRefStr, VariantArray, VariantNames};
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

use super::header::Header;
use super::role_words::RoleWords;
use super::words::quoted;
use crate::ending::Ending;
use crate::id::{Id, Reference, RoundName, mix, mix_bytes};
use crate::notation::Setup;

pub const VERSION: u64 = 1;
/// The fields that every game's recordings have, besides its settings.
pub const FIELDS: [&str; 7] = [
    "moves",
    "recording",
    "played",
    "origin",
    "seed",
    "ending",
    "score",
];

/// These are comments so that every reader of version 1 accepts them. A `_` stands for a value.
#[derive(Clone, Copy, PartialEq, AsRefStr, VariantArray)]
pub enum Comment {
    #[strum(serialize = "from recording _")]
    From,
    #[strum(serialize = "practice")]
    Retry,
    #[strum(serialize = "the seed was _")]
    SeedSource,
    #[strum(serialize = "the game was _")]
    Fate,
    #[strum(serialize = "watch from move _")]
    WatchFrom,
    #[strum(serialize = "round _")]
    Round,
    #[strum(serialize = "copy of round _")]
    Copy,
    #[strum(serialize = "last copy of round _")]
    LastCopy,
    #[strum(serialize = "game began _")]
    Began,
}

/// What the parser has read so far. The header's role is set last, from `role_words`.
#[derive(Default)]
pub struct Draft<S> {
    header: Header<S>,
    pub role_words: RoleWords,
}

impl<S: Setup> Draft<S> {
    /// Sets any field but `moves`. The first line is only checked against the name of the `game`.
    pub fn set(&mut self, game: &str, name: &str, value: &str) -> Result<()> {
        let expected = |what| format!("{name} must be {what}, not {}", quoted(value));
        let header = &mut self.header;
        match name {
            "recording" => check_first_line(game, value)?,
            "played" => header.played = Some(time(value).map_err(expected)?),
            "origin" => self.role_words.origin = one_of(value).map_err(expected)?,
            "seed" => header.seed = number(value, 0..=u32::MAX).map_err(expected)?,
            "ending" => header.ending = Some(one_of(value).map_err(expected)?),
            "score" => header.score = Some(number(value, 0..=i64::MAX).map_err(expected)?),
            _ => header.setup.set(name, value).map_err(expected)?,
        }
        Ok(())
    }

    /// Takes in a `comment`. `None` if its `value` is not valid, so that it has no meaning.
    pub fn set_comment(&mut self, comment: Comment, value: &str) -> Option<()> {
        let header = &mut self.header;
        match comment {
            Comment::From => header.ancestors.push(Reference::parse(value)?),
            Comment::Retry => self.role_words.is_retry = true,
            Comment::SeedSource => self.role_words.seed_source = Some(value.parse().ok()?),
            Comment::Fate => header.fate = Some(value.parse().ok()?),
            Comment::WatchFrom => header.watch_from = Some(value.parse().ok()?),
            Comment::Round | Comment::Copy | Comment::LastCopy => {
                header.round = Some(RoundName(Reference::parse(value)?));
                header.is_copy = comment != Comment::Round;
                header.is_last_copy = comment == Comment::LastCopy;
            }
            Comment::Began => header.began = Some(time(value).ok()?),
        }
        Some(())
    }

    /// `moves` are the letters and digits of the moves, as the file has them. What goes into an id
    /// may never change, so it hashes the role as the file spells it, not as it is interpreted.
    pub fn id(&self, game: &str, moves: &[u8]) -> Id {
        let (header, role) = (&self.header, &self.role_words);
        let numbers = [header.played, header.score, Some(role.is_retry.into())];
        let numbers = numbers.map(|number| number.unwrap_or(-1).cast_unsigned());
        let hash = numbers.into_iter().fold(header.start_hash(game), mix);
        let ending = header.ending.as_ref().map(Ending::to_string);
        let words = [role.origin.to_string(), ending.unwrap_or_default()];
        let hash = mix_bytes(words.iter().fold(hash, mix_bytes), moves);
        Id(Reference::from_hash(hash))
    }

    pub fn into_header(mut self) -> Header<S> {
        self.header.role = self.role_words.role(self.header.round.is_some());
        self.header
    }
}

/// The game and the version in the `value` of a recording's first line, if it has that form.
pub fn game_and_version(value: &str) -> Option<(&str, u64)> {
    let (game, version) = value.split_once(' ')?;
    let is_name = game.len() < 20 && game.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_name.then_some((game, version.parse().ok()?))
}

fn check_first_line(ours: &str, value: &str) -> Result<()> {
    let shown = quoted(value);
    match game_and_version(value) {
        Some((game, _)) if game != ours => {
            fail!("this is a recording of {game}, not of {ours}; use {game}-replay")
        }
        Some((_, VERSION)) => Ok(()),
        Some((_, version)) if version > VERSION => fail!(
            "this recording is of version {version}, which is newer than this program's {VERSION}"
        ),
        _ => fail!("expected `recording {ours} {VERSION}', not {shown}"),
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

/// Formats seconds since 1970 as `2026-01-31T23:59:59Z`, which means the same wherever a recording
/// is sent. Returns `None` beyond the year 9999.
pub fn utc(seconds: i64) -> Option<String> {
    let time = OffsetDateTime::from_unix_timestamp(seconds).ok()?;
    time.format(&Rfc3339).ok()
}

fn time(value: &str) -> Result<i64> {
    const END_OF_YEAR_9999: i64 = 253_402_300_799;
    match OffsetDateTime::parse(value, &Rfc3339).map(OffsetDateTime::unix_timestamp) {
        Ok(seconds @ 0..=END_OF_YEAR_9999) => Ok(seconds),
        _ => fail!("a time like 2026-01-31T23:59:59Z"),
    }
}

fn one_of<T: FromStr + VariantNames>(value: &str) -> Result<T> {
    (value.parse()).map_err(|_| format!("one of {}", T::VARIANTS.join(", ")).into())
}

#[cfg(test)]
mod tests {
    use super::*;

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
