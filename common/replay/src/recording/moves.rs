//! The moves of a recording, which may be broken over lines anywhere, even inside a count.
//!
//! They are read in two steps. The first only gathers their characters, which is enough for an id
//! and fast enough for a list of thousands of games. The second makes runs of them.

use common::error::Result;
use common::fail;

use super::Run;
use super::parse::quoted;
use super::words::Words;
use crate::rules::Rules;

pub struct MoveText {
    /// The letters and the digits, in lower case.
    pub characters: Vec<u8>,
    /// For each piece that was added, where it ends in `characters`, and its line in the file.
    pieces: Vec<(usize, u32)>,
    /// For each byte, the character that it stands for, or 0 if it has no place among the moves.
    table: &'static [u8; 256],
    letters: &'static str,
}

impl MoveText {
    /// `size` is that of the whole file.
    pub fn new<G: Rules>(size: usize) -> Self {
        Self {
            characters: Vec::with_capacity(size),
            pieces: Vec::new(),
            table: const { &table(G::LETTERS.as_bytes(), G::COUNTS_RUNS) },
            letters: G::LETTERS,
        }
    }

    /// Reads what follows the word `moves` a line at a time, for as long as the lines are as the
    /// games write them. It stops at any line that has something besides moves.
    pub fn add_plain_lines(&mut self, words: &mut Words) {
        while let Some((line, rest)) = words.rest.split_once('\n')
            && self.try_add(line, words.line)
        {
            match rest.strip_prefix("moves ") {
                Some(rest) if !self.ends_in_count() => {
                    (words.rest, words.line) = (rest, words.line + 1)
                }
                _ => return words.skip_rest_of_line(),
            }
        }
    }

    pub fn add(&mut self, text: &str, line: u32) -> Result<()> {
        if self.try_add(text, line) {
            return Ok(());
        }
        let is_other =
            |character: &char| !character.is_ascii() || self.table[*character as usize] == 0;
        let other: String = text.chars().filter(is_other).take(1).collect();
        fail!(
            "{} is no move; the moves are {}",
            quoted(&other),
            self.letters
        )
    }

    /// Fails if the moves so far end in a count. A line break may separate a count from its letter, but a field's name may not.
    pub fn check_complete(&self) -> Result<()> {
        if !self.ends_in_count() {
            return Ok(());
        }
        let length = self.characters.len();
        let digits = self
            .characters
            .iter()
            .rev()
            .take_while(|character| character.is_ascii_digit())
            .count()
            .min(20);
        let count = String::from_utf8_lossy(&self.characters[length - digits..]);
        let line = self
            .pieces
            .iter()
            .find(|&&(end, _)| end == length)
            .map_or(0, |&(_, line)| line);
        fail!("line {line}: the count {count} has no move after it")
    }

    fn ends_in_count(&self) -> bool {
        self.characters.last().is_some_and(u8::is_ascii_digit)
    }

    /// Adds all of `text`, or nothing if it has anything besides moves and spaces.
    fn try_add(&mut self, text: &str, line: u32) -> bool {
        let (start, table) = (self.characters.len(), self.table);
        self.characters.extend_from_slice(text.as_bytes());
        let (added, mut length, mut is_valid) = (&mut self.characters[start..], 0, true);
        // Where the spaces fall cannot be predicted, so this drops them without a branch.
        for byte in text.bytes() {
            let character = table[usize::from(byte)];
            added[length] = character;
            is_valid &= character != 0;
            length += usize::from(byte != b' ');
        }
        self.characters
            .truncate(if is_valid { start + length } else { start });
        self.pieces.push((self.characters.len(), line));
        is_valid
    }

    /// An error names the line that caused it.
    pub fn runs(&self, most_moves: u64) -> Result<Vec<Run>> {
        let (mut runs, mut total, mut start) = (Vec::new(), 0u64, 0);
        let mut pending: Option<u64> = None;
        for &(end, line) in &self.pieces {
            for &character in &self.characters[start..end] {
                if character.is_ascii_digit() {
                    let tens = pending.unwrap_or(0).saturating_mul(10);
                    pending = Some(tens.saturating_add((character - b'0').into()));
                    continue;
                }
                let count = pending.take().unwrap_or(1);
                total = total.saturating_add(count);
                if count == 0 {
                    return fail!("line {line}: a count cannot be 0");
                } else if total > most_moves {
                    return fail!("line {line}: a recording may have at most {most_moves} moves");
                }
                runs.push(Run {
                    letter: character.into(),
                    count: count as u32,
                    line,
                });
            }
            start = end;
        }
        Ok(runs)
    }
}

const fn table(letters: &[u8], has_counts: bool) -> [u8; 256] {
    let mut table = [0; 256];
    table[b' ' as usize] = b' ';
    let mut index = 0;
    while index < letters.len() {
        table[letters[index] as usize] = letters[index];
        table[letters[index].to_ascii_uppercase() as usize] = letters[index];
        index += 1;
    }
    let mut digit = b'0';
    while has_counts && digit <= b'9' {
        table[digit as usize] = digit;
        digit += 1;
    }
    table
}
