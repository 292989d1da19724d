//! Rewrites a file in place so that an interruption at any point leaves the old table or the new.
//!
//! The usual way is to write a new file and rename it, but the games cannot write to the site-wide
//! folder. So a save takes three steps, and syncs after each of the first two:
//!
//! 1. Add a recovery copy of the new table to the end of the file.
//! 2. Overwrite the front with the new table.
//! 3. Truncate the file to the new table's length.
//!
//! ```text
//! | old table | GAP zeros | MARK | length | CRC-32 | new table |
//! ```
//!
//! A reader that finds a copy with the right checksum uses it, since step 2 may be half done. If the
//! copy is torn (only partly written), step 2 never began, and the old table is intact.
//!
//! The reader must then find where the old table ends. It cannot look for the last byte that is not
//! zero, because greed's tables end in zeros and their length tells their layout. That is why the
//! mark is always exactly `GAP` bytes after the old table.
//!
//! A new table that is longer than the old one and the gap together would overwrite its own copy in
//! step 2. Then a lone mark goes in the usual place, and the copy beyond the new table's end.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;

use common::sys::files;

/// The number of zero bytes between the old table and the mark.
pub const GAP: usize = 4096;
/// Starts a recovery copy. It contains line ends, so no name in a table can imitate it.
const MARK: &[u8] = b"\xFF\nscore recovery copy 1\n";

/// The file operations of a rewrite. Tests implement it to stop a rewrite at any byte.
pub trait Medium {
    fn write(&mut self, offset: usize, bytes: &[u8]) -> io::Result<()>;
    fn sync(&mut self) -> io::Result<()>;
    fn truncate(&mut self, length: usize) -> io::Result<()>;
}

impl Medium for &File {
    fn write(&mut self, offset: usize, bytes: &[u8]) -> io::Result<()> {
        self.write_all_at(bytes, offset as u64)
    }

    fn sync(&mut self) -> io::Result<()> {
        files::sync(self)
    }

    fn truncate(&mut self, length: usize) -> io::Result<()> {
        self.set_len(length as u64)
    }
}

/// The table in a file with these `contents`, whether or not its last save finished.
pub fn table_in(contents: &[u8]) -> &[u8] {
    // Nearly every file has no mark, and a search for one byte is quicker than the two searches below.
    if !contents.contains(&MARK[0]) {
        return contents;
    }
    let last_mark = (GAP..contents.len())
        .rfind(|&offset| contents[offset] == MARK[0] && contents[offset..].starts_with(MARK));
    last_mark
        .and_then(|offset| table_in_copy(&contents[offset..]))
        .unwrap_or_else(|| without_torn_copy(contents))
}

/// The old table: everything before the gap that precedes the first whole or partial mark.
fn without_torn_copy(contents: &[u8]) -> &[u8] {
    let mut zeros = 0;
    for (offset, &byte) in contents.iter().enumerate() {
        let rest = &contents[offset..];
        if zeros >= GAP && (rest.starts_with(MARK) || MARK.starts_with(rest)) {
            return &contents[..offset - GAP];
        }
        zeros = if byte == 0 { zeros + 1 } else { 0 };
    }
    contents
}

/// Encodes the recovery copy of `table`.
pub fn copy_of(table: &[u8]) -> Vec<u8> {
    [
        MARK,
        &(table.len() as u32).to_le_bytes(),
        &checksum(table),
        table,
    ]
    .concat()
}

/// Decodes a recovery copy, or returns `None` if it is torn.
fn table_in_copy(copy: &[u8]) -> Option<&[u8]> {
    let (length, rest) = copy.strip_prefix(MARK)?.split_first_chunk()?;
    let (stored, rest) = rest.split_first_chunk()?;
    let table = rest.get(..u32::from_le_bytes(*length) as usize)?;
    (checksum(table) == *stored).then_some(table)
}

/// The checksum covers the mark too. Otherwise the zeros after a lone mark would be a valid copy of
/// an empty table, whose CRC-32 is 0.
fn checksum(table: &[u8]) -> [u8; 4] {
    crc32fast::hash(&[MARK, table].concat()).to_le_bytes()
}

/// Where the copy starts: after the old table and the gap, unless the new table reaches further.
fn copy_offset(old: &[u8], new: &[u8]) -> usize {
    let after_gap = old.len() + GAP;
    if new.len() <= after_gap {
        after_gap
    } else {
        new.len() + MARK.len()
    }
}

fn write_copy(file: &mut impl Medium, old: &[u8], new: &[u8]) -> io::Result<()> {
    let (after_gap, offset) = (old.len() + GAP, copy_offset(old, new));
    if offset > after_gap {
        file.write(after_gap, MARK)?;
    }
    file.write(offset, &copy_of(new))?;
    file.sync()
}

