//! snake4's table: a line with the number of entries, then a line for each user, best first.

mod entry;
mod fields;

use std::cmp::Reverse;
use std::collections::HashSet;

pub use entry::Entry;

use common::sys::player::Player;

use super::names;
use super::table::{Parsed, Table};
use crate::disk::lock::LockKind;

/// The number of entries that a table can hold.
pub const MOST_ENTRIES: usize = 200;
/// The two lines above a listing, as the original prints them.
pub const HEADING: [&str; 2] = [
    "  #  user       name                       score lvl  date       time",
    "-------------------------------------------------------------------------",
];

/// Each user's best game of snake4, best first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snake4Table {
    entries: Vec<Entry>,
}

impl Snake4Table {
    /// The row of the player's entry, counted from 0.
    pub fn row_of(&self, player: &Player) -> Option<usize> {
        let user = entry::user_of(player);
        self.entries.iter().position(|entry| entry.user == user)
    }

    /// Adds entries in order, and returns whether the table changed.
    ///
    /// An entry replaces its user's old one only if its score is higher. It goes after all entries
    /// with the same or a higher score.
    pub fn offer(&mut self, entries: impl IntoIterator<Item = Entry>) -> bool {
        let before = self.entries.clone();
        self.add(entries);
        self.entries != before
    }

    fn add(&mut self, entries: impl IntoIterator<Item = Entry>) {
        for entry in entries {
            self.entries.push(entry);
            // Ranking in batches keeps the time linear and the memory fixed, however long the file.
            if self.entries.len() >= 4 * MOST_ENTRIES {
                self.rank();
            }
        }
        self.rank();
    }

    /// Offers all of `other`'s entries, as the original's `-M` does. Returns whether the table
    /// changed.
    pub fn offer_table(&mut self, other: &Self) -> bool {
        self.offer(other.entries.iter().cloned())
    }

    /// Whether `entry` could be the last line of an earlier table, with the start of its user name
    /// overwritten. That line's player is either still in this table, or has dropped off its end.
    fn could_be_leftover(&self, entry: &Entry) -> bool {
        let last = self.entries.get(MOST_ENTRIES - 1);
        last.is_some_and(|last| last.score >= entry.score)
            || self.entries.iter().any(|whole| entry.is_cut_from(whole))
    }

    /// Sorts by score, keeping the order of ties, and keeps only each user's first entry.
    fn rank(&mut self) {
        self.entries.sort_by_key(|entry| Reverse(entry.score));
        let mut seen = HashSet::with_capacity(MOST_ENTRIES);
        self.entries
            .retain(|entry| seen.len() < MOST_ENTRIES && seen.insert(entry.user.clone()));
    }
}

impl FromIterator<Self> for Snake4Table {
    fn from_iter<I: IntoIterator<Item = Self>>(tables: I) -> Self {
        let add_table = |mut combined: Self, table: Self| {
            combined.add(table.entries);
            combined
        };
        tables.into_iter().reduce(add_table).unwrap_or_default()
    }
}

impl Table for Snake4Table {
    type Entry = Entry;

    const SITE_FILE: &str = "snake4.score";
    const PERSONAL_FILE: &str = ".snake4scores";
    const FILE_VARIABLE: &str = "SNAKE4_SCOREFILE";
    const GAME: &str = "snake4";
    const LOCK: LockKind = LockKind::Fcntl;

