//! One line of snake4's table: `user,real name,score,level,YYYY-MM-DD HH:MM:SS`.

use std::cmp::Ordering;
use std::str::FromStr;

use common::sys::clock;
use common::sys::player::Player;

use super::fields;
use crate::format::names;

/// The longest line that the original can read, not counting the newline.
const LONGEST_LINE: usize = 98;
const NO_REAL_NAME: &[u8] = b"An Anonymous Gamer";
const DATE_SHAPE: &[u8] = b"0000-00-00 00:00:00";

/// One user's best game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub(super) user: Vec<u8>,
    pub(super) real_name: Vec<u8>,
    /// The final score.
    pub score: i64,
    /// The level at which the game was played.
    pub level: i32,
    /// When the game ended, in local time, as `YYYY-MM-DD HH:MM:SS`.
    pub date: String,
}

impl Entry {
    /// An entry for a game that ended at `time`, in seconds since 1970.
    pub fn new(player: &Player, score: i64, level: i32, time: i64) -> Self {
        Self {
            user: user_of(player),
            real_name: names::as_field(or_anonymous(&player.real_name)),
            score,
            level,
            date: clock::local_time(time, ' '),
        }
    }

    /// The user's name, safe to print.
    pub fn user(&self) -> String {
        names::as_text(&self.user)
    }

    /// The real name, safe to print.
    pub fn real_name(&self) -> String {
        names::as_text(&self.real_name)
    }

    /// Whether this is the entry of `user`, given as a login or as the listing shows it.
    pub fn is_by(&self, user: &[u8]) -> bool {
        names::matches(&self.user, user) || self.user == names::as_field(user)
    }

    /// Orders by score and then by date. The other fields break any remaining tie, so that the result
    /// of a merge does not depend on which table an entry came from.
    pub(super) fn merge_order(&self, other: &Self) -> Ordering {
        let by_score = other.score.cmp(&self.score);
        by_score
            .then(self.date.cmp(&other.date))
            .then(self.user.cmp(&other.user))
            .then(self.level.cmp(&other.level))
            .then(self.real_name.cmp(&other.real_name))
    }

    /// Whether this could be an older line of `whole`'s player that has lost the start of its user
    /// name.
    pub(super) fn is_cut_from(&self, whole: &Self) -> bool {
        whole.user.len() > self.user.len()
            && whole.user.ends_with(&self.user)
            && whole.real_name == self.real_name
            && whole.score >= self.score
    }

    /// Parses one line. The error says what is wrong with it.
    pub(super) fn parse(line: &[u8], from_spreadsheet: bool) -> Result<Self, &'static str> {
        let mut fields = fields::split(line, from_spreadsheet);
        let [
            Some(user),
            Some(real_name),
            Some(score),
            Some(level),
            Some(date),
            None,
        ] = std::array::from_fn(|_| fields.next())
        else {
            return Err(if line.contains(&b'\r') {
                "a carriage return alone does not end a line; save the file with Unix line ends"
            } else {
                "expected five fields between commas: user,real name,score,level,date"
            });
        };
        let [user, score, level, date] =
            [&user, &score, &level, &date].map(|field| field.trim_ascii());
        if user.is_empty() {
            return Err("the user is empty");
        }
        let score = decimal(score).ok_or("the score is not a decimal number")?;
        let level = decimal(level).ok_or("the level is not a decimal number")?;
        if shape(date) != DATE_SHAPE {
            return Err("the date is not of the form YYYY-MM-DD HH:MM:SS");
        }
        let date = String::from_utf8_lossy(date).into_owned();
        Ok(Self {
            // A quoted field may contain commas, which the original could not read back.
            user: names::masked(user, b","),
            real_name: names::masked(or_anonymous(&real_name), b","),
            score,
            level,
            date,
        })
    }

    /// The line for the file, with the real name shortened so that the original can read it.
    pub(super) fn encode(&self) -> Vec<u8> {
        let plain = self.line(<[u8]>::to_vec);
        if !fields::starts_quoted(&plain) {
            return plain;
        }
        // Quotes in the names would be parsed as CSV quoting, so escape them as CSV does.
        self.line(fields::quoted)
    }

    fn line(&self, as_written: fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
        let user = as_written(&self.user);
        let rest = format!(",{},{},{}", self.score, self.level, self.date);
        let quotes = as_written(&self.real_name).len() - self.real_name.len();
        let room = LONGEST_LINE.saturating_sub(user.len() + 1 + quotes + rest.len());
        let real_name = as_written(match names::shortened(&self.real_name, room) {
            // The line is too long even without a real name, so keep the name whole.
            [] => &self.real_name,
            shortened => shortened,
        });
        [&user, &b","[..], &real_name, rest.as_bytes(), b"\n"].concat()
    }
}