/// How long the file gets while `old` is replaced with `new`.
pub fn peak_length(old: &[u8], new: &[u8]) -> usize {
    copy_offset(old, new) + copy_of(&[]).len() + new.len()
}

/// Replaces the table in a file that holds `contents`. After an error the old table is still there.
pub fn replace(file: &mut impl Medium, contents: &[u8], new: &[u8]) -> io::Result<()> {
    let old = table_in(contents);
    if old.len() != contents.len() {
        // First complete or undo the interrupted save, so that there is never more than one copy.
        overwrite_front(file, old)?;
        file.truncate(old.len())?;
    }

    if let Err(error) = write_copy(file, old, new) {
        // If this fails too, readers ignore the torn copy.
        let _ = file.truncate(old.len());
        return Err(error);
    }

    // From here on readers get the new table from the copy, so the save has succeeded unless it is
    // completely rolled back.
    match overwrite_front(file, new) {
        Ok(()) => drop(file.truncate(new.len())),
        // A disk can fill up just as the table grows into the gap.
        Err(error) => {
            if overwrite_front(file, old)
                .and_then(|()| file.truncate(old.len()))
                .is_ok()
            {
                return Err(error);
            }
        }
    }
    Ok(())
}

fn overwrite_front(file: &mut impl Medium, table: &[u8]) -> io::Result<()> {
    file.write(0, table)?;
    file.sync()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::invariants::FailingFile;

    fn ending_in_zeros(fill: u8, length: usize) -> Vec<u8> {
        (0..length)
            .map(|index| if index < length / 3 { fill } else { 0 })
            .collect()
    }

    fn old_and_new_tables() -> Vec<(Vec<u8>, Vec<u8>)> {
        let lengths = [(0, 560), (160, 560), (560, 560), (640, 640), (700, 40)];
        let mut tables = lengths
            .map(|(old, new)| (ending_in_zeros(1, old), ending_in_zeros(2, new)))
            .to_vec();
        tables.push((b"1\nshort\n".to_vec(), b"long\n".repeat(GAP / 5 + 9)));
        // Where this one ends cannot be told from the length of the run of zeros.
        tables.push(([&b"old"[..], &[0; GAP]].concat(), b"new".to_vec()));
        tables
    }

    /// Runs `replace` with a failure at each step in turn, and last with none.
    fn fail_at_every_step(
        contents: &[u8],
        new: &[u8],
        stays_failed: bool,
        mut check: impl FnMut(&[u8], io::Result<()>),
    ) {
        for steps in 0.. {
            let mut file = FailingFile::new(contents, steps, stays_failed);
            let result = replace(&mut file, contents, new);
            if !file.failed {
                assert!(result.is_ok() && steps > new.len());
                assert_eq!(file.contents, new);
                return;
            }
            check(&file.contents, result);
        }
    }

    #[test]
    fn a_write_torn_at_any_byte_leaves_the_old_table_or_the_new() {
        for (old, new) in old_and_new_tables() {
            fail_at_every_step(&old, &new, true, |left, _| {
                assert!([&old[..], &new[..]].contains(&table_in(left)));
                assert!(left.len() <= peak_length(&old, &new));
            });
        }
    }

    #[test]
    fn a_save_that_reports_failure_leaves_the_file_as_it_was() {
        for (old, new) in old_and_new_tables() {
            fail_at_every_step(&old, &new, false, |left, result| match result {
                Ok(()) => assert_eq!(table_in(left), new),
                Err(_) => assert_eq!(left, old),
            });
        }
    }

    #[test]
    fn a_torn_save_after_a_torn_save_still_leaves_a_whole_table() {
        fail_at_every_step(b"old\0\0", b"the second\0", true, |left, _| {
            let survivor = table_in(left);
            fail_at_every_step(left, b"3rd", true, |left_again, _| {
                assert!([survivor, b"3rd"].contains(&table_in(left_again)));
            });
        });
    }

    #[test]
    fn a_table_that_about_fills_the_gap_does_not_run_into_its_copy() {
        for length in GAP..GAP + 2 * MARK.len() {
            let new = vec![1; length];
            let mut file = FailingFile::new(b"old", usize::MAX, true);
            write_copy(&mut file, b"old", &new).unwrap();
            overwrite_front(&mut file, &new).unwrap();
            assert!(file.contents.len() > length && table_in(&file.contents) == new);
        }
    }

    #[test]
    fn a_copy_with_a_wrong_checksum_is_not_believed() {
        let mut contents = [&b"old"[..], &[0; GAP], &copy_of(b"new")].concat();
        assert_eq!(table_in(&contents), b"new");
        *contents.last_mut().unwrap() ^= 1;
        assert_eq!(table_in(&contents), b"old");
    }
}
