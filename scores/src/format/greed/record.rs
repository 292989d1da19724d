//! One game in greed's table, and how games on different boards compare.

use std::cmp::Ordering;

use crate::format::names;

/// The size in bytes of a record's name field.
pub const LONGEST_NAME: usize = 32;
pub const LONGEST_VERSION_3_NAME: usize = 8;

/// The name that a new record gets for this login.
pub fn stored_name(user: &[u8]) -> Vec<u8> {
    names::as_field(names::shortened(user, LONGEST_NAME))
}

/// The size and digit range of the board on which a game was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Board {
    /// The number of rows.
    pub height: i32,
    /// The number of columns.
    pub width: i32,
    /// The largest digit in any cell, from 1 to 9.
    pub largest_digit: i32,
}

impl Board {
    /// The only board of greed 4.2.
    pub const STANDARD: Self = Self {
        height: 22,
        width: 79,
        largest_digit: 9,
    };

    /// `score` as a percentage of the board's cells. It is an `f32` so that it rounds as the
    /// original's does.
    pub fn percentage(self, score: i32) -> f32 {
        score as f32 * 100.0 / self.cells() as f32
    }

    /// What follows the name in a listing, as in later releases. The standard board has nothing.
    pub(super) fn suffix(self) -> String {
        let Self {
            height,
            width,
            largest_digit,
        } = self;
        if self == Self::STANDARD {
            String::new()
        } else if largest_digit == Self::STANDARD.largest_digit {
            format!(" ({width}x{height})")
        } else {
            format!(" ({width}x{height}:{largest_digit})")
        }
    }

    fn cells(self) -> f64 {
        f64::from(self.height) * f64::from(self.width)
    }

    /// Whether a game could have had this board. Other data rarely passes, which helps to detect
    /// the layout.
    fn is_possible(self) -> bool {
        let sides = 1..=i16::MAX.into();
        sides.contains(&self.height)
            && sides.contains(&self.width)
            && (1..=9).contains(&self.largest_digit)
    }
}

/// One game in the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(super) name: Vec<u8>,
    /// When the game ended, in seconds since 1970.
    pub time: i64,
    /// The board on which it was played.
    pub board: Board,
    /// The number of cells eaten.
    pub score: i32,
}

impl Record {
    /// The user's name, safe to print.
    pub fn user(&self) -> String {
        names::as_text(&self.name)
    }

    /// Whether this is a game of `user`, given as the listing shows it, or as a login that was too long
    /// to be stored whole.
    pub fn is_by(&self, user: &[u8]) -> bool {
        // Version 3 stored no time, and shorter names.
        let limit = if self.time == 0 && self.name.len() == LONGEST_VERSION_3_NAME {
            LONGEST_VERSION_3_NAME
        } else {
            LONGEST_NAME
        };
        // The original cuts a name at the limit, even within a character.
        let as_original_stores = &user[..limit.min(user.len())];
        names::matches(&self.name, user)
            || self.name == as_original_stores
            || self.name == stored_name(user)
    }

    /// Orders by rank and then by time. The other fields break any remaining tie, so that the result
    /// of a merge does not depend on which table a record came from.
    pub(super) fn merge_order(&self, other: &Self) -> Ordering {
        let by_rank = other.rank_value().total_cmp(&self.rank_value());
        by_rank
            .then(self.time.cmp(&other.time))
            .then(self.name.cmp(&other.name))
            .then(self.board.cmp(&other.board))
    }

    /// The value by which releases with board sizes rank games: the fraction of the edible cells
    /// that were eaten, times the largest digit.
    pub(super) fn rank_value(&self) -> f64 {
        self.share_of(self.board.cells() - 1.0)
    }

    fn share_of(&self, cells: f64) -> f64 {
        f64::from(self.score) * f64::from(self.board.largest_digit) / cells.max(1.0)
    }

    /// Whether this record is so clearly better that no version of greed would have put it under
    /// `above`.
    pub(super) fn outranks(&self, above: &Self) -> bool {
        // Other programs round their values, and some files were ranked with the starting cell counted.
        const ROUNDING: f64 = 1.000_001;
        let counting_start = |record: &Self| record.share_of(record.board.cells());
        self.rank_value() > above.rank_value() * ROUNDING
            && counting_start(self) > counting_start(above) * ROUNDING
    }

    /// Why no game could have produced this record, as a phrase that follows "record N".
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
}
