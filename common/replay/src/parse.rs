//! Parses the lines of a recording. Whether its moves are legal is for the rules to say.

use std::collections::BTreeSet;
use std::str::FromStr;

use common::recording::{Ending, Origin, PRACTICE_COMMENT, VERSION};
use common::utc;

use crate::rules::{Rules, Setup};

/// A comment of this form, followed by a number, says where `watch` should start.
const WATCH_FROM_COMMENT: &str = "# watch from move ";

/// A move that is repeated `count` times.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub letter: char,
    pub count: u32,
    pub line: u32,
}

/// A result that a recording states, and that playing it may disprove.
#[derive(Clone, Copy)]
pub struct Claim<T> {
    pub value: T,
    pub line: u32,
}

pub struct ParsedRecording<G: Rules> {
    pub played: Option<i64>,
    pub origin: Origin,
    pub is_practice: bool,
    pub seed: u32,
    pub setup: G::Setup,
    pub ending: Option<Claim<Ending>>,
    pub score: Option<Claim<i64>>,
    pub watch_from: Option<u64>,
    pub runs: Vec<Run>,
    move_count: u64,
}

/// How much of a recording to parse. The moves are most of a file, and a list does not need them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    WithoutMoves,
    Whole,
}

/// Decodes a file as UTF-8, drops its byte-order mark, and gives it Unix line ends.
pub fn text_of(bytes: &[u8]) -> Result<String, String> {
    if let [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] = bytes {
        return Err("line 1: the file is UTF-16; save it as UTF-8".to_owned());
    }
    let text = str::from_utf8(bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()]
            .split(|&byte| byte == b'\n')
            .count();
        format!("line {line}: this is not UTF-8 text")
    })?;
    Ok(with_unix_line_ends(text))
}

pub fn with_unix_line_ends(text: &str) -> String {
    let text = text.trim_start_matches('\u{FEFF}');
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    }
}

impl<G: Rules> ParsedRecording<G> {
    /// An error names the line that caused it, if there is one.
    pub fn parse(text: &str, depth: Depth) -> Result<Self, String> {
        let mut recording = Self {
            played: None,
            // A recording with no origin was written by hand, so its seed was chosen.
            origin: Origin::Seeded,
            is_practice: false,
            seed: 0,
            setup: G::Setup::default(),
            ending: None,
            score: None,
            watch_from: None,
            runs: Vec::new(),
            move_count: 0,
        };
        let (game, mut seen) = (G::FORMAT.game, BTreeSet::new());
        for (number, line) in (1..).zip(text.lines()) {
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
                "recording" if is_first => check_heading(game, &value.to_lowercase()),
                _ if is_first && !G::IS_IMPLIED => Err(format!(
                    "a {game} recording begins with `recording {game} {VERSION}'"
                )),
                "recording" => {
                    Err("a `recording' line must come first, and a file holds one game".to_owned())
                }
                "moves" if depth == Depth::WithoutMoves => Ok(()),
                "moves" => recording.add_moves(value, number),
                _ if !is_new => Err(format!("{name} is given twice")),
                _ => recording.set(&name, &value.to_lowercase(), number),
            }
            .map_err(|error| format!("line {number}: {error}"))?;
        }
        if seen.is_empty() {
            return Err("it is empty".to_owned());
        }
        let mut names = [("seed", true)].iter().chain(G::Setup::NAMES);
        match names.find(|&&(name, is_required)| is_required && !seen.contains(name)) {
            Some((name, _)) => Err(format!("it has no {name} line")),
            None => Ok(recording),
        }
    }

    pub fn claimed_score(&self) -> Option<i64> {
        self.score.map(|claim| claim.value)
    }

    pub fn claimed_ending(&self) -> Option<Ending> {
        self.ending.map(|claim| claim.value)
    }

    fn read_comment(&mut self, comment: &str) {
        self.is_practice |= comment == PRACTICE_COMMENT;
        if let Some(step) = comment.strip_prefix(WATCH_FROM_COMMENT) {
            self.watch_from = step.parse().ok();
        }
    }

    fn set(&mut self, name: &str, value: &str, line: u32) -> Result<(), String> {
        let expected = |what: String| format!("{name} must be {what}, not {}", quoted(value));
        match name {
            "played" => {
                let time = utc::seconds(value).ok_or("a time like 2026-01-31T23:59:59Z".to_owned());
                self.played = Some(time.map_err(expected)?);
            }
            "origin" => self.origin = one_of(value, Origin::ALL, Origin::word).map_err(expected)?,
            "ending" => {
                let value = one_of(value, Ending::ALL, Ending::word).map_err(expected)?;
                self.ending = Some(Claim { value, line });
            }
            "seed" => self.seed = number(value, 0..=u32::MAX).map_err(expected)?,
            "score" => {
                let value = number(value, 0..=i64::MAX).map_err(expected)?;
                self.score = Some(Claim { value, line });
            }
            _ if G::Setup::NAMES.iter().any(|&(known, _)| known == name) => {
                self.setup.set(name, value).map_err(expected)?
            }
            _ => {
                return Err(format!(
                    "a {} recording has no {} line",
                    G::FORMAT.game,
                    quoted(name)
                ));
            }
        }
        Ok(())
    }

    fn add_moves(&mut self, value: &str, line: u32) -> Result<(), String> {
        let mut count: Option<u64> = None;
        for character in value.chars().filter(|character| !character.is_whitespace()) {
            let letter = character.to_ascii_lowercase();
            if let Some(digit) = letter.to_digit(10).filter(|_| G::FORMAT.counts_runs) {
                count = Some(
                    count
                        .unwrap_or(0)
                        .saturating_mul(10)
                        .saturating_add(digit.into()),
                );
                continue;
            }
            if !G::LETTERS.contains(letter) {
                return Err(format!(
                    "{} is no move; the moves are {}",
                    quoted(&character.to_string()),
                    G::LETTERS
                ));
            }
            let count = count.take().unwrap_or(1);
            self.move_count = self.move_count.saturating_add(count);
            if count == 0 {
                return Err("a count cannot be 0".to_owned());
            } else if self.move_count > G::FORMAT.most_moves {
                return Err(format!(
                    "a recording may have at most {} moves",
                    G::FORMAT.most_moves
                ));
            }
            self.runs.push(Run {
                letter,
                count: count as u32,
                line,
            });
        }
        count.map_or(Ok(()), |count| {
            Err(format!("the count {count} has no move after it"))
        })
    }
}

