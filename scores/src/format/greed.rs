//! greed's table: ten binary records in native byte order, in one of several layouts.

mod layout;
mod reading;
mod record;
#[cfg(test)]
mod tests;

pub use record::{Board, Record};

use crate::lock::LockKind;
use crate::names;
use crate::table::{Parsed, Table};
use layout::{LONGEST_NAME, Layout};
use reading::Reading;

const RECORDS: usize = 10;

/// How much of the standard board `score` is.
pub fn percentage(score: i32) -> f32 {
    Board::STANDARD.percentage(score)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GreedTable {
    records: Vec<Record>,
    /// The one in which it will be saved.
    layout: Layout,
    unread: Option<String>,
}

impl Default for GreedTable {
    fn default() -> Self {
        Self {
            records: Vec::new(),
            layout: Layout::NATIVE[0],
            unread: None,
        }
    }
}

impl GreedTable {
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// Whether its layout has a place for this board. No table changes its layout to make one, or
    /// greed 4.2 could no longer read it.
    pub fn takes(&self, board: Board) -> bool {
        self.layout.has_board || board == Board::STANDARD
    }

    /// Enters a score on the standard board, and returns its row (from 0) if it is good enough.
    pub fn insert(&mut self, name: &[u8], time: i64, score: i32) -> Option<usize> {
        self.insert_on(Board::STANDARD, name, time, score)
    }

    /// As [`GreedTable::insert`], on any board that the table takes.
    pub fn insert_on(&mut self, board: Board, name: &[u8], time: i64, score: i32) -> Option<usize> {
        self.place(Record {
            name: names::as_field(names::shortened(name, LONGEST_NAME)),
            time,
            board,
            score,
        })
    }

    /// Enters the records of `other` that are not here already, and returns whether the table changed.
    pub fn absorb(&mut self, other: &Self) -> bool {
        let mut unmatched = self.records.clone();
        let mut changed = false;
        for record in &other.records {
            let record = self.as_stored(record.clone());
            match unmatched.iter().position(|old| *old == record) {
                Some(index) => drop(unmatched.swap_remove(index)),
                None => changed |= self.place(record).is_some(),
            }
        }
        changed
    }

    /// Takes out the record in `row`, from 0, if there is one.
    pub fn remove(&mut self, row: usize) -> Option<Record> {
        (row < self.records.len()).then(|| self.records.remove(row))
    }

    /// The listing, line by line, each with its line end.
    pub fn lines(&self) -> Vec<Vec<u8>> {
        if self.records.is_empty() {
            return vec![b"No high scores.\n".to_vec()];
        }
        (1..)
            .zip(&self.records)
            .map(|(rank, record)| record.listed(rank))
            .collect()
    }

    /// A 32-bit machine's layout has no room for a time after 2038.
    pub(crate) fn as_stored(&self, record: Record) -> Record {
        Record {
            time: self.layout.storable(record.time),
            ..record
        }
    }

    fn place(&mut self, new: Record) -> Option<usize> {
        let row = self
            .records
            .iter()
            .take_while(|old| old.merit() >= new.merit())
            .count();
        if new.score <= 0 || row >= RECORDS || !self.takes(new.board) {
            return None;
        }
        self.records.insert(row, self.as_stored(new));
        self.records.truncate(RECORDS);
        Some(row)
    }

    fn empty_like(reading: &Reading) -> Self {
        Self {
            layout: reading.layout.for_saving(Layout::NATIVE),
            ..Self::default()
        }
    }
}

impl Table for GreedTable {
    const SITE_FILE: &str = "greed/greed.hs";
    const PERSONAL_FILE: &str = ".greedscores";
    const FILE_VARIABLE: &str = "GREED_SCOREFILE";
    const LOCK: LockKind = LockKind::Flock;

    fn parse(bytes: &[u8]) -> Parsed<Self> {
        let reading = Reading::best(bytes);
        let damage = reading.damage();
        Parsed {
            table: match damage {
                Some(_) => Self::salvage(bytes),
                None => Self {
                    records: reading.used().cloned().collect(),
                    unread: reading.unread(),
                    ..Self::empty_like(&reading)
                },
            },
            warning: reading.warning(),
            damage,
        }
    }

    fn encode(&self) -> Vec<u8> {
        let encode = |record: &Record| self.layout.encode(&self.as_stored(record.clone()));
        let mut bytes: Vec<u8> = self.records.iter().flat_map(encode).collect();
        bytes.resize(RECORDS * self.layout.length, 0);
        bytes
    }

    fn unread(&self) -> Option<&str> {
        self.unread.as_deref()
    }

    fn salvage(bytes: &[u8]) -> Self {
        let reading = Reading::best(bytes);
        let mut table = Self::empty_like(&reading);
        for record in reading
            .records
            .into_iter()
            .filter(|record| record.fault().is_none())
        {
            table.place(record);
        }
        table
    }
}
