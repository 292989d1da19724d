//! Properties that must hold for any input. The property tests and the fuzzer both check them.

use std::io;

use crate::Table;
use crate::disk::rewrite::{self, Medium};
use crate::format::greed::Board;
use crate::format::greed::GreedTable;
use crate::format::snake4::Snake4Table;

/// Checks that any parsed table can take a score and be encoded, and then parses back the same.
pub fn greed_table(bytes: &[u8]) {
    let mut table = GreedTable::parse(bytes).table;
    table.insert(Board::STANDARD, b"ada", 0, 500);
    let again = GreedTable::parse(&table.encode());
    let records = table.entries().iter().cloned();
    let stored: Vec<_> = records.map(|record| table.as_stored(record)).collect();
    assert_eq!(
        (
            again.table.entries(),
            again.unread,
            again.warning,
            again.damage
        ),
        (&stored[..], None, None, None)
    );
    assert_no_control_characters(&table.listing());
}

/// Checks that any parsed table can be encoded, and then parses back with the same users and
/// scores.
pub fn snake4_table(bytes: &[u8]) {
    let table = Snake4Table::parse(bytes).table;
    let again = Snake4Table::parse(&table.encode());
    assert_eq!((again.warning, again.damage), (None, None));
    let results = |table: &Snake4Table| -> Vec<(String, i64)> {
        table
            .entries()
            .iter()
            .map(|entry| (entry.user(), entry.score))
            .collect()
    };
    assert_eq!(results(&again.table), results(&table));
    assert_no_control_characters(&table.listing());
}

/// Puts `bytes` where a recovery copy would be, and interrupts a save after `steps`. Checks that a
/// reader then sees either the table that it saw before, or the new one.
pub fn recovery_copy(bytes: &[u8], steps: u8) {
    let contents = [&b"old"[..], &[0; rewrite::GAP], bytes].concat();
    let mut file = FailingFile::new(&contents, steps.into(), true);
    let _ = rewrite::replace(&mut file, &contents, b"new");
    let (before, after) = (
        rewrite::table_in(&contents),
        rewrite::table_in(&file.contents),
    );
    assert!(after == b"new" || (file.failed && after == before));
}

/// A file in memory that fails after `steps`, where a step is a byte written or another call.
pub(crate) struct FailingFile {
    pub contents: Vec<u8>,
    steps: usize,
    /// Whether every later step fails too, as for a killed process. Otherwise only one step fails.
    stays_failed: bool,
    pub failed: bool,
}

impl FailingFile {
    pub fn new(contents: &[u8], steps: usize, stays_failed: bool) -> Self {
        Self {
            contents: contents.to_vec(),
            steps,
            stays_failed,
            failed: false,
        }
    }

    fn step(&mut self) -> io::Result<()> {
        if self.steps > 0 {
            self.steps -= 1;
            return Ok(());
        }
        self.failed = true;
        self.steps = if self.stays_failed { 0 } else { usize::MAX };
        Err(io::ErrorKind::StorageFull.into())
    }
}

impl Medium for FailingFile {
    fn write(&mut self, offset: usize, bytes: &[u8]) -> io::Result<()> {
        for (at, &byte) in (offset..).zip(bytes) {
            self.step()?;
            self.contents.resize(self.contents.len().max(at + 1), 0);
            self.contents[at] = byte;
        }
        Ok(())
    }

    fn sync(&mut self) -> io::Result<()> {
        self.step()
    }

    fn truncate(&mut self, length: usize) -> io::Result<()> {
        self.step().map(|()| self.contents.resize(length, 0))
    }
}

fn assert_no_control_characters(listing: &[u8]) {
    assert!(
        listing
            .iter()
            .all(|&byte| byte == b'\n' || !byte.is_ascii_control())
    );
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::Index;
    use proptest::test_runner::RngSeed;

    use crate::disk::rewrite::{GAP, copy_of};

    /// Mostly zeros, so that scores are often plausible, and often of a length that has a layout.
    fn greed_files() -> impl Strategy<Value = Vec<u8>> {
        prop_oneof![
            Just(160),
            Just(440),
            Just(480),
            Just(600),
            Just(560),
            Just(640),
            0..700usize
        ]
        .prop_flat_map(|length| {
            vec(
                prop_oneof![6 => Just(0), 1 => 0..7u8, 1 => any::<u8>()],
                length,
            )
        })
    }

    fn snake4_files() -> impl Strategy<Value = Vec<u8>> {
        let line = prop_oneof![
            vec(any::<u8>(), 0..40),
            "[0-9]{1,3}".prop_map(String::into_bytes),
            "(?s).{0,80},.{0,80},-?[0-9]{1,20},[0-9],2000-01-01 00:00:00"
                .prop_map(String::into_bytes),
            r#"[a" ]{1,6},[a" ]{0,6},1,1,2000-01-01 00:00:00"#.prop_map(String::into_bytes),
        ];
        vec(line, 0..12).prop_map(|lines| lines.join(&b'\n'))
    }

    /// Whole copies, torn ones and ones with a wrong byte, among noise and gaps.
    fn recovery_copies() -> impl Strategy<Value = Vec<u8>> {
        let copy = || vec(any::<u8>(), 0..9).prop_map(|table| copy_of(&table));
        let piece = prop_oneof![
            copy(),
            (copy(), any::<Index>()).prop_map(|(copy, end)| copy[..end.index(copy.len())].to_vec()),
            (copy(), any::<Index>()).prop_map(|(mut copy, wrong)| {
                *wrong.get_mut(&mut copy) ^= 1;
                copy
            }),
            vec(any::<u8>(), 0..9),
            Just(vec![0; GAP]),
        ];
        vec(piece, 1..4).prop_map(|pieces| pieces.concat())
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_greed_file(bytes in greed_files()) {
            super::greed_table(&bytes);
        }

        #[test]
        fn any_snake4_file(bytes in snake4_files()) {
            super::snake4_table(&bytes);
        }

        #[test]
        fn any_recovery_copy(bytes in recovery_copies(), steps: u8) {
            super::recovery_copy(&bytes, steps);
        }
    }
}
