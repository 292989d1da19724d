//! A game in progress, which records its own moves and keeps itself in the history folder.

use common::error::{Error, Result};
use common::origin::Origin;
use common::random;

use crate::ending::Ending;
use crate::history::{self, Folder, marker::Marker};
use crate::recording::Recording;
use crate::rules::{self, Rules};

/// What became of a finished round's score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveResult {
    /// It was offered to no table.
    NotOffered,
    /// It was not good enough for the table, or could not be saved.
    NotEntered,
    /// It entered a table.
    Entered,
}

/// The result of a round.
#[derive(Debug)]
pub struct Summary {
    /// Whether the player made a new move. If not, no recording was kept.
    pub(crate) has_new_move: bool,
    /// Whether a signal or a hang-up ended it, so that the program should end too.
    pub ends_program: bool,
    pub(crate) score: i64,
    pub(crate) saved: SaveResult,
    pub(crate) is_practice: bool,
    /// Why the recording was not kept, which the player must be told.
    pub warning: Option<Error>,
}

/// What the score of a retry is compared with.
#[derive(Clone, Copy)]
pub struct Challenge {
    /// The score of the game that is being retried.
    pub(crate) original: i64,
    /// The best score that a review has found from where the retry starts.
    pub(crate) best_known: Option<i64>,
    /// Whether `watch` goes on afterwards, and shows the result.
    pub(crate) returns_to_watch: bool,
}

impl Challenge {
    /// A result such as `415, was 126; best known 1224`.
    pub(crate) fn result(self, score: i64) -> String {
        let best = match self.best_known {
            Some(best) if best >= score => format!("; best known {best}"),
            Some(best) => format!("; best known was {best}"),
            None => String::new(),
        };
        format!("{score}, was {}{best}", self.original)
    }
}

/// What a table needs in order to give a resumed game one row. Only their dates, scores and settings are of use.
#[derive(Clone)]
pub struct Replaced<G: Rules> {
    /// The game's earlier parts, whose rows give way to the new score.
    pub parts: Vec<Recording<G>>,
    /// After a game has idled out, the best other game that its score may have pushed out of a table.
    pub runner_up: Option<Recording<G>>,
}

/// A game that is being played. Only [`Round::play`] can make a move, so the recording always
/// gives the game that the player saw.
pub struct Round<G: Rules> {
    game: G,
    recording: Recording<G>,
    was_steered: bool,
    has_new_move: bool,
    /// The folder in which the round is kept. With none, it writes no file.
    pub(crate) history: Option<Folder>,
    /// Empty unless the round is a continuation.
    pub replaced: Replaced<G>,
    /// For a continuation: checks whether another process has continued the same recording meanwhile.
    pub(crate) is_continued_elsewhere: Option<Box<dyn FnOnce() -> bool>>,
    /// `None` unless the round is a retry.
    pub(crate) challenge: Option<Challenge>,
    /// From the first new move, this lets `resume` find the running game.
    marker: Option<Marker>,
}

impl<G: Rules> Round<G> {
    /// Starts a game from the seed that the player has `chosen`, or else from a random one.
    /// `history` is the [folder](crate::history_folder) in which to keep it.
    pub fn new(setup: G::Setup, chosen: Option<u32>, history: Option<Folder>) -> Self {
        let (seed, origin) = match chosen {
            Some(seed) => (seed, Origin::Seeded),
            None => (random::fresh_seed(), Origin::Fair),
        };
        let game = G::start(&setup, seed);
        Self {
            history,
            ..Self::after(Recording::new(setup, seed, origin), game)
        }
    }

    /// Goes on with `game`, which the moves of `recording` have led to.
    pub(crate) fn after(recording: Recording<G>, mut game: G) -> Self {
        game.prepare();
        Self {
            game,
            was_steered: recording.runs.iter().any(|run| G::is_steering(run.letter)),
            recording,
            has_new_move: false,
            history: None,
            replaced: Replaced {
                parts: Vec::new(),
                runner_up: None,
            },
            is_continued_elsewhere: None,
            challenge: None,
            marker: None,
        }
    }

    /// The game as it stands.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Where the game came from.
    pub fn origin(&self) -> Origin {
        self.recording.origin
    }

    /// For a retry, its score so far beside the original's.
    pub fn comparison(&self) -> Option<String> {
        Some(self.challenge?.result(self.game.score()))
    }

    /// Whether the round is a retry after which `watch` goes on.
    pub fn returns_to_watch(&self) -> bool {
        self.challenge
            .is_some_and(|challenge| challenge.returns_to_watch)
    }

    /// Whether the round is practice. A continuation becomes practice if another of the same recording
    /// has ended first, so call this only once the round has ended.
    fn decide_if_practice(&mut self) -> bool {
        self.recording.is_practice |= self
            .is_continued_elsewhere
            .take()
            .is_some_and(|check| check());
        self.recording.is_practice
    }

    /// Whether the player has done anything worth keeping since the round was started or resumed.
    pub fn has_new_move(&self) -> bool {
        self.has_new_move
    }

    /// Whether the score of a round that has ended should be offered to a table. As in the
    /// originals, a new game's always is.
    pub fn counts_for_table(&mut self) -> bool {
        (self.origin() != Origin::Resumed || self.has_new_move) && !self.decide_if_practice()
    }

    /// Makes a move and records it. An illegal move changes nothing.
    pub fn play(&mut self, letter: char) -> Result<()> {
        rules::play_unless_over(&mut self.game, letter)?;
        self.recording.push(letter, 1);
        self.was_steered |= G::is_steering(letter);
        // A tick counts as the player's move only once the player has steered.
        let is_players_move = G::is_steering(letter) || (self.was_steered && G::is_step(letter));
        if is_players_move && !self.has_new_move {
            self.has_new_move = true;
            // Without a marker the game cannot be taken over, but it can still be played and kept.
            self.marker = match &self.history {
                Some(Ok(folder)) => Marker::create(folder, &self.recording).ok(),
                _ => None,
            };
        }
        if let Some(marker) = &mut self.marker {
            marker.set_room_needed(self.recording.size_estimate());
        }
        Ok(())
    }

