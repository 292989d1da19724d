//! Reads the history, and answers questions about its games.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use common::day::Day;
use common::error::Result;
use common::sys::clock;

use super::entry::{Entry, State};
use super::files::{Files, is_side_file};
use super::game::Game;
use super::recovery::recover;
use super::running_copy::RunningCopy;
use super::{dailies, early_releases, index};
use crate::counting::{OfferedPart, Role, WhyRetry};
use crate::id::Id;
use crate::recording;
use crate::rules::{Replayable, Rules};

/// The player's own games of one kind: every recording in the history folder, and every running game.
pub struct History<G: Rules> {
    /// They are sorted by their state, so the listed ones come first.
    entries: Vec<Entry<G>>,
    /// For each day with a daily, running or not, the part that has its result.
    pub dailies: BTreeMap<Day, Id>,
    /// The games that are still running, the newest first.
    pub running: Vec<RunningCopy>,
    /// The games that were killed with nothing of them on disk.
    pub lost_games: Vec<RunningCopy>,
}

impl<G: Replayable> History<G> {
    pub const EMPTY: Self = Self {
        entries: Vec::new(),
        dailies: BTreeMap::new(),
        running: Vec::new(),
        lost_games: Vec::new(),
    };

    /// Recovers any killed games first.
    /// Also returns a warning for each file that is left out or out of order, since either changes the numbers.
    pub fn read(folder: &Path) -> Result<(Self, Vec<String>)> {
        let (mut entries, mut warnings) = (Vec::new(), Vec::new());
        let (files, copies) = Files::with_running_copies(folder)?;
        let mut leave_out = |path: &Path, error| {
            let name = path.display();
            warnings.push(format!("{name}: {error} (left out of the list)"));
        };
        for path in &files.visible {
            match Entry::<G>::read(path) {
                Ok(entry) => entries.push(entry),
                Err(_) if is_side_file(path) => {}
                Err(error) => leave_out(path, error),
            }
        }
        let identity = |entry: &Entry<G>| (entry.header.played, entry.id);
        entries.sort_unstable_by(|one, other| {
            (identity(one), one.duplicate_key()).cmp(&(identity(other), other.duplicate_key()))
        });
        entries.dedup_by_key(|entry| identity(entry));
        let (running, lost_games) = recover(folder, &mut entries, copies, leave_out);
        files.delete_leftovers();

        entries
            .sort_by(|one, other| (one.state, other.age_key()).cmp(&(other.state, one.age_key())));
        let count = entries.partition_point(Entry::is_listed);
        early_releases::guess_parents_and_roles(&mut entries[..count]);
        warnings.extend(move_future_to_end(&mut entries[..count]));
        (entries.iter_mut().zip(1..=count)).for_each(|(entry, number)| entry.number = number);
        index::assign_games(&mut entries);
        let history = Self {
            dailies: dailies::mark(&mut entries),
            entries,
            running,
            lost_games,
        };
        Ok((history, warnings))
    }

    /// Every recording that is listed, the newest first.
    pub fn recordings(&self) -> &[Entry<G>] {
        &self.entries[..self.entries.partition_point(Entry::is_listed)]
    }

    /// An id lasts, so this also finds a copy that is not listed.
    pub fn find(&self, id: Id) -> Option<&Entry<G>> {
        self.entries.iter().find(|entry| entry.id == id)
    }

    /// The part that has the result of that day's daily.
    pub fn daily(&self, day: Day) -> Option<&Entry<G>> {
        self.find(*self.dailies.get(&day)?)
    }

    /// The parts on `seed` that have no continuation: first those that are running, and then the others,
    /// the oldest first.
    pub fn last_parts_on(&self, seed: u32) -> impl Iterator<Item = &Entry<G>> {
        let parts = self.entries.iter().rev().filter(|entry| entry.is_part());
        parts.filter(move |part| part.header.seed == seed && !part.is_continued)
    }

    /// The latest entry for the round of this `copy`. If the round has no move yet, the entry that it continues.
    pub fn entry_of(&self, copy: &RunningCopy) -> Option<&Entry<G>> {
        let mut entries = self.entries.iter();
        let own = entries.find(|entry| entry.header.round == Some(copy.round));
        own.or_else(|| self.find(copy.continues()?))
    }

