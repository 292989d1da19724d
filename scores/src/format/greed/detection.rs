//! Works out which layout a file has, and how much of it is understood.

use super::RECORDS;
use super::layout::{LONGEST_NAME, Layout};
use super::record::Record;

/// A file as it would be if it had this layout.
pub struct Reading<'a> {
    bytes: &'a [u8],
    pub layout: Layout,
    /// Every whole record, used or not.
    pub records: Vec<Record>,
}

impl<'a> Reading<'a> {
    /// The length suggests a layout, but two layouts share one, and a table may have been cut off or
    /// added to. So the reading that makes the most sense wins, and of equals the one that fits.
    pub fn best(bytes: &'a [u8]) -> Self {
        let fits = |layout: &Layout| bytes.len() == RECORDS * layout.length;
        let fitting = Layout::ALL.into_iter().rfind(fits);
        let could_be = |layout: &Layout| {
            // With no time and no padding, the records of version 3 are too easily imagined.
            layout.length > LONGEST_NAME
                && fitting.is_none_or(|fitting| layout.length >= fitting.length)
        };
        let rivals = Layout::ALL
            .into_iter()
            .filter(could_be)
            .map(|layout| Self::new(bytes, layout));
        let is_named = |rival: &Self| {
            rival
                .used()
                .next()
                .is_some_and(|first| !first.name.is_empty())
        };
        rivals
            .filter(|rival| fits(&rival.layout) || is_named(rival))
            .fold(
                Self::new(bytes, fitting.unwrap_or(Layout::NATIVE[0])),
                |best, rival| {
                    if rival.sense() > best.sense() {
                        rival
                    } else {
                        best
                    }
                },
            )
    }

    fn new(bytes: &'a [u8], layout: Layout) -> Self {
        let records = bytes.chunks_exact(layout.length).take(RECORDS);
        Self {
            bytes,
            layout,
            records: records.map(|record| layout.decode(record)).collect(),
        }
    }

    /// The first score of 0 ends the table.
    pub fn used(&self) -> impl Iterator<Item = &Record> {
        self.records.iter().take_while(|record| record.score != 0)
    }

    /// A possible board is the strongest sign: without it, the board's figures pass for scores.
    fn sense(&self) -> (bool, usize) {
        let good = self
            .used()
            .take_while(|record| record.fault().is_none())
            .count();
        (self.layout.has_board && good > 0, good)
    }

    /// Why the file cannot be listed.
    pub fn damage(&self) -> Option<String> {
        let faulty = self.used().enumerate().find_map(|(index, record)| {
            let above = index.checked_sub(1).map(|index| &self.records[index]);
            let disorder = above
                .filter(|above| record.outranks(above))
                .map(|_| "is out of order");
            Some((index + 1, record.fault().or(disorder)?))
        });
        match faulty {
            Some((1, fault))
                if self
                    .records
                    .iter()
                    .all(|record| record.score == 0 || record.fault().is_some()) =>
            {
                Some(format!("it is no greed table (record 1 {fault})"))
            }
            Some((number, fault)) => Some(format!("record {number} {fault}")),
            None if self.is_scoreless_and_odd() && !self.begins_with_a_name() => {
                Some("it is no greed table".to_owned())
            }
            None => None,
        }
    }

    /// What a save would overwrite without having understood it.
    pub fn unread(&self) -> Option<String> {
        let beyond = self
            .bytes
            .get(RECORDS * self.layout.length..)
            .unwrap_or_default();
        let used = self.used().count();
        let is_cut_in_first_record = self.records.is_empty() && self.bytes.contains(&0);
        if beyond.iter().any(|&byte| byte != 0) {
            Some(format!(
                "the {} bytes after the table are no part of one",
                beyond.len()
            ))
        } else if self.records[used..].iter().any(|record| record.score != 0) {
            Some(format!(
                "record {} has no score, but a later one has",
                used + 1
            ))
        } else if self.is_scoreless_and_odd() && !is_cut_in_first_record {
            Some("it is no greed table".to_owned())
        } else {
            None
        }
    }

    pub fn warning(&self) -> Option<String> {
        let left_over = self.bytes.len() - self.records.len() * self.layout.length;
        (left_over > 0).then(|| format!("ignoring {left_over} bytes after the last whole record"))
    }

    /// It has something in it, yet neither a score nor the length of a table.
    fn is_scoreless_and_odd(&self) -> bool {
        self.used().next().is_none()
            && self.bytes.len() != RECORDS * self.layout.length
            && self.bytes.iter().any(|&byte| byte != 0)
    }

    fn begins_with_a_name(&self) -> bool {
        let name = self
            .bytes
            .iter()
            .take(LONGEST_NAME)
            .take_while(|&&byte| byte != 0);
        name.copied().all(|byte| byte > b' ' && byte != 0x7F)
    }
}
