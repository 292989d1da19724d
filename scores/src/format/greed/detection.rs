//! Works out which layout a file has, and how much of it is understood.

use super::RECORDS;
use super::layout::Layout;
use super::record::{LONGEST_NAME, Record};

/// A file decoded on the assumption that it has a particular layout.
pub struct Decoded<'a> {
    bytes: &'a [u8],
    pub layout: Layout,
    /// Every whole record, used or not.
    pub records: Vec<Record>,
}

impl<'a> Decoded<'a> {
    /// Decodes the file in its most plausible layout.
    ///
    /// The file's length suggests a layout, but two layouts have the same length, and a file may
    /// have been truncated or appended to. So the length only decides between equally plausible
    /// layouts.
    pub fn best(bytes: &'a [u8]) -> Self {
        let fits = |layout: &Layout| bytes.len() == RECORDS * layout.length;
        let fitting = Layout::ALL.into_iter().rfind(fits);
        let could_be = |layout: &Layout| {
            // Appended text may give a table the length of a larger one. Unlike a record, it has no zeros.
            let is_text_after = || !bytes[RECORDS * layout.length..].contains(&0);
            // Version 3's short records match almost any bytes, so only the file's length selects it.
            layout.length > LONGEST_NAME
                && fitting.is_none_or(|fitting| layout.length >= fitting.length || is_text_after())
        };
        let rivals = Layout::ALL
            .into_iter()
            .filter(could_be)
            .map(|layout| Self::new(bytes, layout));
        let mut best = Self::new(bytes, fitting.unwrap_or(Layout::NATIVE[0]));
        for rival in rivals {
            let has_name = rival
                .used()
                .next()
                .is_some_and(|first| !first.name.is_empty());
            if (fits(&rival.layout) || has_name) && rival.plausibility() > best.plausibility() {
                best = rival;
            }
        }
        best
    }

    fn new(bytes: &'a [u8], layout: Layout) -> Self {
        let records = bytes.chunks_exact(layout.length).take(RECORDS);
        Self {
            bytes,
            layout,
            records: records.map(|record| layout.decode(record)).collect(),
        }
    }

    /// The records before the first score of 0, which ends the table.
    pub fn used(&self) -> impl Iterator<Item = &Record> {
        self.records.iter().take_while(|record| record.score != 0)
    }

    /// A value that is greater for a likelier layout. A valid board counts for more than the number
    /// of valid records, because a layout without boards would read the board's height as a valid
    /// score.
    fn plausibility(&self) -> (bool, usize) {
        let good = self
            .used()
            .take_while(|record| record.fault().is_none())
            .count();
        // The first record may be the damaged one. At another length, a later one could be good by chance.
        let is_good = |record: &Record| record.score != 0 && record.fault().is_none();
        let has_good = good > 0 || self.has_right_length() && self.records.iter().any(is_good);
        (self.layout.has_board && has_good, good)
    }

    /// Why the file cannot be listed, if it cannot.
    pub fn damage(&self) -> Option<String> {
        let faulty = self.used().enumerate().find_map(|(index, record)| {
            let is_misplaced = index > 0 && record.outranks(&self.records[index - 1]);
            let fault = record
                .fault()
                .or(is_misplaced.then_some("is out of order"))?;
            Some((index + 1, fault))
        });
        let is_bad_or_unused = |record: &Record| record.score == 0 || record.fault().is_some();
        match faulty {
            Some((1, fault)) if self.records.iter().all(is_bad_or_unused) => {
                Some(format!("it is no greed table (record 1 {fault})"))
            }
            Some((number, fault)) => Some(format!("record {number} {fault}")),
            None if self.has_data_but_no_table() && !self.begins_with_a_name() => {
                Some("it is no greed table".to_owned())
            }
            None => None,
        }
    }

    /// Describes any data that was not understood, and that a save would destroy.
    pub fn unread(&self) -> Option<String> {
        let beyond = self
            .bytes
            .get(RECORDS * self.layout.length..)
            .unwrap_or_default();
        let used = self.used().count();
        let is_cut_in_first_record = self.records.is_empty() && self.bytes.contains(&0);
        if beyond.iter().any(|&byte| byte != 0) {
            Some(format!(
                "the {} bytes after the table are not part of it",
                beyond.len()
            ))
        } else if self.records[used..].iter().any(|record| record.score != 0) {
            Some(format!(
                "record {} has no score, but a later one does",
                used + 1
            ))
        } else if self.has_data_but_no_table() && !is_cut_in_first_record {
            Some("it is no greed table".to_owned())
        } else {
            None
        }
    }

    pub fn warning(&self) -> Option<String> {
        let left_over = self.bytes.len() - self.records.len() * self.layout.length;
        (left_over > 0).then(|| format!("ignoring {left_over} bytes after the last whole record"))
    }

    /// Whether the file has non-zero bytes, but neither a score nor the length of a table.
    fn has_data_but_no_table(&self) -> bool {
        self.used().next().is_none()
            && !self.has_right_length()
            && self.bytes.iter().any(|&byte| byte != 0)
    }

    fn has_right_length(&self) -> bool {
        self.bytes.len() == RECORDS * self.layout.length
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
