//! What the commands need to know of each game, beyond its table.

use scores::Table;
use scores::format::greed::{GreedTable, Record};
use scores::format::snake4::{Entry, Snake4Table};
use serde_json::{Value, json};

/// A game's table, with what only this program needs of it.
pub trait Game: Table {
    /// A separate program that lists the table. It needs the group if the table is not world-readable.
    const LISTER: Option<&str>;

    /// The game whose table could be given by mistake for this one's.
    type Other: Game;

    /// A JSON object for `entry`, without its rank.
    fn to_json(entry: &Self::Entry) -> Value;

    fn is_by(entry: &Self::Entry, user: &[u8]) -> bool;

    /// How many of `other`'s entries this table's layout cannot store, however good they are.
    fn left_out_of(&self, _other: &Self) -> usize {
        0
    }

    /// Changes to `other`'s layout if that can store more, and returns whether it did.
    fn widen_for(&mut self, _other: &Self) -> bool {
        false
    }

    /// Removes the entries for which `should_remove` holds, and returns their rows, counted from 0.
    fn remove_where(&mut self, should_remove: impl Fn(usize, &Self::Entry) -> bool) -> Vec<usize> {
        let rows: Vec<usize> = (0..self.entries().len())
            .filter(|&row| should_remove(row, &self.entries()[row]))
            .collect();
        for &row in rows.iter().rev() {
            self.remove(row);
        }
        rows
    }
}

impl Game for GreedTable {
    const LISTER: Option<&str> = None;

    type Other = Snake4Table;

    fn to_json(record: &Record) -> Value {
        // Rounded as in the listing.
        let percentage = format!("{:.2}", record.board.percentage(record.score));
        json!({
            "user": record.user(),
            "score": record.score,
            "percentage": percentage.parse::<f64>().ok(),
            "time": record.time,
            "width": record.board.width,
            "height": record.board.height,
            "largest_digit": record.board.largest_digit,
        })
    }

    fn is_by(record: &Record, user: &[u8]) -> bool {
        record.is_by(user)
    }

    fn left_out_of(&self, other: &Self) -> usize {
        let records = other.entries().iter();
        records.filter(|record| !self.takes(record.board)).count()
    }

    fn widen_for(&mut self, other: &Self) -> bool {
        self.adopt_layout_of(other)
    }
}

impl Game for Snake4Table {
    const LISTER: Option<&str> = Some("snake4scores");

    type Other = GreedTable;

    fn to_json(entry: &Entry) -> Value {
        json!({
            "user": entry.user(),
            "real_name": entry.real_name(),
            "score": entry.score,
            "level": entry.level,
            "date": entry.date,
        })
    }

    fn is_by(entry: &Entry, user: &[u8]) -> bool {
        entry.is_by(user)
    }
}
