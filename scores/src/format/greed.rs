//! greed's table: ten binary records in native byte order, in one of several layouts.

mod detection;
mod layout;
mod record;
#[cfg(test)]
mod tests;

pub use record::{Board, Record};

use common::sys::clock;

use super::names;
use super::table::{Parsed, Table};
use crate::disk::lock::LockKind;
use detection::Decoded;
use layout::Layout;

const RECORDS: usize = 10;

/// The ten best games of greed, best first. A player may appear more than once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GreedTable {
    records: Vec<Record>,
    /// The layout in which the table will be saved.
    layout: Layout,
}

impl Default for GreedTable {
    fn default() -> Self {
        Self {
            records: Vec::new(),
            layout: Layout::NATIVE[0],
        }
    }
}

impl GreedTable {
    /// Whether the table's layout can store a game on `board`.
    pub fn takes(&self, board: Board) -> bool {
        self.layout.has_board || board == Board::STANDARD
    }

    /// Changes to `other`'s layout if only that one stores boards, and returns whether it did. A game
    /// never does this, because greed 4.2 cannot read such a layout.
    pub fn adopt_layout_of(&mut self, other: &Self) -> bool {
        let gains_boards = other.layout.has_board && !self.layout.has_board;
        if gains_boards {
            self.layout = other.layout;
        }
        gains_boards
    }

    /// Enters a score after any equal ones. Returns its row, counted from 0, or `None` if it is not
    /// good enough or the table cannot store that board.
    pub fn insert(&mut self, board: Board, name: &[u8], time: i64, score: i32) -> Option<usize> {
        self.place(Record {
            name: record::stored_name(name),
            time,
            board,
            score,
        })
    }

    /// The lines that `greed -s` prints, each with its newline.
    pub fn lines(&self) -> Vec<Vec<u8>> {
        if self.records.is_empty() {
            return vec![b"No high scores.\n".to_vec()];
        }
        let line = |(rank, record)| {
            [
                format!("{rank:<5} ").into_bytes(),
                Self::listing_line(record),
            ]
            .concat()
        };
        (1..).zip(&self.records).map(line).collect()
    }

    /// `record` as it would read back after a save. A 32-bit layout cannot hold a time after 2038.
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
            .take_while(|old| old.rank_value() >= new.rank_value())
            .count();
        if new.score <= 0 || row >= RECORDS || !self.takes(new.board) {
            return None;
        }
        self.records.insert(row, self.as_stored(new));
        self.records.truncate(RECORDS);
        Some(row)
    }

    fn empty_with_layout_of(decoded: &Decoded) -> Self {
        Self {
            records: Vec::new(),
            layout: decoded.layout.for_saving(Layout::NATIVE),
        }
    }
}

impl Table for GreedTable {
    type Entry = Record;

    const SITE_FILE: &str = "greed/greed.hs";
    const PERSONAL_FILE: &str = ".greedscores";
    const FILE_VARIABLE: &str = "GREED_SCOREFILE";
    const GAME: &str = "greed";
    const LOCK: LockKind = LockKind::Flock;

    fn parse(bytes: &[u8]) -> Parsed<Self> {
        let decoded = Decoded::best(bytes);
        let damage = decoded.damage();
        Parsed {
            table: match damage {
                Some(_) => Self::salvage(bytes),
                None => Self {
                    records: decoded.used().cloned().collect(),
                    ..Self::empty_with_layout_of(&decoded)
                },
            },
            warning: decoded.warning(),
            unread: decoded.unread(),
            damage,
        }
    }

    fn encode(&self) -> Vec<u8> {
        let encode = |record: &Record| self.layout.encode(&self.as_stored(record.clone()));
        let mut bytes: Vec<u8> = self.records.iter().flat_map(encode).collect();
        bytes.resize(RECORDS * self.layout.length, 0);
        bytes
    }

    fn entries(&self) -> &[Record] {
        &self.records
    }

    fn remove(&mut self, row: usize) {
        self.records.remove(row);
    }

    fn merge(&mut self, other: &Self) -> bool {
        let before = self.records.clone();
        // A table may hold equal records, so each of ours cancels only one of theirs.
        let mut unmatched = before.clone();
        for record in &other.records {
            let record = self.as_stored(record.clone());
            if let Some(index) = unmatched.iter().position(|old| *old == record) {
                unmatched.swap_remove(index);
            } else if self.takes(record.board) {
                self.records.push(record);
            }
        }
        self.records.sort_by(Record::merge_order);
        self.records.truncate(RECORDS);
        self.records != before
    }

    fn listing(&self) -> Vec<u8> {
        self.lines().concat()
    }

    fn listing_line(record: &Record) -> Vec<u8> {
        let (time, score) = (clock::local_time(record.time, 'T'), record.score);
        let figures = format!("{time} {score:6} {:5.2}% ", record.board.percentage(score));
        let end = format!("{}\n", record.board.suffix());
        [
            figures.as_bytes(),
            &names::printable(&record.name),
            end.as_bytes(),
        ]
        .concat()
    }

    fn salvage(bytes: &[u8]) -> Self {
        let decoded = Decoded::best(bytes);
        let mut table = Self::empty_with_layout_of(&decoded);
        for record in decoded
            .records
            .into_iter()
            .filter(|record| record.fault().is_none())
        {
            table.place(record);
        }
        table
    }

    fn truncation(bytes: &[u8]) -> Option<String> {
        let whole = Decoded::best(bytes).records.len();
        (!bytes.is_empty() && whole < RECORDS)
            .then(|| format!("it is cut short, with {whole} of its {RECORDS} records"))
    }
}
