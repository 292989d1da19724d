//! Reads every recording in the history folder, and answers questions about its games.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use common::day::Day;
use common::error::Result;
use common::sys::clock;

use super::dailies;
use super::entry::Entry;
use super::files::{Files, is_side_file};
use super::found_marker::FoundMarker;
use super::game::Game;
use super::join::join;
use super::recovery::{Leftovers, recover};
use crate::counting::{Role, Seed};
use crate::id::Id;
use crate::recording::{self, Recording};
use crate::rules::Rules;

/// All the recordings of one game's history folder.
pub struct History<G: Rules> {
    entries: Vec<Entry<G>>,
    leftovers: Leftovers<G>,
}

impl<G: Rules> History<G> {
    pub const EMPTY: Self = Self {
        entries: Vec::new(),
        leftovers: Leftovers {
            outdated: Vec::new(),
            lost_games: Vec::new(),
        },
    };

    /// Recovers any killed games first.
    /// Also returns a warning for each file that is left out or out of order, since either changes the numbers.
    pub fn read(folder: &Path) -> Result<(Self, Vec<String>)> {
        let (mut entries, mut warnings) = (Vec::new(), Vec::new());
        let mut files = Files::list(folder)?;
        let markers = files.open_markers();
        if !files.markers.is_empty() {
            // A marker that has just gone, or lost its lock, has a recording by now.
            files = Files::list(folder)?;
        }
        let mut leave_out = |path: &Path, error| {
            warnings.push(format!(
                "{}: {error} (left out of the list)",
                path.display()
            ));
        };
        for path in files.visible {
            match Entry::<G>::read(&path) {
                Ok(entry) => entries.push(entry),
                Err(_) if is_side_file(&path) => {}
                Err(error) => leave_out(&path, error),
            }
        }
        let leftovers = recover(folder, &mut entries, markers, &files.hidden, leave_out);
        entries.sort_by(|one, other| one.copy_key().cmp(&other.copy_key()));
        let mut seen = HashSet::new();
        entries.retain(|entry| seen.insert((entry.id, entry.header.played)));
        entries.sort_by(|one, other| other.age_key().cmp(&one.age_key()));
        join(&mut entries);
        dailies::mark(&mut entries);
        warnings.extend(future_dates(&entries));
        Ok((Self { entries, leftovers }, warnings))
    }

    /// Every recording, the newest first.
    pub fn recordings(&self) -> &[Entry<G>] {
        &self.entries
    }

    /// The markers of the games that were killed with nothing of them on disk.
    pub fn lost_games(&self) -> &[FoundMarker] {
        &self.leftovers.lost_games
    }

    /// An id lasts, so this also finds a copy that is no longer listed.
    pub fn path_of(&self, id: Id) -> Option<&Path> {
        let mut entries = self.entries.iter().chain(&self.leftovers.outdated);
        Some(&entries.find(|entry| entry.id == id)?.path)
    }

    fn find(&self, id: Id) -> Option<&Entry<G>> {
        self.entries.iter().find(|entry| entry.id == id)
    }

    /// The newest recording of a round or, for `None`, of an earlier release.
    pub fn of_round(&self, round: Option<Id>) -> Option<&Entry<G>> {
        (self.entries.iter()).find(|entry| entry.header.round == round)
    }

