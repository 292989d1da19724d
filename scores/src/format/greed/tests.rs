use super::*;

fn scores(table: &GreedTable) -> Vec<i32> {
    table.records.iter().map(|record| record.score).collect()
}

fn empty(layout: Layout) -> GreedTable {
    GreedTable {
        layout,
        ..GreedTable::default()
    }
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
    let rows = [50, 70, 50, 0].map(|score| table.insert(Board::STANDARD, b"ada", 0, score));
    assert_eq!(rows, [Some(0), Some(0), Some(2), None]);
}

#[test]
fn only_ten_stay() {
    let mut table = GreedTable::default();
    for score in 1..=11 {
        table.insert(Board::STANDARD, b"ada", 0, score);
    }
    assert_eq!(table.insert(Board::STANDARD, b"ada", 0, 2), None);
    assert_eq!(scores(&table), [11, 10, 9, 8, 7, 6, 5, 4, 3, 2]);
}

#[test]
fn a_long_name_is_cut_and_unused_bytes_are_zero() {
    let mut table = empty(Layout::VERSION_4);
    table.insert(Board::STANDARD, &[b'n'; 40], 7, 9);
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
fn other_layouts_become_this_machines() {
    for (old, time) in [
        (file(16, &[(12, 99)]), 0),
        (file(44, &[(36, 1234), (40, 99)]), 1234),
        (file(56, &[(48, 99)]), 0),
    ] {
        let mut expected = GreedTable::default();
        expected.insert(Board::STANDARD, b"ada", time, 99);
        assert_eq!(GreedTable::parse(&old).table.encode(), expected.encode());
    }
}

#[test]
fn records_with_boards_rank_by_share_times_largest_digit() {
    // Half of a small board with digits to 3 is worth 292.4 on the standard one.
    let mut table = GreedTable::parse(&file(64, &[(48, 10), (52, 10), (56, 3), (60, 50)])).table;
    assert!(table.lines()[0].ends_with(b"    50 50.00% ada (10x10:3)\n"));
    assert_eq!(
        [292, 293].map(|score| table.insert(Board::STANDARD, b"bo", 0, score)),
        [Some(1), Some(0)]
    );
    assert_eq!(table.encode().len(), 640);
    assert_eq!(
        scores(&GreedTable::parse(&table.encode()).table),
        [293, 50, 292]
    );
}

#[test]
fn impossible_scores_are_damage() {
    for (bytes, damage) in [
        (
            file(56, &[(48, 5), (104, -1)]),
            "record 2 has a negative score",
        ),
        (
            file(56, &[(48, 1739), (104, 5)]),
            "record 1 has a score larger than the board",
        ),
        (file(56, &[(48, 5), (104, 6)]), "record 2 is out of order"),
        (
            file(64, &[(60, 5)]),
            "it is no greed table (record 1 has an impossible board)",
        ),
        (
            b"notes that someone kept here\n".to_vec(),
            "it is no greed table",
        ),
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
    let record = Layout::NATIVE[0].length;
    let warns = |length| GreedTable::parse(&vec![0; length]).warning.is_some();
    assert_eq!(
        [0, 2 * record, 560, record + 1, 11 * record].map(warns),
        [false, false, false, true, true]
    );
}

#[test]
fn a_save_keeps_what_the_machines_own_greed_reads() {
    let lengths = |native| Layout::ALL.map(|layout| RECORDS * layout.for_saving(native).length);
    assert_eq!(
        lengths(&[Layout::VERSION_4]),
        [640, 560, 600, 560, 560, 560, 560]
    );
    let i386 = [Layout::SHORT_TIME, Layout::PACKED_TIME];
    assert_eq!(lengths(&i386), [640, 560, 600, 440, 440, 480, 440]);
    #[cfg(all(target_arch = "x86", target_env = "gnu"))]
    assert_eq!(Layout::NATIVE, i386);
}

#[test]
fn every_layout_is_recognised_whole_or_cut_off_at_any_byte() {
    for layout in Layout::ALL.into_iter().filter(|layout| layout.length > 16) {
        let mut table = empty(layout);
        for score in 1..=10 {
            table.insert(Board::STANDARD, b"ada", 1_700_000_000, 100 * score);
        }
        let bytes = table.encode();
        for length in 64..=bytes.len() {
            let parsed = GreedTable::parse(&bytes[..length]);
            let wanted = &table.records[..length / layout.length];
            let got = (parsed.table.entries(), parsed.damage, parsed.unread);
            assert_eq!(got, (wanted, None, None), "{layout:?} at {length}");
        }
    }
}

#[test]
fn a_later_release_with_a_32_bit_time_keeps_its_scores_through_a_save() {
    let bytes = file(
        56,
        &[(36, 1_700_000_000), (40, 22), (44, 79), (48, 9), (52, 900)],
    );
    let mut table = GreedTable::parse(&bytes).table;
    table.insert(Board::STANDARD, b"bo", 0, 500);
    assert_eq!(
        (scores(&table), &table.encode()[..56]),
        (vec![900, 500], &bytes[..56])
    );
}

#[test]
fn a_close_pair_may_stand_in_either_order() {
    // Counting the starting cell, the second is the better of the two.
    let (small, standard) = ([10, 20, 5, 100], [22, 79, 9, 484]);
    for pair in [[small, standard], [standard, small]] {
        let fields = (48..)
            .step_by(4)
            .zip(pair[0])
            .chain((112..).step_by(4).zip(pair[1]));
        let parsed = GreedTable::parse(&file(64, &fields.collect::<Vec<_>>()));
        assert_eq!(
            (scores(&parsed.table), parsed.damage),
            (pair.map(|record| record[3]).to_vec(), None)
        );
    }
}

#[test]
fn what_is_not_understood_is_never_to_be_overwritten() {
    let table = file(56, &[(48, 5)]);
    let archive = [&b"notes.txt"[..], &[0; 91], b"0000644", &[0; 405]].concat();
    for bytes in [
        [&table[..], b"more"].concat(),
        file(56, &[(48, 5), (160, 4)]),
        b"word".to_vec(),
        archive,
    ] {
        let parsed = GreedTable::parse(&bytes);
        assert!(
            parsed.unread.is_some() || parsed.damage.is_some(),
            "{bytes:?}"
        );
    }
    assert_eq!(GreedTable::parse(&table[..30]).unread, None);
}

#[test]
fn salvage_keeps_every_good_record_in_order() {
    let bytes = file(56, &[(48, 5), (104, -1), (160, 9), (272, 7)]);
    assert_eq!(scores(&GreedTable::salvage(&bytes)), [9, 7, 5]);
}

#[test]
fn every_layout_is_salvaged_after_a_record_is_wiped_or_text_is_appended() {
    for layout in Layout::ALL.into_iter().filter(|layout| layout.length > 16) {
        let mut table = empty(layout);
        for score in 1..=10 {
            table.insert(Board::STANDARD, b"ada", 1_700_000_000, 100 * score);
        }
        for (row, filler) in (0..RECORDS).flat_map(|row| [(row, 0), (row, 0xFF)]) {
            let (mut bytes, mut wanted) = (table.encode(), table.records.clone());
            bytes[row * layout.length..][..layout.length].fill(filler);
            wanted.remove(row);
            assert_eq!(
                GreedTable::salvage(&bytes).records,
                wanted,
                "{layout:?}, row {row}"
            );
        }
        for length in 1..250 {
            let bytes = [table.encode(), vec![b'x'; length]].concat();
            assert!(GreedTable::parse(&bytes).unread.is_some());
            assert_eq!(
                GreedTable::salvage(&bytes).records,
                table.records,
                "{layout:?} and {length} bytes"
            );
        }
    }
}

#[test]
fn a_row_for_another_board_ends_with_that_board() {
    let mut table = empty(Layout::ALL[0]);
    for (width, height, largest_digit, score) in [
        (99, 37, 9, 3000),
        (79, 22, 9, 900),
        (20, 10, 5, 100),
        (79, 22, 3, 9),
    ] {
        table.insert(
            Board {
                height,
                width,
                largest_digit,
            },
            b"ada",
            0,
            score,
        );
    }
    let listing = String::from_utf8(table.listing()).unwrap();
    let ends: Vec<_> = listing
        .lines()
        .map(|line| line.split_once("% ").unwrap().1)
        .collect();
    assert_eq!(
        ends,
        ["ada (99x37)", "ada", "ada (20x10:5)", "ada (79x22:3)"]
    );
}

#[test]
fn merging_twice_changes_nothing_and_keeps_genuine_duplicates() {
    let (mut ours, mut theirs) = (empty(Layout::SHORT_TIME), empty(Layout::VERSION_4));
    ours.insert(Board::STANDARD, b"ada", i64::MAX, 5);
    for score in [5, 5, 7] {
        theirs.insert(Board::STANDARD, b"ada", i64::MAX, score);
    }
    assert_eq!([ours.merge(&theirs), ours.merge(&theirs)], [true, false]);
    assert_eq!(scores(&ours), [7, 5, 5]);
}

#[test]
fn tables_merged_into_each_other_agree_even_on_games_of_the_same_second() {
    let [mut ours, mut theirs] = [["cy", "ada"], ["di", "bo"]].map(|names| {
        let mut table = GreedTable::default();
        for time in (0..5).rev() {
            for name in names {
                table.insert(Board::STANDARD, name.as_bytes(), time, 50);
            }
        }
        table
    });
    let ours_before = ours.clone();
    assert!(ours.merge(&theirs) && theirs.merge(&ours_before));
    assert_eq!(ours, theirs);
    let times: Vec<_> = ours.records.iter().map(|record| record.time).collect();
    assert_eq!(times, [0, 0, 0, 0, 1, 1, 1, 1, 2, 2]);
}

#[test]
fn a_login_matches_the_name_that_was_stored_for_it() {
    let long = format!("{}é-and-more", "n".repeat(31));
    let record = |name: &[u8], time| Record {
        name: name.to_vec(),
        time,
        board: Board::STANDARD,
        score: 1,
    };
    for (stored, time, login, is_match) in [
        (&long.as_bytes()[..31], 1, long.as_str(), true),
        (&long.as_bytes()[..32], 1, &long, true),
        (&long.as_bytes()[..30], 1, &long, false),
        (b"christop", 0, "christopher", true),
        (b"christop", 1, "christopher", false),
        (b"ada", 0, "adam", false),
        (b"a?b", 1, "a,b", true),
    ] {
        assert_eq!(
            record(stored, time).is_by(login.as_bytes()),
            is_match,
            "{stored:?} {login}"
        );
    }
}