    fn parse(bytes: &[u8]) -> Parsed<Self> {
        let text = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
        let line_end = if text.contains(&b'\n') { b'\n' } else { b'\r' };
        let mut lines = (1usize..)
            .zip(text.split(|&byte| byte == line_end).map(<[u8]>::trim_ascii))
            // A spreadsheet writes an empty row as commas.
            .filter(|(_, line)| line.iter().any(|byte| !b",\"".contains(byte)))
            .peekable();
        let count_line = lines.next_if(|(_, line)| fields::count_digits(line).is_some());
        let digits = count_line.and_then(|(_, line)| fields::count_digits(line));
        let from_spreadsheet = count_line.map(|(_, line)| line) != digits.map(str::as_bytes);
        // A count of 0, like a missing or an enormous one, sets no limit.
        let count = digits
            .and_then(|digits| digits.parse().ok())
            .filter(|&count| count > 0)
            .unwrap_or(usize::MAX);

        let (mut table, mut warning, mut damage) = (Self::default(), None, None);
        let mut read = |number, line| match Entry::parse(line, from_spreadsheet) {
            Ok(entry) => Some(entry),
            Err(mut cause) => {
                if line.contains(&0) {
                    cause = "it has NUL bytes; if the file is UTF-16, save it as UTF-8";
                }
                damage.get_or_insert_with(|| format!("line {number}: {cause}"));
                None
            }
        };
        let counted_lines = lines.by_ref().take(count);
        table.add(counted_lines.filter_map(|(number, line)| read(number, line)));

        // The original never truncates the file, so the tails of earlier, longer tables may follow.
        let mut uncounted = Self::default();
        uncounted.add(lines.filter_map(|(number, line)| {
            if entry::is_tail(line) {
                return None;
            }
            let entry = read(number, line)?;
            if table.could_be_leftover(&entry) {
                return None;
            }
            warning.get_or_insert_with(|| {
                format!("the count of {count} is too low; reading on from line {number}")
            });
            Some(entry)
        }));
        table.add(uncounted.entries);
        Parsed {
            table,
            warning,
            unread: None,
            damage,
        }
    }

    fn entries(&self) -> &[Entry] {
        &self.entries
    }

    fn remove(&mut self, row: usize) {
        self.entries.remove(row);
    }

    fn merge(&mut self, other: &Self) -> bool {
        let before = self.entries.clone();
        self.entries.extend_from_slice(&other.entries);
        self.entries.sort_by(Entry::merge_order);
        self.rank();
        self.entries != before
    }

    fn listing(&self) -> Vec<u8> {
        let mut listing = format!("{}\n", HEADING.join("\n")).into_bytes();
        for (rank, entry) in (1..).zip(&self.entries) {
            listing.extend(format!("{rank:3}. ").bytes());
            listing.extend(Self::listing_line(entry));
        }
        listing.push(b'\n');
        listing
    }

    /// Widths are in bytes, as in the original.
    fn listing_line(entry: &Entry) -> Vec<u8> {
        let mut user = names::printable(&entry.user);
        user.resize(user.len().max(10), b' ');
        let mut real_name = names::printable(&entry.real_name);
        real_name.resize(25, b' ');
        let rest = format!(" {:6} {:3}  {}\n", entry.score, entry.level, entry.date);
        [&user[..], b" ", &real_name, rest.as_bytes()].concat()
    }

    fn encode(&self) -> Vec<u8> {
        let count = format!("{}\n", self.entries.len()).into_bytes();
        count
            .into_iter()
            .chain(self.entries.iter().flat_map(Entry::encode))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    const ADA: &str = "ada,Ada,90,2,2010-12-17 21:27:34";
    const BO: &str = "bo,Bo,50,1,2016-12-17 14:14:33";

    fn parse(text: &str) -> Parsed<Snake4Table> {
        Snake4Table::parse(text.as_bytes())
    }

    #[test]
    fn hand_edited_files_read_silently_as_the_clean_file() {
        let clean = parse(&format!("2\n{ADA}\n{BO}\n"));
        assert_eq!(
            (clean.table.entries.len(), &clean.warning, &clean.damage),
            (2, &None, &None)
        );
        for text in [
            format!("\u{FEFF}2\n{ADA}\n{BO}\n"),
            format!("2\r\n{ADA}\r\n{BO}\r\n"),
            format!("2\r{ADA}\r{BO}\r"),
            format!("\n 2 \n\n\t{ADA}  \n\n{BO}"),
            format!("{ADA}\n{BO}\n"),
            format!("0\n{ADA}\n{BO}\n"),
            format!("99999999999999999999999\n{ADA}\n{BO}\n"),
            format!("2\n{BO}\n{ADA}\n"),
            format!("3\n{}\n{ADA}\n{BO}\n", ADA.replace("90", "10")),
            format!(
                "2,,,,\n{}\n,,,,\n{BO},,\n",
                ADA.replace("ada,Ada", "\"ada\",\"Ada\"")
            ),
            format!("\"2\"\n{ADA}\n\"{}\"\n", BO.replace(',', "\",\"")),
        ] {
            assert_eq!(parse(&text), clean, "{text:?}");
        }
    }

    #[test]
    fn every_tail_of_the_last_line_is_a_silent_leftover() {
        const ROBERT: &str = "robert,Bo,-50,1,2016-12-17 14:14:33";
        let clean = format!("2\n{ADA}\n{ROBERT}\n");
        for cut in 1..ROBERT.len() {
            assert_eq!(
                parse(&format!("{clean}{}\n", &ROBERT[cut..])),
                parse(&clean),
                "{cut}"
            );
        }
        let full: String = (0..200).map(|user| format!("{user}{ADA}\n")).collect();
        assert_eq!(parse(&format!("200\n{full}{}", &ROBERT[2..])), parse(&full));
    }

    #[test]
    fn past_the_count_what_is_no_tail_is_damage() {
        for line in [
            "cy,Cy,5000,1,2016-12-17 14:14",
            "cy,Cy,5000,one,2016-12-17 14:14:33",
            "scrap",
        ] {
            let parsed = parse(&format!("2\n{ADA}\n{BO}\n{line}\n"));
            assert!(parsed.damage.unwrap().starts_with("line 4: "), "{line}");
        }
    }

    #[test]
    fn a_file_in_utf16_is_refused_with_advice() {
        for text in [
            format!("\u{FEFF}2\r\n{ADA}\r\n{BO}\r\n"),
            format!("\u{FEFF}{ADA}\n"),
        ] {
            for unit in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<u8> = text.encode_utf16().flat_map(unit).collect();
                let damage = Snake4Table::parse(&bytes).damage.unwrap();
                assert!(
                    damage.starts_with("line 1: ") && damage.ends_with("save it as UTF-8"),
                    "{damage}"
                );
            }
        }
    }

