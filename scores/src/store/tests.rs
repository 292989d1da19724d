//! Tests of which file the store reads and writes, in a temporary folder.

use std::fs::{self, File};

use common::scope::Scope;
use tempfile::TempDir;

use super::*;
use crate::disk::lock::{Access, Lock};
use crate::format::greed::Board;
use crate::format::greed::GreedTable;

const NOT_A_TABLE: &[u8] = b"notes that someone kept here\n";

struct Site(TempDir);

impl Site {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let site = Self(TempDir::new().unwrap());
        for (name, contents) in files {
            fs::write(site.path(name), contents).unwrap();
        }
        site
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn store(&self, named: Option<&str>) -> Store<GreedTable> {
        let site = TableFile::new(self.path("site"), Kind::Site).hold();
        let named = named.map(|name| self.path(name));
        Store {
            files: Files::new(site, Some(self.path("")), named),
        }
    }

    /// The files that have a score in them.
    fn scored(&self) -> Vec<&str> {
        let has_score =
            |name: &&str| fs::read(self.path(name)).is_ok_and(|bytes| bytes.starts_with(b"ada"));
        ["site", ".greedscores", "named"]
            .into_iter()
            .filter(has_score)
            .collect()
    }
}

fn score(table: &mut GreedTable) -> bool {
    table.insert(Board::STANDARD, b"ada", 0, 5).is_some()
}

#[test]
fn a_score_goes_to_exactly_one_file() {
    let cases: [(Option<&[u8]>, _, _, _, usize); 5] = [
        (Some(b""), None, Scope::SiteWide, "site", 0),
        (Some(b""), None, Scope::Personal, ".greedscores", 0),
        (Some(b""), Some("named"), Scope::SiteWide, "named", 0),
        (None, None, Scope::SiteWide, ".greedscores", 0),
        (Some(NOT_A_TABLE), None, Scope::SiteWide, ".greedscores", 1),
    ];
    for (table, named, scope, wanted, notices) in cases {
        let (site, mut notified) = (Site::with(table.map(|table| ("site", table)).as_slice()), 0);
        site.store(named)
            .save(scope, &mut score, &mut |_| notified += 1)
            .unwrap();
        assert_eq!((site.scored(), notified), (vec![wanted], notices));
    }
}

#[test]
fn a_listing_reads_the_named_file_alone_or_else_both_others() {
    let site = Site::with(&[("site", b""), (".greedscores", b"")]);
    let count = |named| {
        site.store(named)
            .read_all(LockWait::Never, &mut drop)
            .unwrap()
            .len()
    };
    assert_eq!([None, Some("site"), Some("named")].map(count), [2, 1, 0]);
    assert!(!site.path("named").exists());
}

#[test]
fn a_notice_is_given_with_no_lock_held() {
    let cut_off = &[0; 57][..];
    for files in [
        [("site", cut_off), (".greedscores", b"")],
        [("site", NOT_A_TABLE), (".greedscores", NOT_A_TABLE)],
    ] {
        let (site, mut notified) = (Site::with(&files), 0);
        let mut check = |_| {
            notified += 1;
            for entry in fs::read_dir(site.path("")).unwrap() {
                let file = File::open(entry.unwrap().path()).unwrap();
                assert!(
                    Lock::attempt(&file, GreedTable::LOCK, Access::Write)
                        .unwrap()
                        .is_some()
                );
            }
        };
        site.store(None)
            .save(Scope::SiteWide, &mut score, &mut check)
            .unwrap();
        assert!(notified > 0 && site.scored().len() == 1);
    }
}

#[test]
fn bytes_after_a_table_are_ignored_in_a_listing_but_never_overwritten() {
    let mut table = GreedTable::default();
    table.insert(Board::STANDARD, b"bo", 0, 7);
    let bytes = [&table.encode(), NOT_A_TABLE].concat();
    let site = Site::with(&[("named", &bytes)]);
    let store = site.store(Some("named"));
    assert_eq!(
        store
            .read_current(LockWait::Briefly, &mut drop)
            .unwrap()
            .lines(),
        table.lines()
    );
    assert!(matches!(
        store.save(Scope::SiteWide, &mut score, &mut drop),
        Err(Error::Damaged(..))
    ));
    assert_eq!(fs::read(site.path("named")).unwrap(), bytes);
}

#[test]
fn a_named_file_is_checked_without_being_created() {
    let site = Site::with(&[]);
    std::os::unix::fs::symlink("gone/table", site.path("link")).unwrap();
    let is_fine = |name| site.store(Some(name)).check_named_file().is_ok();
    assert_eq!(
        ["named", "gone/table", "link", ""].map(is_fine),
        [true, false, false, false]
    );
    assert!(!site.path("named").exists());
}
