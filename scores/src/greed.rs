//! greed's table: ten binary records in native byte order, in one of four layouts.

use std::cmp::Ordering;

use crate::lock::LockKind;
use crate::table::{Parsed, Table};
use crate::{clock, names};

const RECORDS: usize = 10;
const LONGEST_NAME: usize = 32;

/// Where the fields are in a record. The name is always first.
#[derive(Debug, PartialEq, Eq)]
struct Layout {
    length: usize,
    name_length: usize,
    time: Time,
    /// Height, width and largest digit.
    board_at: Option<usize>,
    score_at: usize,
}

#[derive(Debug, PartialEq, Eq)]
enum Time {
    None,
    Bits32 { at: usize },
    Bits64,
}

const TIME_64_AT: usize = 40;
const VERSION_4: Layout = Layout {
    length: 56,
    name_length: LONGEST_NAME,
    time: Time::Bits64,
    board_at: None,
    score_at: 48,
};
const VERSION_3: Layout = Layout {
    length: 16,
    name_length: 8,
    time: Time::None,
    score_at: 12,
    ..VERSION_4
};
const VERSION_4_ON_32_BITS: Layout = Layout {
    length: 44,
    time: Time::Bits32 { at: 36 },
    score_at: 40,
    ..VERSION_4
};
const WITH_BOARDS: Layout = Layout {
    length: 64,
    board_at: Some(48),
    score_at: 60,
    ..VERSION_4
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Board {
    height: i32,
    width: i32,
    largest_digit: i32,
}

impl Board {
    const STANDARD: Self = Self {
        height: 22,
        width: 79,
        largest_digit: 9,
    };

    fn cells(self) -> i64 {
        i64::from(self.height) * i64::from(self.width)
    }

    /// In 32-bit floating point, whose rounding the original shows.
    fn percentage(self, score: i32) -> f32 {
        score as f32 * 100.0 / self.cells() as f32
    }
}

/// How much of the standard board `score` is.
pub fn percentage(score: i32) -> f32 {
    Board::STANDARD.percentage(score)
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Record {
    name: Vec<u8>,
    time: i64,
    board: Board,
    score: i32,
}

impl Record {
    fn decode(bytes: &[u8], layout: &Layout) -> Self {
        let number = |at: usize| i32::from_ne_bytes(std::array::from_fn(|index| bytes[at + index]));
        Self {
            name: bytes[..layout.name_length]
                .iter()
                .copied()
                .take_while(|&byte| byte != 0)
                .collect(),
            time: match layout.time {
                Time::None => 0,
                Time::Bits32 { at } => number(at).into(),
                Time::Bits64 => {
                    i64::from_ne_bytes(std::array::from_fn(|index| bytes[TIME_64_AT + index]))
                }
            },
            board: layout.board_at.map_or(Board::STANDARD, |at| Board {
                height: number(at),
                width: number(at + 4),
                largest_digit: number(at + 8),
            }),
            score: number(layout.score_at),
        }
    }

    /// Only layouts with a 64-bit time are ever written.
    fn encode(&self, bytes: &mut [u8], layout: &Layout) {
        let mut put = |at: usize, field: &[u8]| bytes[at..at + field.len()].copy_from_slice(field);
        put(0, &self.name);
        put(TIME_64_AT, &self.time.to_ne_bytes());
        if let Some(at) = layout.board_at {
            let Board {
                height,
                width,
                largest_digit,
            } = self.board;
            put(
                at,
                [height, width, largest_digit]
                    .map(i32::to_ne_bytes)
                    .as_flattened(),
            );
        }
        put(layout.score_at, &self.score.to_ne_bytes());
    }

    /// Compares the share of the board eaten times the largest digit, without dividing.
    fn compare(&self, other: &Self) -> Ordering {
        let merit = |record: &Self, rival: &Self| {
            i128::from(record.score)
                * i128::from(record.board.largest_digit)
                * i128::from(rival.board.cells())
        };
        merit(self, other).cmp(&merit(other, self))
    }

    fn fault(&self, above: Option<&Self>) -> Option<&'static str> {
        let Board {
            height,
            width,
            largest_digit,
        } = self.board;
        if self.score < 0 {
            Some("has a negative score")
        } else if height.min(width).min(largest_digit) < 1 {
            Some("has an impossible board")
        } else if i64::from(self.score) > self.board.cells() {
            Some("has a score larger than the board")
        } else if above.is_some_and(|above| self.compare(above).is_gt()) {
            Some("is out of order")
        } else {
            None
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GreedTable {
    records: Vec<Record>,
    with_boards: bool,
}

impl GreedTable {
    /// Enters a score on the standard board, and returns its row (from 0) if it is good enough.
    pub fn insert(&mut self, name: &[u8], time: i64, score: i32) -> Option<usize> {
        let name = names::as_field(names::shortened(name, LONGEST_NAME));
        let new = Record {
            name,
            time,
            board: Board::STANDARD,
            score,
        };
        let row = self
            .records
            .iter()
            .take_while(|old| old.compare(&new).is_ge())
            .count();
        if score <= 0 || row >= RECORDS {
            return None;
        }
        self.records.insert(row, new);
        self.records.truncate(RECORDS);
        Some(row)
    }

    /// The listing, line by line, each with its line end.
    pub fn lines(&self) -> Vec<Vec<u8>> {
        if self.records.is_empty() {
            return vec![b"No high scores.\n".to_vec()];
        }
        let line = |(rank, record): (usize, &Record)| {
            let (time, score) = (clock::local_time(record.time, 'T'), record.score);
            let figures = format!(
                "{rank:<5} {time} {score:6} {:5.2}% ",
                record.board.percentage(score)
            );
            [figures.as_bytes(), &names::printable(&record.name), b"\n"].concat()
        };
        (1..).zip(&self.records).map(line).collect()
    }
}

impl Table for GreedTable {
    const SITE_FILE: &str = "greed/greed.hs";
    const PERSONAL_FILE: &str = ".greedscores";
    const FILE_VARIABLE: &str = "GREED_SCOREFILE";
    const LOCK: LockKind = LockKind::Flock;

    fn parse(bytes: &[u8]) -> Parsed<Self> {
        let layout = [&VERSION_3, &VERSION_4_ON_32_BITS, &WITH_BOARDS]
            .into_iter()
            .find(|layout| bytes.len() == RECORDS * layout.length)
            .unwrap_or(&VERSION_4);
        let whole = bytes.chunks_exact(layout.length).take(RECORDS);
        let left_over = bytes.len() - whole.len() * layout.length;
        let warning = (left_over > 0)
            .then(|| format!("ignoring {left_over} bytes after the last whole record"));

        let mut table = Self {
            records: Vec::new(),
            with_boards: *layout == WITH_BOARDS,
        };
        for record in whole
            .map(|bytes| Record::decode(bytes, layout))
            .take_while(|record| record.score != 0)
        {
            if let Some(fault) = record.fault(table.records.last()) {
                let damage = Some(format!("record {} {fault}", table.records.len() + 1));
                return Parsed {
                    table,
                    warning,
                    damage,
                };
            }
            table.records.push(record);
        }
        Parsed {
            table,
            warning,
            damage: None,
        }
    }

    fn encode(&self) -> Vec<u8> {
        let layout = if self.with_boards {
            &WITH_BOARDS
        } else {
            &VERSION_4
        };
        let mut bytes = vec![0; RECORDS * layout.length];
        for (record, place) in self
            .records
            .iter()
            .zip(bytes.chunks_exact_mut(layout.length))
        {
            record.encode(place, layout);
        }
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scores(table: &GreedTable) -> Vec<i32> {
        table.records.iter().map(|record| record.score).collect()
    }

    /// A file of ten records of `length` bytes, with these 32-bit numbers at these offsets.
    fn file(length: usize, numbers: &[(usize, i32)]) -> Vec<u8> {
        let mut bytes = vec![0; RECORDS * length];
        bytes[..3].copy_from_slice(b"ada");
        for &(at, number) in numbers {
            bytes[at..at + 4].copy_from_slice(&number.to_ne_bytes());
        }
        bytes
    }

    #[test]
    fn a_score_goes_before_the_first_that_it_beats() {
        let mut table = GreedTable::default();
        let rows = [50, 70, 50, 0].map(|score| table.insert(b"ada", 0, score));
        assert_eq!(rows, [Some(0), Some(0), Some(2), None]);
    }

    #[test]
    fn only_ten_stay() {
        let mut table = GreedTable::default();
        for score in 1..=11 {
            table.insert(b"ada", 0, score);
        }
        assert_eq!(table.insert(b"ada", 0, 2), None);
        assert_eq!(scores(&table), [11, 10, 9, 8, 7, 6, 5, 4, 3, 2]);
    }

    #[test]
    fn a_long_name_is_cut_and_unused_bytes_are_zero() {
        let mut table = GreedTable::default();
        table.insert(&[b'n'; 40], 7, 9);
        let expected = [
            &[b'n'; 32][..],
            &[0; 8],
            &7i64.to_ne_bytes(),
            &9i32.to_ne_bytes(),
            &[0; 508],
        ];
        assert_eq!(table.encode(), expected.concat());
    }

    #[test]
    fn old_layouts_become_the_current_one() {
        for (old, time) in [
            (file(16, &[(12, 99)]), 0),
            (file(44, &[(36, 1234), (40, 99)]), 1234),
        ] {
            let mut expected = GreedTable::default();
            expected.insert(b"ada", time, 99);
            assert_eq!(GreedTable::parse(&old).table.encode(), expected.encode());
        }
    }

    #[test]
    fn records_with_boards_rank_by_share_times_largest_digit() {
        // Half of a small board with digits to 3 is worth a sixth of the standard one: 289.67.
        let mut table =
            GreedTable::parse(&file(64, &[(48, 10), (52, 10), (56, 3), (60, 50)])).table;
        assert!(table.lines()[0].ends_with(b"    50 50.00% ada\n"));
        assert_eq!(
            [289, 290].map(|score| table.insert(b"bo", 0, score)),
            [Some(1), Some(0)]
        );
        assert_eq!(table.encode().len(), 640);
        assert_eq!(
            scores(&GreedTable::parse(&table.encode()).table),
            [290, 50, 289]
        );
    }

    #[test]
    fn impossible_scores_are_damage() {
        for (bytes, damage) in [
            (file(56, &[(48, -1)]), "record 1 has a negative score"),
            (
                file(56, &[(48, 1739)]),
                "record 1 has a score larger than the board",
            ),
            (file(56, &[(48, 5), (104, 6)]), "record 2 is out of order"),
            (file(64, &[(60, 5)]), "record 1 has an impossible board"),
        ] {
            assert_eq!(GreedTable::parse(&bytes).damage.as_deref(), Some(damage));
        }
    }

    #[test]
    fn the_first_zero_ends_the_table() {
        let parsed = GreedTable::parse(&file(56, &[(48, 5), (160, -7)]));
        assert_eq!((scores(&parsed.table), parsed.damage), (vec![5], None));
    }

    #[test]
    fn only_bytes_left_over_earn_a_warning() {
        let warns = |length| GreedTable::parse(&vec![0; length]).warning.is_some();
        assert_eq!(
            [0, 112, 560, 57, 616].map(warns),
            [false, false, false, true, true]
        );
    }
}