    /// Every game. The one whose last part is the newest comes first.
    pub fn games(&self) -> Vec<Game<'_, G>> {
        Game::all_of(&self.entries)
    }

    /// The last part of each of the player's dailies.
    pub fn dailies(&self) -> BTreeMap<Day, &Entry<G>> {
        let parts = self.entries.iter().filter(|entry| entry.daily.is_some());
        let games = Game::all_of(parts).into_iter();
        let by_day = games.filter_map(|game| Some((game.last.daily?, game.last)));
        by_day.collect()
    }

    /// The game of `recording`, which need not be in the folder itself.
    pub fn game_of(&self, recording: &Recording<G>) -> Option<Game<'_, G>> {
        let header = recording.header();
        let mut line = header.ancestors.clone();
        line.extend([recording.id()].into_iter().chain(header.round));
        let is_related = |entry: &&Entry<G>| {
            // A shared round counts only for a running copy, because a player's edited file has the same round too.
            let round = (entry.header.round).filter(|_| entry.header.is_copy || header.is_copy);
            let mut ids = entry
                .header
                .ancestors
                .iter()
                .chain([&entry.id])
                .chain(&round);
            entry.role != Role::Retry && ids.any(|id| line.contains(id))
        };
        let (itself, mut entries) = (self.find(recording.id()), self.entries.iter());
        let game = itself.or_else(|| entries.find(is_related))?.game;
        Game::of(self.entries.iter().filter(|entry| entry.game == game))
    }

    /// The role of `recording` and, if it has a continuation or is an outdated copy, the id of its game's last part.
    pub fn standing_of(&self, recording: &Recording<G>) -> (Role, Option<Id>) {
        let (id, game) = (recording.id(), self.game_of(recording));
        let seed = game.as_ref().and_then(|game| game.last.role.seed());
        let role = (recording.header().role())
            .or(self.find(id).map(|entry| entry.role))
            .unwrap_or(Role::Continuation(seed.unwrap_or(Seed::Unknown)));
        let is_outdated = |round| {
            let latest = self.of_round(Some(round)).filter(|entry| entry.id != id);
            let latest = latest.and_then(|entry| entry.recording().ok());
            latest.is_some_and(|latest| latest.move_count() >= recording.move_count())
        };
        let is_outdated = recording.header().copy_of().is_some_and(is_outdated);
        let went_on = game.filter(|game| is_outdated || game.has_continued(id));
        (role, went_on.map(|game| game.last.id))
    }

    /// What `resume` may take when no game is named, in order: the last parts of the games that may
    /// be unfinished, the newest first, and then such retries.
    pub fn unfinished(&self) -> Vec<&Entry<G>> {
        let games = self.games();
        let mut entries = Vec::from_iter(games.iter().map(|game| game.last));
        entries.extend(games.iter().flat_map(|game| &game.retries));
        entries.retain(|entry| !entry.is_continued && entry.may_be_unfinished);
        entries.sort_by_key(|entry| (entry.role == Role::Retry, entry.number));
        entries
    }
}