    /// Every game that has a listed recording. The one whose last part is the newest comes first.
    pub fn games(&self) -> Vec<Game<'_, G>> {
        Game::all_of(self.recordings())
    }

    /// The game of `entry`, unless that has no listed recording yet.
    pub fn game_of(&self, entry: &Entry<G>) -> Option<Game<'_, G>> {
        let recordings = self.recordings().iter();
        Game::of(recordings.filter(|other| other.game == entry.game))
    }

    /// Those parts of the game of `entry` that may have a row in a table, the highest first.
    pub fn offered_parts(&self, entry: &Entry<G>) -> Vec<OfferedPart> {
        let parts = self.recordings().iter().filter(|part| part.role.counts());
        let (own, others): (Vec<_>, Vec<_>) = parts.partition(|part| part.game == entry.game);
        let describe = |part: &Entry<G>| {
            let kept = part.offered()?;
            let is_twin = |other: &&&Entry<G>| !other.is_continued && other.offered() == Some(kept);
            Some(OfferedPart {
                kept,
                is_from_early_release: part.header.round.is_none(),
                twins: others.iter().filter(is_twin).count(),
            })
        };
        let mut offered = Vec::from_iter(own.into_iter().filter_map(describe));
        offered.sort_by_key(|part| Reverse(part.kept.score));
        offered
    }

    /// The running games that are a part of the game of `entry`.
    pub fn running_parts_of(&self, entry: &Entry<G>) -> Vec<&RunningCopy> {
        let is_part = |other: &Entry<G>| other.game == entry.game && other.role.counts();
        let runs_part = |copy: &&RunningCopy| self.entry_of(copy).is_some_and(is_part);
        self.running.iter().filter(runs_part).collect()
    }

    /// Why the recording with this `id` cannot be continued, if the history has a reason.
    pub fn obstacle(&self, id: Id) -> Option<WhyRetry> {
        let Some(entry) = self.find(id) else {
            return Some(WhyRetry::NotInHistory);
        };
        let has_gone_on = entry.is_continued || entry.state == State::Outdated;
        match self.game_of(entry) {
            Some(game) if self.running_parts_of(entry).is_empty() => {
                has_gone_on.then_some(WhyRetry::WentOnAs(game.last.id))
            }
            _ => Some(WhyRetry::StillRunning),
        }
    }

    /// Every part of every daily, running or not, the oldest first.
    pub fn daily_parts(&self) -> Vec<&Entry<G>> {
        let entries = self.entries.iter().rev();
        entries.filter(|entry| entry.daily.is_some()).collect()
    }

    /// What `resume` may take when no game is named, in order: the last parts of the unfinished games
    /// that are not running, the newest first, and then such retries.
    pub fn unfinished(&self) -> impl Iterator<Item = &Entry<G>> {
        let games = self.games();
        let mut entries = Vec::from_iter(games.iter().map(|game| game.last));
        entries.extend(games.iter().flat_map(|game| &game.retries));
        entries.retain(|entry| !entry.is_continued && entry.role != Role::Solution);
        entries.sort_by_key(|entry| (entry.role == Role::Retry, entry.number));
        let is_open =
            |entry: &&Entry<G>| !entry.is_finished() && self.running_parts_of(entry).is_empty();
        entries.into_iter().filter(is_open)
    }
}

/// Moves those of the `entries`, which are the newest first, that are dated in the future behind the
/// others, so that none is taken for the latest game. Returns the warnings about them.
fn move_future_to_end<G: Rules>(entries: &mut [Entry<G>]) -> Vec<String> {
    /// The clocks of machines that share a folder may differ by this many seconds.
    const TOLERANCE: i64 = 60;
    /// Setting the clock back can put thousands of games in the future.
    const MOST_NAMED: usize = 3;
    let limit = clock::now() + TOLERANCE;
    let count = entries.partition_point(|entry| entry.header.played > Some(limit));
    let warning = |Entry { path, header, .. }: &Entry<G>| {
        let (name, date) = (path.display(), header.played.and_then(recording::utc)?);
        Some(format!(
            "{name}: it is dated in the future ({date}), so it is listed last"
        ))
    };
    let others = (count > MOST_NAMED)
        .then(|| format!("{} more games are dated in the future", count - MOST_NAMED));
    let named = entries[..count.min(MOST_NAMED)].iter().filter_map(warning);
    let warnings = named.chain(others).collect();
    entries.rotate_left(count);
    warnings
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::counting::SeedSource;
    use crate::recording::Recording;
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

    /// The role of a recording, and why it cannot be continued.
    fn standing(history: &History<Counter>, id: Id) -> (Option<Role>, Option<WhyRetry>) {
        (
            history.find(id).map(|entry| entry.role),
            history.obstacle(id),
        )
    }

    const RANDOM: &str = "the seed was random";
    const FAIR_CONTINUATION: Role = Role::Continuation(SeedSource::Random);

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
            assert!(history.unfinished().map(|entry| entry.id).eq([last]));
            assert_eq!(standing(&history, last), (Some(FAIR_CONTINUATION), None));
            let obstacle = match deleted.contains(&1) {
                true => WhyRetry::NotInHistory,
                false => WhyRetry::WentOnAs(last),
            };
            assert_eq!(history.obstacle(second), Some(obstacle));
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
                for id in ids {
                    assert_eq!(standing(&history, id), (Some(FAIR_CONTINUATION), None));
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
            let second = files.resume(3, &first, "");
            let history = files.history_without(&[]);
            assert_eq!(games(&history), [(continuation, 1)]);
            assert_eq!(standing(&history, continuation).0, Some(FAIR_CONTINUATION));
            assert_eq!(standing(&history, second).0, Some(Role::Retry));
            let alone = standing(&files.history_without(&[0, 2]), continuation);
            assert_eq!(alone.0, Some(Role::Continuation(SeedSource::Unknown)));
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
        assert_eq!(history.obstacle(first), None);
        assert!(
            history
                .unfinished()
                .map(|entry| entry.id)
                .eq([first, again])
        );
    }

    #[test]
    fn a_retry_of_a_file_from_outside_belongs_to_no_game_even_if_that_file_came_from_one() {
        for is_descendant in [false, true] {
            let mut files = Files::default();
            let own = files.add(1, "origin fair");
            let mut line = Vec::from_iter(is_descendant.then_some(own));
            line.push(files.resume(2, &line, RANDOM));
            let retry = files.resume(3, &line, "practice\n# round abcd1234");
            assert_eq!(games(&files.history_without(&[1])), [(retry, 0), (own, 0)]);
        }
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
        for round in ["", "\n# round abcd1234"] {
            let mut files = Files::default();
            files.resume(3, &[], &format!("{RANDOM}{round}"));
            files.0.insert(0, files.0[0].replace(RANDOM, ""));
            let history = files.history_without(&[]);
            let roles = history.recordings().iter().map(|entry| entry.role);
            assert!(roles.eq([FAIR_CONTINUATION]));
        }
    }
}