    /// See [`Rules::prepare`].
    pub fn prepare(&mut self) {
        self.game.prepare();
    }

    /// The round so far. `cut_short` is the ending to record if the game is not over.
    pub fn recording(&self, cut_short: Ending) -> Recording<G> {
        Recording {
            ending: self.game.ending().or(Some(cut_short)),
            score: Some(self.game.score()),
            ..self.recording.clone()
        }
    }

    /// Keeps the recording, once the score has been `saved`, unless there was no new move.
    pub fn finish(&mut self, cut_short: Ending, saved: SaveResult) -> Summary {
        let history = self.history.take().filter(|_| self.has_new_move);
        Summary {
            has_new_move: self.has_new_move,
            ends_program: matches!(cut_short, Ending::HangUp | Ending::Signal),
            score: self.game.score(),
            saved,
            is_practice: self.has_new_move && self.decide_if_practice(),
            warning: history.and_then(|folder| {
                history::keep(folder, self.recording(cut_short), self.marker.take()).err()
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::{Path, PathBuf};
    use std::time::Duration;

    use common::fail;

    use super::*;
    use crate::replay::Replay;
    use crate::rules::Setup;
    use crate::timeline::Timeline;

    /// A game that scores for each `x` and is won at 3. A dot is a tick, and `!` is illegal.
    #[derive(Clone, Default)]
    struct Counter(i64);

    impl Setup for () {
        const NAMES: &[&str] = &[];

        fn values(&self) -> Vec<String> {
            Vec::new()
        }

        fn set(&mut self, _: &str, _: &str) -> Result<()> {
            unreachable!()
        }

        fn category(&self) -> String {
            String::new()
        }
    }

    impl Rules for Counter {
        type Setup = ();

        const NAME: &str = "counter";
        const LETTERS: &str = "x.!";
        const COUNTS_RUNS: bool = true;
        const MOST_MOVES: u64 = 99;

        fn start((): &(), _: u32) -> Self {
            Self(0)
        }

        fn play(&mut self, letter: char) -> Result<()> {
            self.0 += i64::from(letter == 'x');
            if letter == '!' {
                fail!("is illegal")
            } else {
                Ok(())
            }
        }

        fn is_steering(letter: char) -> bool {
            letter == 'x'
        }

        fn pace(&self) -> Duration {
            Duration::ZERO
        }

        fn score(&self) -> i64 {
            self.0
        }

        fn ending(&self) -> Option<Ending> {
            (self.0 == 3).then_some(Ending::Won)
        }
    }

    fn accepted(round: &mut Round<Counter>, letters: &str) -> String {
        letters
            .chars()
            .filter(|&letter| round.play(letter).is_ok())
            .collect()
    }

    fn finish(round: &mut Round<Counter>) -> Summary {
        round.finish(Ending::Quit, SaveResult::NotOffered)
    }

    fn only_file_in(folder: &Path) -> PathBuf {
        let files: Vec<_> = fs::read_dir(folder).unwrap().flatten().collect();
        assert_eq!(files.len(), 1, "{files:?}");
        files[0].path()
    }

    #[test]
    fn a_round_is_marked_as_running_and_then_kept_with_only_its_legal_moves() {
        let folder = tempfile::tempdir().unwrap();
        let mut round = Round::new((), Some(7), Some(Ok(folder.path().into())));
        assert_eq!(accepted(&mut round, "..x!xxx."), "..xxx");
        assert!(
            only_file_in(folder.path())
                .to_string_lossy()
                .contains("/.running-")
        );

        assert_eq!(finish(&mut round).score, 3);
        let text = fs::read_to_string(only_file_in(folder.path())).unwrap();
        assert!(
            text.ends_with("origin seeded\nseed 7\nending won\nscore 3\nmoves 2. 3x\n"),
            "{text}"
        );
    }

    #[test]
    fn a_round_that_was_never_steered_counts_for_the_table_but_is_not_kept() {
        let folder = tempfile::tempdir().unwrap();
        let mut round = Round::new((), None, Some(Ok(folder.path().join("counter"))));
        accepted(&mut round, "...");
        assert!(round.counts_for_table() && round.origin() == Origin::Fair);
        assert!(!finish(&mut round).has_new_move && !folder.path().join("counter").exists());
    }

    #[test]
    fn a_resumed_round_counts_after_a_new_move_and_practice_never_does() {
        let text = "recording counter 1\nseed 1\nscore 1\nmoves x . 3.\n# watch from move 1\n";
        let replay = Replay::<Counter>::read(text.as_bytes()).unwrap();
        let mut resumed = Timeline::resume(&replay, false);
        assert!(!resumed.counts_for_table());
        accepted(&mut resumed, ".");
        assert!(resumed.counts_for_table());

        let mut timeline = Timeline::new(&replay);
        timeline.go_to(3);
        let mut retry = timeline.retry();
        accepted(&mut retry, "x");
        let text = retry.recording(Ending::Quit).to_string();
        assert_eq!(
            text,
            "recording counter 1\norigin resumed\nseed 1\nending quit\nscore 2\nmoves x 2. x\n# from recording XX\n# practice\n".replace("XX", &replay.id.to_string())
        );
        let mut still_practice = Timeline::resume(&Replay::read(text.as_bytes()).unwrap(), false);
        accepted(&mut still_practice, ".");
        assert!(!retry.counts_for_table() && !still_practice.counts_for_table());
    }
}
