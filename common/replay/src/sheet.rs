//! Reads the lines of a recording. Whether its moves are possible is for the rules to say.

use std::collections::BTreeSet;
use std::str::FromStr;

use common::recording::{Ending, LARGEST, Origin, VERSION};
use common::utc;

use crate::rules::{Rules, Setup};

/// One letter, so many times in a row.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub letter: char,
    pub count: u32,
    pub line: u32,
}

/// Something that a recording says of itself, and on which line.
pub type Claim<T> = Option<(T, u32)>;

pub struct Sheet<G: Rules> {
    pub played: Option<i64>,
    /// One that does not say was written by hand, and so with a chosen seed.
    pub origin: Origin,
    pub seed: u32,
    pub setup: G::Setup,
    pub ending: Claim<Ending>,
    pub score: Claim<i64>,
    pub runs: Vec<Run>,
    moves: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    WithoutMoves,
    Whole,
}

/// The text of a recording, with Unix line ends.
pub fn text_of(bytes: &[u8]) -> Result<String, String> {
    if bytes.len() > LARGEST {
        return Err(format!(
            "it is too large for a recording (over {} MiB)",
            LARGEST >> 20
        ));
    }
    if let [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] = bytes {
        return Err("line 1: the file is UTF-16; save it as UTF-8".to_owned());
    }
    let text = str::from_utf8(bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()]
            .split(|&byte| byte == b'\n')
            .count();
        format!("line {line}: this is not UTF-8 text")
    })?;
    let text = text.trim_start_matches('\u{FEFF}');
    Ok(match text.contains('\r') {
        true => text.replace("\r\n", "\n").replace('\r', "\n"),
        false => text.to_owned(),
    })
}

impl<G: Rules> Sheet<G> {
    /// An error names the line, if it is the fault of one.
    pub fn read(text: &str, depth: Depth) -> Result<Self, String> {
        let mut lines = (1..)
            .zip(text.lines())
            // Most of a file, and a list reads a thousand files.
            .filter(|(_, line)| depth == Depth::Whole || !line.starts_with("moves "))
            .filter_map(name_and_value)
            .peekable();
        match lines.next_if(|(_, name, _)| name == "recording") {
            Some((line, _, value)) => {
                check_heading::<G>(value).map_err(|error| format!("line {line}: {error}"))?
            }
            None if G::IS_IMPLIED => {}
            None => {
                let (line, ..) = lines.peek().ok_or("it is empty")?;
                let game = G::FORMAT.game;
                return Err(format!(
                    "line {line}: a {game} recording begins with `recording {game} {VERSION}'; only greed's may do without"
                ));
            }
        }
        let mut sheet = Self {
            played: None,
            origin: Origin::Seeded,
            seed: 0,
            setup: G::Setup::default(),
            ending: None,
            score: None,
            runs: Vec::new(),
            moves: 0,
        };
        let mut seen = BTreeSet::new();
        for (line, name, value) in lines {
            match name.as_str() {
                "moves" if depth == Depth::WithoutMoves => Ok(()),
                "moves" => sheet.add_moves(value, line),
                _ if !seen.insert(name.clone()) => Err(format!("{name} is given twice")),
                _ => sheet.set(&name, &value.to_lowercase(), line),
            }
            .map_err(|error| format!("line {line}: {error}"))?;
        }
        let mut names = [("seed", true)].iter().chain(G::Setup::NAMES);
        match names.find(|&&(name, is_needed)| is_needed && !seen.contains(name)) {
            Some((name, _)) => Err(format!("it has no {name} line")),
            None => Ok(sheet),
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
                self.ending = Some((
                    one_of(value, Ending::ALL, Ending::word).map_err(expected)?,
                    line,
                ))
            }
            "seed" => self.seed = number(value, 0..=u32::MAX).map_err(expected)?,
            "score" => self.score = Some((number(value, 0..=i64::MAX).map_err(expected)?, line)),
            "recording" => {
                return Err(
                    "a `recording' line must come first, and a file holds one game".to_owned(),
                );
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
            self.moves = self.moves.saturating_add(count);
            if count == 0 {
                return Err("a count cannot be 0".to_owned());
            } else if self.moves > G::FORMAT.most_moves {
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

/// `None` for a line that is blank, or only a comment.
fn name_and_value((number, line): (u32, &str)) -> Option<(u32, String, &str)> {
    let line = line.split('#').next()?.trim();
    let (name, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (!name.is_empty()).then(|| (number, name.to_lowercase(), value.trim_start()))
}

fn check_heading<G: Rules>(value: &str) -> Result<(), String> {
    let (value, ours) = (value.to_lowercase(), G::FORMAT.game);
    match value.split_whitespace().collect::<Vec<&str>>()[..] {
        [game @ ("greed" | "snake4" | "snake"), ..] if game != ours => Err(format!(
            "this is a recording of {game}, not of {ours}; use {game}-replay"
        )),
        [game, version] if game == ours && version.parse() == Ok(VERSION) => Ok(()),
        [game, version, ..]
            if game == ours
                && version
                    .parse()
                    .is_ok_and(|version: u64| version > VERSION.into()) =>
        {
            Err(format!(
                "this recording is of version {version}, which is newer than this program's {VERSION}"
            ))
        }
        _ => Err(format!(
            "expected `recording {ours} {VERSION}', not {}",
            quoted(&value)
        )),
    }
}

/// A decimal number in `range`. The error says what it must be.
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

/// A stranger's text, shortened, and with anything invisible spelled out.
fn quoted(text: &str) -> String {
    const LONGEST_SHOWN: usize = 40;
    let shown: String = text.chars().take(LONGEST_SHOWN).collect();
    format!(
        "{shown:?}{}",
        if shown.len() < text.len() { "..." } else { "" }
    )
}
