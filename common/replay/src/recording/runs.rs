//! The moves of a game in memory.
//!
//! They are stored as a file spells them, such as `12ne`, and so never take more room than the file.

use std::io::Write;

/// A move that is repeated `count` times.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Run {
    /// The move.
    pub letter: char,
    /// How often it is made.
    pub count: u32,
}

/// Reads runs from letters and digits. The field is what has not been read yet.
#[derive(Clone)]
pub struct RunReader<'a>(pub &'a [u8]);

impl Iterator for RunReader<'_> {
    type Item = Run;

    fn next(&mut self) -> Option<Run> {
        let mut count: Option<u32> = None;
        loop {
            let character = *self.0.split_off_first()?;
            if !character.is_ascii_digit() {
                let (letter, count) = (character.into(), count.unwrap_or(1));
                return Some(Run { letter, count });
            }
            let tens = count.unwrap_or(0).saturating_mul(10);
            count = Some(tens.saturating_add((character - b'0').into()));
        }
    }
}

/// A place in a [`Runs`], which stays valid as moves are added. The default is the start.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Place {
    run_start: usize,
    moves_into_run: u32,
}

/// A list of moves that can grow. Equal moves in a row always form one run.
#[derive(Clone, Default)]
pub struct Runs {
    all_but_last: Vec<u8>,
    /// Its count is 0 while there is no move.
    last: Run,
    move_count: u64,
}

impl Runs {
    pub fn push(&mut self, run: Run) {
        self.move_count += u64::from(run.count);
        if run.letter == self.last.letter {
            self.last.count = self.last.count.saturating_add(run.count);
            return;
        }
        let Run { letter, count } = std::mem::replace(&mut self.last, run);
        match count {
            0 => {}
            1 => self.all_but_last.push(letter as u8),
            _ => _ = write!(self.all_but_last, "{count}{letter}"),
        }
    }

    pub fn move_count(&self) -> u64 {
        self.move_count
    }

    /// The place after the last move.
    pub fn end(&self) -> Place {
        Place {
            run_start: self.all_but_last.len(),
            moves_into_run: self.last.count,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Run> {
        self.after(Place::default())
    }

    /// The moves that have been added since `place` was the end.
    pub fn after(&self, mut place: Place) -> impl Iterator<Item = Run> {
        let runs = RunReader(&self.all_but_last[place.run_start..]).chain([self.last]);
        runs.filter_map(move |mut run| {
            run.count -= std::mem::take(&mut place.moves_into_run);
            (run.count > 0).then_some(run)
        })
    }
}

impl FromIterator<Run> for Runs {
    fn from_iter<I: IntoIterator<Item = Run>>(source: I) -> Self {
        let mut runs = Self::default();
        source.into_iter().for_each(|run| runs.push(run));
        runs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_earlier_end_gives_just_the_moves_that_came_after_it() {
        let letters = format!("nn{}ewwn", ".".repeat(12));
        let (mut runs, mut ends) = (Runs::default(), vec![Place::default()]);
        for letter in letters.chars() {
            runs.push(Run { letter, count: 1 });
            ends.push(runs.end());
        }
        assert_eq!((runs.iter().count(), runs.move_count()), (5, 18));
        for (index, end) in ends.into_iter().enumerate() {
            let spelt = |run: Run| run.letter.to_string().repeat(run.count as usize);
            assert_eq!(
                String::from_iter(runs.after(end).map(spelt)),
                letters[index..]
            );
        }
    }
}