fn future_dates<G: Rules>(entries: &[Entry<G>]) -> Vec<String> {
    /// The clocks of machines that share a folder may differ by this many seconds.
    const TOLERANCE: i64 = 60;
    /// Setting the clock back can put thousands of games in the future.
    const MOST_NAMED: usize = 3;
    let limit = clock::now() + TOLERANCE;
    let count = entries.partition_point(|entry| entry.header.played > Some(limit));
    let warning = |Entry { path, header, .. }: &Entry<G>| {
        let (name, date) = (path.display(), header.played.and_then(recording::utc)?);
        Some(format!(
            "{name}: it is dated in the future ({date}), so it counts as newer than your latest game"
        ))
    };
    let others = (count > MOST_NAMED)
        .then(|| format!("{} more games are dated in the future", count - MOST_NAMED));
    let named = entries[..count.min(MOST_NAMED)].iter().filter_map(warning);
    named.chain(others).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::tests::Counter;

    /// Recordings of one seed, each a minute newer than the one before.
    #[derive(Default)]
    struct Files(Vec<String>);

    impl Files {
        /// Adds a recording with this score, and returns its id.
        fn add(&mut self, score: usize, lines: &str) -> Id {
            let (moves, minute) = ("x".repeat(score), self.0.len());
            self.0.push(format!("seed 1\nplayed 2020-01-01T00:{minute:02}:00Z\nscore {score}\nmoves {moves}\n{lines}"));
            self.recording(minute).id()
        }

        /// Adds a recording that was resumed from the last of `ancestors`.
        fn resume(&mut self, score: usize, ancestors: &[Id], comment: &str) -> Id {
            let names = ancestors
                .iter()
                .map(|id| format!("# from recording {id}\n"));
            self.add(
                score,
                &format!("origin resumed\n{}# {comment}", String::from_iter(names)),
            )
        }

        fn recording(&self, index: usize) -> Recording<Counter> {
            Recording::parse(self.0[index].as_bytes()).unwrap()
        }

        fn history_without(&self, deleted: &[usize]) -> History<Counter> {
            let folder = tempfile::tempdir().unwrap();
            for index in (0..self.0.len()).filter(|index| !deleted.contains(index)) {
                fs::write(folder.path().join(index.to_string()), &self.0[index]).unwrap();
            }
            History::read(folder.path()).unwrap().0
        }
    }

    /// For each game, the id of its last part and the number of its retries.
    fn games(history: &History<Counter>) -> Vec<(Id, usize)> {
        history
            .games()
            .iter()
            .map(|game| (game.last.id, game.retries.len()))
            .collect()
    }

    const RANDOM: &str = "the seed was random";
    const FAIR_CONTINUATION: Role = Role::Continuation(Seed::Random);

    #[test]
    fn the_last_part_counts_even_if_it_is_lower_and_whichever_others_are_gone() {
        let mut files = Files::default();
        let first = files.add(1, "origin fair");
        let second = files.resume(5, &[first], RANDOM);
        let third = files.resume(2, &[first, second], RANDOM);
        let last = files.resume(3, &[first, second, third], RANDOM);
        for deleted in [&[][..], &[0], &[1], &[2], &[0, 2], &[1, 2], &[0, 1, 2]] {
            let history = files.history_without(deleted);
            assert_eq!(games(&history), [(last, 0)]);
            assert!(history.unfinished().iter().map(|entry| entry.id).eq([last]));
            assert_eq!(
                history.standing_of(&files.recording(3)),
                (FAIR_CONTINUATION, None)
            );
            assert_eq!(
                history.standing_of(&files.recording(1)),
                (FAIR_CONTINUATION, Some(last))
            );
        }
    }

    #[test]
    fn of_two_continuations_the_higher_counts_and_both_can_go_on() {
        for scores in [[2, 5], [5, 2]] {
            let mut files = Files::default();
            let first = files.add(1, "origin fair");
            let ids = scores.map(|score| files.resume(score, &[first], RANDOM));
            for deleted in [&[][..], &[0]] {
                let history = files.history_without(deleted);
                assert_eq!(games(&history), [(ids[usize::from(scores[1] == 5)], 0)]);
                for index in [1, 2] {
                    assert_eq!(
                        history.standing_of(&files.recording(index)),
                        (FAIR_CONTINUATION, None)
                    );
                }
            }
        }
    }

    #[test]
    fn files_that_do_not_say_what_they_are_take_their_roles_from_their_neighbours() {
        for names_parent in [false, true] {
            let mut files = Files::default();
            let first = Vec::from_iter(Some(files.add(1, "origin fair")).filter(|_| names_parent));
            let continuation = files.resume(4, &first, "");
            files.resume(3, &first, "");
            let history = files.history_without(&[]);
            assert_eq!(games(&history), [(continuation, 1)]);
            assert_eq!(
                history.standing_of(&files.recording(1)).0,
                FAIR_CONTINUATION
            );
            assert_eq!(history.standing_of(&files.recording(2)).0, Role::Retry);
            let alone = files
                .history_without(&[0, 2])
                .standing_of(&files.recording(1));
            assert_eq!(alone.0, Role::Continuation(Seed::Unknown));
        }
    }

    #[test]
    fn a_retry_leaves_its_game_open_and_is_resumed_only_after_it() {
        let mut files = Files::default();
        let first = files.add(1, "origin fair");
        let retry = files.resume(3, &[first], "practice");
        let again = files.resume(4, &[first, retry], "practice");
        let history = files.history_without(&[]);
        assert_eq!(games(&history), [(first, 2)]);
        assert_eq!(
            history.standing_of(&files.recording(0)),
            (Role::First(Seed::Random), None)
        );
        assert!(
            history
                .unfinished()
                .iter()
                .map(|entry| entry.id)
                .eq([first, again])
        );
    }

    #[test]
    fn a_continuation_never_joins_another_game_on_its_chosen_seed() {
        let mut files = Files::default();
        let [other, own] = [1, 1].map(|score| files.add(score, "origin seeded"));
        let continuation = files.resume(3, &[own], "the seed was chosen");
        assert_eq!(
            games(&files.history_without(&[1])),
            [(continuation, 0), (other, 0)]
        );
    }

    #[test]
    fn a_copy_that_has_lost_its_comments_does_not_stand_for_the_whole_file() {
        let mut files = Files::default();
        files.resume(3, &[], RANDOM);
        files.0.insert(0, files.0[0].replace(RANDOM, ""));
        let history = files.history_without(&[]);
        assert!(
            history
                .recordings()
                .iter()
                .map(|entry| entry.role)
                .eq([FAIR_CONTINUATION])
        );
    }
}
