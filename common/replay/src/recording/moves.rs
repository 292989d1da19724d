//! The moves of a recording, which may be broken over lines anywhere, even inside a count.
//!
//! They are read in two steps. The first only gathers their characters, which is all that an id
//! needs, and so all that a list does. The second makes runs of them.

use common::error::Result;
use common::fail;

use super::words::{Words, quoted};
use crate::notation::Notation;

/// A move that is repeated `count` times.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub letter: char,
    pub count: u32,
    /// The line of the file that it was read from, for error messages.
    pub line: u32,
}

/// All the moves of a game, in order.
#[derive(Clone, Default)]
pub struct Runs(pub Vec<Run>);

impl Runs {
    /// Adds `count` equal moves at the end.
    pub fn push(&mut self, letter: char, count: u32) {
        match self.0.last_mut() {
            Some(run) if run.letter == letter => run.count = run.count.saturating_add(count),
            _ => self.0.push(Run {
                letter,
                count,
                line: 0,
            }),
        }
    }

    pub fn move_count(&self) -> u64 {
        self.0.iter().map(|run| u64::from(run.count)).sum()
    }

    /// Roughly how many bytes their recording will have. It is called on every move, so it only counts the runs.
    pub fn size_estimate(&self) -> usize {
        const HEADER: usize = 512;
        const RUN: usize = 5;
        HEADER + RUN * self.0.len()
    }
}

/// Whether `text` is moves. With `allows_typo`, it may have one other character among them.
pub fn resembles_moves<G: Notation>(text: &str, allows_typo: bool) -> bool {
    let characters = || text.chars().filter(|next| !next.is_whitespace());
    let typos = characters().filter(|&next| !is_in_moves::<G>(next)).count();
    typos <= usize::from(allows_typo) && typos < characters().count()
}

fn is_in_moves<G: Notation>(character: char) -> bool {
    u8::try_from(character).is_ok_and(|byte| table::<G>()[usize::from(byte)] != 0)
}

/// For each byte, the character that it stands for among the moves, or 0 if it has no place there.
fn table<G: Notation>() -> &'static [u8; 256] {
    const {
        &{
            let (mut table, letters, mut index) = ([0; 256], G::LETTERS.as_bytes(), 0);
            table[b' ' as usize] = b' ';
            while index < letters.len() {
                table[letters[index] as usize] = letters[index];
                table[letters[index].to_ascii_uppercase() as usize] = letters[index];
                index += 1;
            }
            let mut digit = b'0';
            while G::COUNTS_RUNS && digit <= b'9' {
                table[digit as usize] = digit;
                digit += 1;
            }
            table
        }
    }
}

/// The moves after the first step of reading them.
#[derive(Clone, Default)]
pub struct MoveText {
    /// The letters and the digits, in lower case.
    pub characters: Vec<u8>,
    /// For each piece that was added, where it ends in `characters`, and its line in the file.
    pieces: Vec<(usize, u32)>,
}

impl MoveText {
    /// Adds all of `text`. It adds nothing and fails if that has anything besides moves and spaces.
    pub fn add<G: Notation>(&mut self, text: &str, line: u32) -> Result<()> {
        let (start, table) = (self.characters.len(), table::<G>());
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
        if !is_valid {
            let other = text.matches(|next| !is_in_moves::<G>(next)).next();
            let other = quoted(other.unwrap_or_default());
            return fail!("{other} is no move; the moves are {}", G::LETTERS);
        }
        self.pieces
            .extend((length > 0).then_some((start + length, line)));
        Ok(())
    }

    /// Adds the rest of this line and the `moves` lines after it, for as long as they have nothing but
    /// moves. Any other line is left to be read word by word, which takes much longer.
    pub fn add_lines<G: Notation>(&mut self, words: &mut Words) {
        self.characters.reserve(words.rest.len());
        let mut ahead = words.clone();
        while self.add::<G>(ahead.rest_of_line(), ahead.line).is_ok() {
            *words = ahead.clone();
            match (ahead.rest.strip_prefix("\nmoves "), self.check_complete()) {
                (Some(rest), Ok(())) => (ahead.rest, ahead.line) = (rest, ahead.line + 1),
                _ => break,
            }
        }
    }

    /// Fails if the moves so far end in a count. A line break may separate a count from its letter, but a field's name may not.
    pub fn check_complete(&self) -> Result<()> {
        let digits = self.characters.rsplit(|next| !next.is_ascii_digit()).next();
        match (digits, self.pieces.last()) {
            (Some(digits @ [_, ..]), Some((_, line))) => {
                let count = String::from_utf8_lossy(digits);
                fail!("line {line}: the count {count:.20} has no move after it")
            }
            _ => Ok(()),
        }
    }

    /// An error names the line that caused it.
    pub fn runs(&self, most_moves: u64) -> Result<Runs> {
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
        Ok(Runs(runs))
    }
}
