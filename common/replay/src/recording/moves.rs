//! The moves of a recording, which may be broken over lines anywhere, even inside a count.
//!
//! They are read in two steps. The first only gathers their characters, which is all that an id
//! needs, and so all that a list does. The second reads them as runs.

use common::error::Result;
use common::fail;

use super::runs::RunReader;
use super::words::{Words, quoted};
use crate::notation::Notation;

/// How many characters of `text` are neither moves nor white space.
pub fn count_typos<G: Notation>(text: &str) -> usize {
    let is_typo = |next: char| !next.is_whitespace() && !is_in_moves::<G>(next);
    text.matches(is_typo).count()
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
    /// For each line of the file that has moves, where they start in `characters`, and its number.
    lines: Vec<(u32, u32)>,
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
        if length > 0 && self.lines.last().is_none_or(|last| last.1 != line) {
            self.lines.push((start as u32, line));
        }
        Ok(())
    }

    /// Adds the rest of this line and the `moves` lines after it, for as long as they have nothing but
    /// moves. Any other line is left to be read word by word, which takes much longer. With the
    /// short cuts in `normalised` and `read_bounded`, this halves the time that a long list takes.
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
        match (digits, self.lines.last()) {
            (Some(digits @ [_, ..]), Some((_, line))) => {
                let count = String::from_utf8_lossy(digits);
                fail!("line {line}: the count {count:.20} has no move after it")
            }
            _ => Ok(()),
        }
    }

    /// Fails if a count is 0 or there are too many moves, and names the line that caused it.
    pub fn check_counts(&self, most_moves: u64) -> Result<()> {
        let (mut runs, mut total) = (RunReader(&self.characters), 0);
        while let Some(run) = runs.next() {
            total += u64::from(run.count);
            if run.count == 0 {
                return fail!("line {}: a count cannot be 0", self.line_of(&runs));
            } else if total > most_moves {
                let line = self.line_of(&runs);
                return fail!("line {line}: a recording may have at most {most_moves} moves");
            }
        }
        Ok(())
    }

    /// Frees what only reading and error messages need, which can be four times the size of the file.
    pub fn forget_lines(&mut self) {
        self.lines = Vec::new();
        self.characters.shrink_to_fit();
    }

    /// The line of the latest run that `reader` has read from these moves.
    pub fn line_of(&self, reader: &RunReader) -> u32 {
        let read = (self.characters.len() - reader.0.len()) as u32;
        let mut lines = self.lines.iter();
        lines
            .rfind(|(start, _)| *start < read)
            .map_or(0, |last| last.1)
    }
}
