//! The two tables, described alike.

use scores::Table;
use scores::greed::{GreedTable, Record};
use scores::snake4::{Entry, HEADING, Snake4Table};
use serde_json::{Value, json};

pub trait Game: Table + Clone {
    const NAME: &str;
    /// A second program, which needs the group only if the table is not for all to read.
    const READER: Option<&str>;

    fn count(&self) -> usize;

    /// The listing, as the game prints it.
    fn text(&self) -> Vec<u8>;

    /// The listing's line for each entry, without its rank.
    fn rows(&self) -> Vec<Vec<u8>>;

    /// An object for each entry, without its rank.
    fn as_json(&self) -> Vec<Value>;

    fn is_by(&self, row: usize, user: &[u8]) -> bool;

    fn remove_row(&mut self, row: usize);

    fn merge(&mut self, other: &Self) -> bool;

    /// Why some of `other`'s entries cannot enter this table, however good they are.
    fn refusal(&self, _other: &Self) -> Option<String> {
        None
    }

    /// Removes the rows, from 0, for which `goes` holds.
    fn remove_rows(&mut self, goes: impl Fn(&Self, usize) -> bool) -> Vec<usize> {
        let going: Vec<usize> = (0..self.count()).filter(|&row| goes(self, row)).collect();
        going.iter().rev().for_each(|&row| self.remove_row(row));
        going
    }
}

impl Game for GreedTable {
    const NAME: &str = "greed";
    const READER: Option<&str> = None;

    fn count(&self) -> usize {
        self.records().len()
    }

    fn text(&self) -> Vec<u8> {
        self.lines().concat()
    }

    fn rows(&self) -> Vec<Vec<u8>> {
        const RANK_WIDTH: usize = 6;
        let lines = self.lines().into_iter().take(self.count());
        lines.map(|line| line[RANK_WIDTH..].to_vec()).collect()
    }

    fn as_json(&self) -> Vec<Value> {
        let object = |record: &Record| {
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
        };
        self.records().iter().map(object).collect()
    }

    fn is_by(&self, row: usize, user: &[u8]) -> bool {
        self.records()[row].is_by(user)
    }

    fn remove_row(&mut self, row: usize) {
        self.remove(row);
    }

    fn merge(&mut self, other: &Self) -> bool {
        self.absorb(other)
    }

    fn refusal(&self, other: &Self) -> Option<String> {
        let count = other
            .records()
            .iter()
            .filter(|record| !self.takes(record.board))
            .count();
        (count > 0).then(|| {
            format!("leaving out {count} played on other boards, for which this table's layout has no place")
        })
    }
}

impl Game for Snake4Table {
    const NAME: &str = "snake4";
    const READER: Option<&str> = Some("snake4scores");

    fn count(&self) -> usize {
        self.entries().len()
    }

    fn text(&self) -> Vec<u8> {
        self.listing()
    }

    fn rows(&self) -> Vec<Vec<u8>> {
        const RANK_WIDTH: usize = 5;
        let listing = self.listing();
        let lines = listing
            .split_inclusive(|&byte| byte == b'\n')
            .skip(HEADING.len());
        lines
            .take(self.count())
            .map(|line| line[RANK_WIDTH..].to_vec())
            .collect()
    }

    fn as_json(&self) -> Vec<Value> {
        let object = |entry: &Entry| {
            json!({
                "user": entry.user(),
                "real_name": entry.real_name(),
                "score": entry.score,
                "level": entry.level,
                "date": entry.date,
            })
        };
        self.entries().iter().map(object).collect()
    }

    fn is_by(&self, row: usize, user: &[u8]) -> bool {
        self.entries()[row].is_by(user)
    }

    fn remove_row(&mut self, row: usize) {
        self.remove(row);
    }

    fn merge(&mut self, other: &Self) -> bool {
        self.absorb(other)
    }
}