/// Whether a game with this ending was interrupted, rather than ended by its rules.
pub fn is_unfinished(ending: Ending) -> bool {
    matches!(ending, Ending::Quit | Ending::HangUp | Ending::Signal)
}

/// Splits a line after its first word. `None` if it is blank, or only a comment.
fn name_and_value(line: &str) -> Option<(String, &str)> {
    let line = line.split('#').next()?.trim();
    let (name, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (!name.is_empty()).then(|| (name.to_lowercase(), value.trim_start()))
}

/// Checks the game and the version on a recording's first line.
fn check_heading(ours: &str, value: &str) -> Result<(), String> {
    let words: Vec<&str> = value.split_whitespace().collect();
    let is_name =
        |word: &str| word.len() < 20 && word.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let version: Option<u64> = words.get(1).and_then(|word| word.parse().ok());
    match (&words[..], version) {
        (&[game, ..], Some(_)) if game != ours && is_name(game) => Err(format!(
            "this is a recording of {game}, not of {ours}; use {game}-replay"
        )),
        (&[game, _], Some(version)) if game == ours && version == u64::from(VERSION) => Ok(()),
        (&[game, ..], Some(version)) if game == ours && version > u64::from(VERSION) => {
            Err(format!(
                "this recording is of version {version}, which is newer than this program's {VERSION}"
            ))
        }
        _ => Err(format!(
            "expected `recording {ours} {VERSION}', not {}",
            quoted(value)
        )),
    }
}

/// Parses a decimal number in `range`. The error describes the valid values, as "a number from 1 to 5".
pub fn number<T>(value: &str, range: std::ops::RangeInclusive<T>) -> Result<T, String>
where
    T: FromStr + PartialOrd + std::fmt::Display,
{
    let number = value.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("a number from {} to {}", range.start(), range.end()))
}

fn one_of<T: Copy, const N: usize>(
    value: &str,
    all: [T; N],
    word: fn(T) -> &'static str,
) -> Result<T, String> {
    let found = all.into_iter().find(|&each| word(each) == value);
    found.ok_or_else(|| format!("one of {}", all.map(word).join(", ")))
}

/// Quotes text from a file for a message: shortened, and with invisible characters escaped.
fn quoted(text: &str) -> String {
    const LONGEST_SHOWN: usize = 40;
    let shown: String = text.chars().take(LONGEST_SHOWN).collect();
    format!(
        "{shown:?}{}",
        if shown.len() < text.len() { "..." } else { "" }
    )
}
