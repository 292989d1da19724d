//! What a title screen shows of the score table, and the messages that go with it.

use scores::Table;
use scores::format::snake4::{Entry, MOST_ENTRIES, Snake4Table};

/// What a row of the table shows, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKind {
    /// The player's own entry.
    Own,
    /// Another player's entry, or the place where some ranks are left out.
    Other,
    /// A rank beyond the end of the table.
    Empty,
}

/// How a front end lays out a row.
pub struct RowFormat<'a> {
    /// The width of the margin, in which an arrow points to the player's own row.
    pub margin: usize,
    /// Whether there is room for the real name and the time of day.
    pub is_wide: bool,
    /// Cuts or pads a name to a number of columns.
    pub fit: &'a dyn Fn(&str, usize) -> String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standings {
    pub table: Snake4Table,
    pub own_row: Option<usize>,
    /// The highest score in the table, or in any game since the program started.
    pub high: i64,
    pub messages: Vec<String>,
    /// The score of the game that ended last, and whether it entered a table.
    pub last_game: Option<(i64, bool)>,
    /// Whether that game was kept out of a site's table, so that nobody else sees its rank.
    pub missed_site_table: bool,
    /// If that game was a retry, its score beside the original's.
    pub comparison: Option<String>,
    /// Whether the only game of this run was a resumed one, so that no new one can be started.
    pub is_resumed: bool,
    /// Whether the last game had the seed and the level of its day's daily.
    pub has_played_daily: bool,
}

impl Standings {
    /// [`Standings::outcome`] as a line of its own.
    pub fn result(&self) -> Option<String> {
        Some(format!("Game over: {}", self.outcome()?))
    }

    /// What to do next. `press` is the front end's word for choosing a level.
    pub fn prompt(&self, press: &str) -> String {
        if self.is_resumed {
            "Press q to quit. Run snake4 to play again.".to_owned()
        } else {
            format!("{press} 1 (slow) to 5 (fast) to play.")
        }
    }

    /// Whether to advertise the replay program and its daily game, which the player may just have used.
    pub fn shows_replay_hint(&self) -> bool {
        !self.is_resumed && !self.has_played_daily
    }

    /// The last game's score and rank.
    pub fn outcome(&self) -> Option<String> {
        let (score, entered) = self.last_game?;
        if let Some(comparison) = &self.comparison {
            return Some(format!("{comparison}. A retry enters no table."));
        }
        let own = self
            .own_row
            .and_then(|row| Some((row + 1, self.table.entries().get(row)?.score)));
        let rank = match own {
            Some((rank, best)) if entered && best == score && self.missed_site_table => {
                format!(", rank {rank}, but not in the site's table")
            }
            Some((rank, best)) if entered && best == score => format!(", rank {rank}"),
            Some((rank, best)) => format!(". Your best is {best}, rank {rank}"),
            None if self.table.entries().len() == MOST_ENTRIES => {
                format!(", not among the best {MOST_ENTRIES}")
            }
            None => String::new(),
        };
        Some(format!("{score} points{rank}."))
    }

    /// The text of `room` rows of the table, without its heading.
    pub fn rows(&self, room: usize, format: &RowFormat) -> Vec<(String, RowKind)> {
        let margin = format.margin;
        let line = |row| {
            let Some(row) = row else {
                return (format!("{:margin$}  :", ""), RowKind::Other);
            };
            let entry = self.table.entries().get(row);
            let (arrow, kind) = match entry {
                _ if self.own_row == Some(row) => ("->", RowKind::Own),
                Some(_) => ("", RowKind::Other),
                None => ("", RowKind::Empty),
            };
            let columns = entry.map_or(String::new(), |entry| format.columns(entry));
            (format!("{arrow:margin$}{:3}. {columns}", row + 1), kind)
        };
        self.choose_rows(room).into_iter().map(line).collect()
    }

    /// The top of the table and, if the player's own row is lower, a gap (`None`) and those around it.
    fn choose_rows(&self, room: usize) -> Vec<Option<usize>> {
        let Some(own_row) = self.own_row.filter(|&row| row >= room) else {
            return (0..room).map(Some).collect();
        };
        let around = (room.saturating_sub(1) / 2).max(1);
        let first = (own_row - around / 2).min(MOST_ENTRIES - around);
        let top = (0..room.saturating_sub(around + 1)).map(Some);
        top.chain((room > around).then_some(None))
            .chain((first..first + around).map(Some))
            .collect()
    }
}

impl RowFormat<'_> {
    fn columns(&self, entry: &Entry) -> String {
        let user = (self.fit)(&entry.user(), 10);
        let (score, level, date) = (entry.score, entry.level, &entry.date);
        if self.is_wide {
            let real_name = (self.fit)(&entry.real_name(), 25);
            format!("{user} {real_name}{score:7} {level:3}  {date}")
        } else {
            format!("{user}{score:7} {level:3}  {date:.10}")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ranks that are shown, with 0 for the gap.
    fn ranks(own_rank: usize, room: usize) -> Vec<usize> {
        let standings = Standings {
            own_row: Some(own_rank - 1),
            ..Standings::default()
        };
        let rank = |row: Option<usize>| row.map_or(0, |row| row + 1);
        standings.choose_rows(room).into_iter().map(rank).collect()
    }

    #[test]
    fn a_player_below_twenty_sees_the_top_ten_and_nine_round_their_own() {
        assert!(ranks(20, 20).into_iter().eq(1..=20));
        assert!(
            ranks(22, 20)
                .into_iter()
                .eq((1..=10).chain([0]).chain(18..=26))
        );
        assert!(
            ranks(200, 20)
                .into_iter()
                .eq((1..=10).chain([0]).chain(192..=200))
        );
    }

    #[test]
    fn the_outcome_gives_the_games_rank_or_else_the_players() {
        let outcome = |users, own_row, last_game| {
            let lines: String = (0..users)
                .map(|user| format!("{user},U,50,1,2020-01-01 00:00:00\n"))
                .collect();
            let table = <Snake4Table as scores::Table>::parse(lines.as_bytes()).table;
            Standings {
                table,
                own_row,
                last_game: Some(last_game),
                ..Standings::default()
            }
            .outcome()
            .unwrap()
        };
        assert_eq!(outcome(3, Some(2), (50, true)), "50 points, rank 3.");
        assert_eq!(
            outcome(3, Some(2), (7, false)),
            "7 points. Your best is 50, rank 3."
        );
        assert_eq!(
            outcome(200, None, (7, false)),
            "7 points, not among the best 200."
        );
    }

    #[test]
    fn the_players_own_rank_always_shows() {
        for (own, room) in (1..=200).flat_map(|own| (1..=20).map(move |room| (own, room))) {
            let ranks = ranks(own, room);
            assert!(ranks.len() == room && ranks.contains(&own), "{ranks:?}");
        }
    }
}