/// Whether `line` is the end of a valid line, starting anywhere after the user name.
pub(super) fn is_tail(line: &[u8]) -> bool {
    let is_number = |field: &[u8]| decimal::<i64>(field).is_some();
    let ends_a_number = |field: &[u8]| field.is_empty() || is_number(field);
    let mut fields = line.rsplit(|&byte| byte == b',');
    let date = shape(fields.next().unwrap_or_default());
    let backwards: [Option<&[u8]>; 5] = std::array::from_fn(|_| fields.next());
    match backwards {
        [None, ..] => DATE_SHAPE.ends_with(&date),
        _ if date != DATE_SHAPE => false,
        [Some(level), None, ..] => ends_a_number(level),
        [Some(level), Some(score), None, ..] => is_number(level) && ends_a_number(score),
        [Some(level), Some(score), Some(_), None | Some([]), None] => {
            is_number(level) && is_number(score)
        }
        _ => false,
    }
}

/// `date` with each digit replaced by `0`, for comparing with [`DATE_SHAPE`].
fn shape(date: &[u8]) -> Vec<u8> {
    date.iter()
        .map(|&byte| if byte.is_ascii_digit() { b'0' } else { byte })
        .collect()
}

pub(super) fn user_of(player: &Player) -> Vec<u8> {
    names::as_field(&player.user)
}

fn or_anonymous(real_name: &[u8]) -> &[u8] {
    if real_name.is_empty() {
        NO_REAL_NAME
    } else {
        real_name
    }
}

fn decimal<T: FromStr>(field: &[u8]) -> Option<T> {
    str::from_utf8(field).ok()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line_for(user: &[u8], real_name: &[u8]) -> Vec<u8> {
        Entry::new(
            &Player {
                user: user.to_vec(),
                real_name: real_name.to_vec(),
            },
            40,
            2,
            86400,
        )
        .encode()
    }

    #[test]
    fn a_new_entry_cannot_break_its_line() {
        assert!(line_for(b"a,b", b"c\r\nd").starts_with(b"a?b,c??d,40,2,1970-01-0"));
        assert!(line_for(b"a", b"").starts_with(b"a,An Anonymous Gamer,40,"));
    }

    #[test]
    fn the_real_name_is_shortened_to_what_the_original_reads() {
        assert_eq!(line_for(&[b'u'; 32], &[b'r'; 200]).len(), LONGEST_LINE + 1);
        assert!(str::from_utf8(&line_for(b"us", "é".repeat(99).as_bytes())).is_ok());
    }

    #[test]
    fn names_keep_their_own_quotes() {
        for (user, real_name, start) in [
            (r#""a"#, "B", r#""a,B,40,"#),
            ("a", r#""B""#, r#"a,"B",40,"#),
            (r#""a""#, "B", r#""""a""","B",40,"#),
            (r#""a"#, r#"B""#, r#""""a","B""",40,"#),
        ] {
            let line = line_for(user.as_bytes(), real_name.as_bytes());
            assert!(line.starts_with(start.as_bytes()), "{start}");
            let entry = Entry::parse(&line, false).unwrap();
            assert_eq!([entry.user(), entry.real_name()], [user, real_name]);
        }
        assert_eq!(line_for(br#""a""#, &[b'r'; 200]).len(), LONGEST_LINE + 1);
    }

    #[test]
    fn a_bad_line_gets_its_cause() {
        for (line, cause) in [
            ("a;A;1;1;2000-01-01 00:00:00", "five fields"),
            ("a,A, Jr.,1,1,2000-01-01 00:00:00", "five fields"),
            (",A,1,1,2000-01-01 00:00:00", "user"),
            ("a,A,1,1,2000-01-01 00:00:00\rb,B", "carriage return"),
            ("a,A,1.5,1,2000-01-01 00:00:00", "score"),
            ("a,A,99999999999999999999,1,2000-01-01 00:00:00", "score"),
            ("a,A,1,,2000-01-01 00:00:00", "level"),
            ("a,A,1,1,2000-01-01T00:00:00", "date"),
        ] {
            assert!(
                Entry::parse(line.as_bytes(), false)
                    .unwrap_err()
                    .contains(cause),
                "{line}"
            );
        }
    }

    #[test]
    fn a_date_is_checked_for_its_shape_only() {
        assert!(Entry::parse(b"a,A,1,1,9999-99-99 99:99:99", false).is_ok());
    }
}
