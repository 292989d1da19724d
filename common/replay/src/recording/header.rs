//! All that a recording says besides its moves: its fields, and the comments that have a meaning.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use common::error::Result;
use common::fail;
use strum::{Display, EnumString, VariantNames};
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

use super::words::quoted;
use crate::counting::{Role, Seed};
use crate::ending::Ending;
use crate::id::{Id, mix, mix_bytes};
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
// These are comments so that every reader of version 1 accepts them. A `_` stands for a value.
pub const FROM: &str = "# from recording _";
pub const RETRY: &str = "# practice";
pub const SEED: &str = "# the seed was _";
pub const WATCH_FROM: &str = "# watch from move _";
pub const ROUND: &str = "# round _";
pub const COPY: &str = "# copy of round _";
pub const LAST_COPY: &str = "# last copy of round _";
pub const BEGAN: &str = "# game began _";
pub const COMMENTS: [&str; 8] = [FROM, RETRY, SEED, WATCH_FROM, ROUND, COPY, LAST_COPY, BEGAN];

/// The value of a recording's `origin` field.
#[derive(Clone, Copy, Debug, Default, Display, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Origin {
    /// Played from a random seed.
    Fair,
    /// Played from a seed that the player chose, as a recording that was written by hand is.
    #[default]
    Seeded,
    /// Continued or retried from a recording.
    Resumed,
    /// Played by a solver.
    Solved,
}

/// What a recording says besides its moves. `S` is the game's [`Setup`].
#[derive(Clone, Default)]
pub struct Header<S> {
    /// When the game ended, in seconds since 1970.
    pub played: Option<i64>,
    /// Where the game came from.
    pub origin: Origin,
    pub(super) is_retry: bool,
    /// For a continuation, how its game began. Those of earlier releases do not say.
    pub(super) first_seed: Option<Seed>,
    /// The recordings that led to this one, the first one first. Earlier releases name at most the last.
    pub(crate) ancestors: Vec<Id>,
    /// The seed of its random numbers.
    pub seed: u32,
    /// When the game began. Only a game on that day's seed says so.
    pub(crate) began: Option<i64>,
    /// Its settings.
    pub setup: S,
    /// The score and the ending are claims, which playing the moves may disprove.
    pub(crate) score: Option<i64>,
    pub(crate) ending: Option<Ending>,
    /// The step at which `watch` starts, paused.
    pub(crate) watch_from: Option<u64>,
    /// A random name that a round's recording shares with every running copy of it. An id cannot do
    /// that, because it changes with each move.
    pub(crate) round: Option<Id>,
    /// Whether it was made from a running copy, so that its round may have gone further.
    pub(crate) is_copy: bool,
    /// Whether that copy was written as its round ended, just before the score was saved.
    pub(crate) is_last_copy: bool,
}

impl<S: Setup> Header<S> {
    /// The header of a new recording, which has no claims yet.
    pub(crate) fn new(setup: S, seed: u32) -> Self {
        Self {
            seed,
            setup,
            ..Self::default()
        }
    }

    /// Makes a new recording say that it has this `role`.
    pub(crate) fn set_role(&mut self, role: Role) {
        self.is_retry = role == Role::Retry;
        (self.origin, self.first_seed) = match role {
            Role::First(Seed::Random) => (Origin::Fair, None),
            Role::First(_) => (Origin::Seeded, None),
            Role::Continuation(seed) => (Origin::Resumed, Some(seed)),
            Role::Retry => (Origin::Resumed, None),
            Role::Solution => (Origin::Solved, None),
        };
    }

    /// What the recording says that it is. `None` for one that an earlier release has resumed.
    pub(crate) fn role(&self) -> Option<Role> {
        match self.origin {
            _ if self.is_retry => Some(Role::Retry),
            Origin::Fair => Some(Role::First(Seed::Random)),
            Origin::Seeded => Some(Role::First(Seed::Chosen)),
            Origin::Resumed => self.first_seed.map(Role::Continuation),
            Origin::Solved => Some(Role::Solution),
        }
    }

    /// Whether it claims that the rules have not ended it.
    pub(crate) fn seems_unfinished(&self) -> bool {
        self.origin != Origin::Solved && self.ending.is_none_or(Ending::is_cut_short)
    }

    /// When the game began or, for a first part that does not say, when that ended.
    pub(crate) fn start_time(&self) -> Option<i64> {
        let is_first_part = matches!(self.role(), Some(Role::First(_)));
        self.began.or(self.played.filter(|_| is_first_part))
    }

    /// Whether its score has been offered to a table, or was about to be.
    pub(crate) fn may_have_row(&self) -> bool {
        !self.is_copy || self.is_last_copy
    }

    /// The round that it is a running copy of, if it is one.
    pub(crate) fn copy_of(&self) -> Option<Id> {
        self.round.filter(|_| self.is_copy)
    }

    /// Stands for the game, the seed and the settings.
    pub(crate) fn start_hash(&self, game: &str) -> u64 {
        let hash = mix_bytes(self.seed.into(), game);
        self.setup.values().iter().fold(hash, mix_bytes)
    }

    /// `moves` are the letters and digits of the moves, as the file has them. What goes into an id
    /// may never change.
    pub(super) fn id(&self, game: &str, moves: &[u8]) -> Id {
        let numbers = [self.played, self.score, Some(self.is_retry.into())];
        let numbers = numbers.map(|number| number.unwrap_or(-1).cast_unsigned());
        let hash = numbers.into_iter().fold(self.start_hash(game), mix);
        let ending = self.ending.as_ref().map(Ending::to_string);
        let words = [self.origin.to_string(), ending.unwrap_or_default()];
        Id::from_hash(mix_bytes(words.iter().fold(hash, mix_bytes), moves))
    }

    /// Sets any field but `moves`. The first line is only checked against the name of the `game`.
    pub(super) fn set(&mut self, game: &str, name: &str, value: &str) -> Result<()> {
        let expected = |what| format!("{name} must be {what}, not {}", quoted(value));
        match name {
            "recording" => check_first_line(game, value)?,
            "played" => self.played = Some(time(value).map_err(expected)?),
            "origin" => self.origin = one_of(value).map_err(expected)?,
            "seed" => self.seed = number(value, 0..=u32::MAX).map_err(expected)?,
            "ending" => self.ending = Some(one_of(value).map_err(expected)?),
            "score" => self.score = Some(number(value, 0..=i64::MAX).map_err(expected)?),
            _ => self.setup.set(name, value).map_err(expected)?,
        }
        Ok(())
    }

    /// Takes in a comment of this `form`. `None` if its `value` is not valid, so that it has no meaning.
    pub(super) fn set_comment(&mut self, form: &str, value: &str) -> Option<()> {
        match form {
            FROM => self.ancestors.push(Id::parse(value)?),
            SEED => self.first_seed = Some(one_of(value).ok()?),
            WATCH_FROM => self.watch_from = Some(value.parse().ok()?),
            ROUND | COPY | LAST_COPY => {
                self.round = Some(Id::parse(value)?);
                (self.is_copy, self.is_last_copy) = (form != ROUND, form == LAST_COPY);
            }
            BEGAN => self.began = Some(time(value).ok()?),
            _ => self.is_retry = true,
        }
        Some(())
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
