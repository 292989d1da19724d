//! One game in greed's table, and how games on different boards compare.

use crate::{clock, names};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub height: i32,
    pub width: i32,
    pub largest_digit: i32,
}

impl Board {
    /// The only board of greed 4.2.
    pub const STANDARD: Self = Self {
        height: 22,
        width: 79,
        largest_digit: 9,
    };

    /// How much of the board `score` is, in 32-bit floating point, whose rounding the original shows.
    pub fn percentage(self, score: i32) -> f32 {
        score as f32 * 100.0 / self.cells() as f32
    }

    fn cells(self) -> f64 {
        f64::from(self.height) * f64::from(self.width)
    }

    /// Other bytes hardly ever pass for a board, which helps to tell the layouts apart.
    fn is_possible(self) -> bool {
        let sides = 1..=i16::MAX.into();
        sides.contains(&self.height)
            && sides.contains(&self.width)
            && (1..=9).contains(&self.largest_digit)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(super) name: Vec<u8>,
    /// Seconds since 1970.
    pub time: i64,
    pub board: Board,
    pub score: i32,
}

impl Record {
    /// The user's name, fit for a screen.
    pub fn user(&self) -> String {
        names::as_text(&self.name)
    }

    /// Whether `user` is the name, as it is stored or as it is shown.
    pub fn is_by(&self, user: &[u8]) -> bool {
        names::matches(&self.name, user)
    }

    /// As later releases rank: the share of the cells that can be eaten, times the largest digit.
    pub(super) fn merit(&self) -> f64 {
        self.share_of(self.board.cells() - 1.0)
    }

    fn share_of(&self, cells: f64) -> f64 {
        f64::from(self.score) * f64::from(self.board.largest_digit) / cells.max(1.0)
    }

    /// Whether no writer would have put this record under `above`.
    pub(super) fn outranks(&self, above: &Self) -> bool {
        // Others round their figures, and the first release of this clone counted the starting cell.
        const ROUNDING: f64 = 1.000_001;
        let of_all = |record: &Self| record.share_of(record.board.cells());
        self.merit() > above.merit() * ROUNDING && of_all(self) > of_all(above) * ROUNDING
    }

    pub(super) fn fault(&self) -> Option<&'static str> {
        if self.score < 0 {
            Some("has a negative score")
        } else if !self.board.is_possible() {
            Some("has an impossible board")
        } else if f64::from(self.score) > self.board.cells() {
            Some("has a score larger than the board")
        } else {
            None
        }
    }

    pub(super) fn listed(&self, rank: usize) -> Vec<u8> {
        let (time, score) = (clock::local_time(self.time, 'T'), self.score);
        let figures = format!(
            "{rank:<5} {time} {score:6} {:5.2}% ",
            self.board.percentage(score)
        );
        [figures.as_bytes(), &names::printable(&self.name), b"\n"].concat()
    }
}