    #[test]
    fn entries_past_the_count_are_read_with_a_warning() {
        let parsed = parse(&format!("1\n{ADA}\n4:33\n{BO}\n"));
        assert_eq!((parsed.table.entries.len(), parsed.damage), (2, None));
        assert!(parsed.warning.unwrap().contains("count"));
    }

    #[test]
    fn damage_names_its_line_and_spares_the_good_entries() {
        let parsed = parse(&format!("3\n\n{ADA}\nnot an entry\n{BO}\n"));
        assert_eq!(parsed.table.entries.len(), 2);
        assert!(parsed.damage.unwrap().starts_with("line 4: "));
    }

    #[test]
    fn only_a_merge_by_date_lets_the_earlier_game_win_a_tie() {
        let later = parse("ada,Ada,50,1,2020-01-01 00:00:00\ncy,Cy,50,1,2021-01-01 00:00:00").table;
        let earlier = parse("cy,Cy,50,2,2019-01-01 00:00:00").table;
        let mut merged = later.clone();
        assert!(!merged.offer_table(&earlier));
        assert!(merged.merge(&earlier));
        assert_eq!(
            merged.entries,
            [earlier.entries[0].clone(), later.entries[0].clone()]
        );
    }

    /// The rule as the manual gives it, one entry at a time.
    fn offer_plainly(table: &mut Vec<Entry>, new: Entry) {
        if table
            .iter()
            .all(|old| old.user != new.user || old.score < new.score)
        {
            table.retain(|old| old.user != new.user);
            table.insert(
                table
                    .iter()
                    .take_while(|old| old.score >= new.score)
                    .count(),
                new,
            );
            table.truncate(MOST_ENTRIES);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn merging_by_date_either_way_gives_one_table(games in prop::collection::vec((0..300, 0..3, 0..3, 0..2), 0..600)) {
            let lines: Vec<_> = games.iter().map(|(user, score, level, day)| {
                format!("u{user},U,{score},{level},2000-01-0{day} 00:00:00\n")
            }).collect();
            let (first, second) = lines.split_at(lines.len() / 2);
            let [mut ours, mut theirs] = [first, second].map(|lines| parse(&lines.concat()).table);
            let ours_before = ours.clone();
            ours.merge(&theirs);
            theirs.merge(&ours_before);
            prop_assert_eq!(&ours, &theirs);
            prop_assert!(!ours.merge(&theirs));
        }

        #[test]
        fn batches_rank_as_single_offers_do(games in prop::collection::vec((0..400, 0..60i64), 0..2000)) {
            let entries = (0..).zip(games).map(|(level, (user, score))| {
                Entry::parse(format!("u{user},U,{score},{level},2000-01-01 00:00:00").as_bytes(), false).unwrap()
            });
            let (mut table, mut model) = (Snake4Table::default(), Vec::new());
            table.offer(entries.inspect(|entry| offer_plainly(&mut model, entry.clone())));
            prop_assert_eq!(table.entries, model);
        }
    }
}
