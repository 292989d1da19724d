//! A game in progress, which records its own moves and keeps itself in the history folder.

use std::time::Duration;

use common::day::Day;
use common::error::{Error, Result};
use common::random;
use common::sys::clock;

use crate::counting::{Offer, OfferedPart, Role, SeedSource};
use crate::ending::Ending;
use crate::history::{self, Copier, CopyWriter, Folder, Progress};
use crate::id::RoundName;
use crate::notation::Setup;
use crate::recording::{self, Fate, Header, Run, Runs};
use crate::rules::{self, Rules};

/// The result of a round.
#[derive(Debug)]
pub struct Summary {
    /// Whether the player made a new move. If not, no recording was kept.
    pub(crate) has_new_move: bool,
    /// Whether a signal or a hang-up ended it, so that the program should end too.
    pub ends_program: bool,
    /// Whether its recording is in the history folder.
    pub is_kept: bool,
    pub(crate) score: i64,
    /// Why the recording was not kept, which the player must be told.
    pub warning: Option<Error>,
}

/// What a round is. It is given when the round is made, and never changes.
pub enum Kind {
    New(SeedSource),
    /// A new game that the `daily` command has begun. With no move it leaves no trace, not even a
    /// score of 0, because the player can still begin it again.
    Daily,
    Continuation {
        seed_source: SeedSource,
        /// The game's other parts that may have a row in a table, the highest first.
        other_parts: Vec<OfferedPart>,
    },
    Retry(Retry),
    Solution,
}

/// What the score of a retry is compared with.
#[derive(Clone, Copy)]
pub struct Retry {
    /// The score of the game that is being retried.
    pub original: i64,
    /// Whose score that is.
    pub rival: Rival,
    /// The best score that a review has found from where the retry starts.
    pub best_known: Option<i64>,
    /// Whether `watch` goes on afterwards, and shows the result.
    pub returns_to_watch: bool,
}

/// Who has played the game that is being retried.
#[derive(Clone, Copy, PartialEq)]
pub enum Rival {
    /// It was named as one of the player's own.
    Player,
    /// It came from a file, which may be a friend's.
    File,
    Solver,
}

impl Retry {
    /// A result such as `415, was 126; best known 1224`.
    pub fn result(self, score: i64) -> String {
        let best = match self.best_known {
            Some(best) if best >= score => format!("; best known {best}"),
            Some(best) => format!("; best known was {best}"),
            None => String::new(),
        };
        let comparison = match self.rival {
            Rival::Player => ", was",
            Rival::File => " against the file's",
            Rival::Solver => " against the solver's",
        };
        format!("{score}{comparison} {}{best}", self.original)
    }
}

impl Kind {
    pub fn role(&self) -> Role {
        match self {
            Self::New(source) => Role::First(*source),
            Self::Daily => Role::First(SeedSource::Chosen),
            Self::Continuation { seed_source, .. } => Role::Continuation(*seed_source),
            Self::Retry(_) => Role::Retry,
            Self::Solution => Role::Solution,
        }
    }
}

/// A game that is being played. Only [`Round::play`] can make a move, so the recording always
/// gives the game that the player saw.
pub struct Round<G: Rules> {
    kind: Kind,
    game: G,
    header: Header<G::Setup>,
    runs: Runs,
    was_steered: bool,
    has_new_move: bool,
    /// The folder in which the round is kept. With none, it writes no file.
    history: Option<Folder>,
    /// Whether the seed and the moves stay off the disk until the round has ended.
    is_secret: bool,
    /// Writes the running copy, which outlasts a kill and lets `resume` find the game.
    copier: Option<Copier>,
    /// When the round ended, since 1970.
    ended: Option<Duration>,
}

impl<G: Rules> Round<G> {
    /// Starts a game from the seed that the player has `chosen`, or else from a random one.
    /// `history` is the [folder](crate::history_folder) in which to keep it.
    pub fn new(setup: G::Setup, chosen: Option<u32>, history: Option<Folder>) -> Self {
        let kind = Kind::New(chosen.map_or(SeedSource::Random, |_| SeedSource::Chosen));
        let seed = chosen.unwrap_or_else(random::fresh_seed);
        let header = Header::new(kind.role(), setup, seed, Some(clock::now()));
        Self::of(kind, header, None, history)
    }

    /// Starts the daily game for which the player asked at the time `now`.
    pub(crate) fn daily(now: i64, history: Option<Folder>) -> Self {
        let (kind, seed) = (Kind::Daily, Day::at(now).seed());
        let header = Header::new(kind.role(), G::Setup::daily(), seed, Some(now));
        Self::of(kind, header, None, history)
    }

    /// If `is_secret`, the seed and the moves stay off the disk until the round has ended, so that
    /// no solver can read them. A kill then loses the game.
    pub fn with_secrecy(self, is_secret: bool) -> Self {
        Self { is_secret, ..self }
    }

    /// Starts a game for a solver, which is not kept. `watch` will show it from the step `watch_from`.
    pub fn for_solver(setup: G::Setup, seed: u32, watch_from: Option<u64>) -> Self {
        let mut header = Header::new(Role::Solution, setup, seed, None);
        header.watch_from = watch_from;
        Self::of(Kind::Solution, header, None, None)
    }

    /// `position` is the game so far with the moves that have led to it, or `None` for the start.
    /// A continuation's running copy is on disk when this returns.
    pub(crate) fn of(
        kind: Kind,
        mut header: Header<G::Setup>,
        position: Option<(G, Runs)>,
        history: Option<Folder>,
    ) -> Self {
        let start = || (G::start(&header.setup, header.seed), Runs::default());
        let (mut game, runs) = position.unwrap_or_else(start);
        game.prepare();
        header.round = history.is_some().then(RoundName::unique);
        let was_steered = runs.iter().any(|run| G::is_steering(run.letter));
        let mut round = Self {
            kind,
            game,
            header,
            was_steered,
            runs,
            has_new_move: false,
            history,
            is_secret: false,
            copier: None,
            ended: None,
        };
        if let Kind::Continuation { .. } = round.kind {
            round.start_copier();
        }
        round
    }

    /// The game as it stands.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// For a retry, its score so far beside the original's.
    pub fn comparison(&self) -> Option<String> {
        match self.kind {
            Kind::Retry(retry) => Some(retry.result(self.game.score())),
            _ => None,
        }
    }

    /// Whether its game began with the seed and the settings of that day's daily.
    pub fn could_be_daily(&self) -> bool {
        self.header.day().is_some()
    }

    /// Whether the round is a retry after which `watch` goes on.
    pub fn returns_to_watch(&self) -> bool {
        matches!(self.kind, Kind::Retry(retry) if retry.returns_to_watch)
    }

    /// Whether the player has done anything worth keeping since the round was started or resumed.
    pub fn has_new_move(&self) -> bool {
        self.has_new_move
    }

    /// Whether [`Round::offer`] or [`Round::finish`] has been called.
    pub fn has_ended(&self) -> bool {
        self.ended.is_some()
    }

    /// Ends the round, and returns its score if that should be offered to a table. As in the originals,
    /// a new game's is offered even if there was no move.
    pub fn offer(&mut self) -> Option<Offer> {
        let time = self.stop().as_secs().cast_signed();
        let other_parts = match &self.kind {
            Kind::Daily | Kind::Continuation { .. } if !self.has_new_move => return None,
            Kind::Continuation { other_parts, .. } => other_parts.clone(),
            _ => Vec::new(),
        };
        Some(Offer {
            scope: self.kind.role().scope()?,
            time,
            score: self.game.score(),
            other_parts,
        })
    }

    /// Returns when the round ended. The first call completes the running copy, so that a kill during
    /// the save leaves a recording that matches the game's row.
    fn stop(&mut self) -> Duration {
        if let Some(ended) = self.ended {
            return ended;
        }
        let ended = *self.ended.insert(clock::since_epoch());
        self.update_copy();
        self.copier.iter().for_each(Copier::flush);
        ended
    }

    /// Makes a move and records it. An illegal move changes nothing.
    pub fn play(&mut self, letter: char) -> Result<()> {
        rules::play_unless_over(&mut self.game, letter)?;
        self.runs.push(Run { letter, count: 1 });
        self.was_steered |= G::is_steering(letter);
        // A tick counts as the player's move only once the player has steered.
        let is_players_move = G::is_steering(letter) || (self.was_steered && G::is_step(letter));
        if is_players_move && !self.has_new_move {
            self.has_new_move = true;
            self.start_copier();
        }
        self.update_copy();
        Ok(())
    }

    /// Without a copier the game is lost in a kill, but it can still be played and kept.
    fn start_copier(&mut self) {
        if let (Some(Ok(folder)), None) = (&self.history, &self.copier) {
            let mut writer =
                CopyWriter::<G>::new(folder.clone(), self.header.clone(), self.is_secret);
            // Another `resume` must see that the game goes on. After an error the copier tries again.
            if let Kind::Continuation { .. } = self.kind {
                let _ = writer.write(None);
            }
            self.copier = Copier::start(writer);
        }
    }

    fn update_copy(&mut self) {
        if let Some(copier) = &mut self.copier
            && self.has_new_move
            && (!self.is_secret || self.ended.is_some())
        {
            let progress = Progress {
                ending: self.game.ending().unwrap_or(Ending::Signal),
                score: self.game.score(),
                ended: self.ended.map(|time| time.as_secs().cast_signed()),
            };
            copier.update(&self.runs, progress);
        }
    }

    /// See [`Rules::prepare`].
    pub fn prepare(&mut self) {
        self.game.prepare();
    }

    /// The text of the round's recording so far. `cut_short` is the ending to record if the game is not over.
    pub fn recording(&self, cut_short: Ending) -> String {
        recording::text::<G>(&self.header_now(cut_short), &self.runs)
    }

    fn header_now(&self, cut_short: Ending) -> Header<G::Setup> {
        let mut header = self.header.clone();
        header.ending = self.game.ending().or(Some(cut_short));
        header.score = Some(self.game.score());
        if G::CAN_BE_ABANDONED && self.game.ending().is_some() {
            let abandoned = self.game.abandoned_at().map(|_| Fate::Abandoned);
            header.fate = abandoned.or(Some(Fate::Finished));
        }
        header
    }

    /// Keeps the recording, unless there was no new move. Save the score first.
    pub fn finish(&mut self, cut_short: Ending) -> Summary {
        let (ended, mut header) = (self.stop(), self.header_now(cut_short));
        header.played = Some(ended.as_secs().cast_signed());
        let folder = self.history.take().filter(|_| self.has_new_move);
        let kept = folder
            .map(|folder| history::keep::<G>(&folder?, &header, &self.runs, ended.subsec_nanos()));
        let is_kept = matches!(kept, Some(Ok(_)));
        let failure = kept.and_then(Result::err);
        let has_copy = (self.copier.take()).is_some_and(|copier| copier.close(failure.is_none()));
        Summary {
            has_new_move: self.has_new_move,
            ends_program: cut_short.ends_program(),
            is_kept,
            score: self.game.score(),
            warning: failure.map(|failure| failure.warning(has_copy)),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::{Path, PathBuf};

    use common::scope::Scope;

    use super::*;
    use crate::replay::Replay;
    use crate::tests::Counter;
    use crate::timeline::Timeline;

    fn accepted(round: &mut Round<Counter>, letters: &str) -> String {
        letters
            .chars()
            .filter(|&letter| round.play(letter).is_ok())
            .collect()
    }

    fn finish(round: &mut Round<Counter>) -> Summary {
        round.finish(Ending::Quit)
    }

    fn only_file_in(folder: &Path) -> PathBuf {
        let files: Vec<_> = fs::read_dir(folder).unwrap().flatten().collect();
        assert_eq!(files.len(), 1, "{files:?}");
        files[0].path()
    }

    #[test]
    fn a_round_has_a_running_copy_and_is_then_kept_with_only_its_legal_moves() {
        let folder = tempfile::tempdir().unwrap();
        let mut round = Round::new((), Some(7), Some(Ok(folder.path().into())));
        assert_eq!(accepted(&mut round, "..x!xxxxxxxxx."), "..xxxxxxxxx");
        round.offer();
        assert!(
            only_file_in(folder.path())
                .to_string_lossy()
                .contains("/.running-")
        );

        assert_eq!(finish(&mut round).score, 9);
        let text = fs::read_to_string(only_file_in(folder.path())).unwrap();
        let name = round.header.round.unwrap().0;
        let end =
            format!("origin seeded\nseed 7\nending won\nscore 9\n# round {name}\nmoves 2. 9x\n");
        assert!(text.ends_with(&end), "{text}");
    }

    fn scope(round: &mut Round<Counter>) -> Option<Scope> {
        round.offer().map(|offer| offer.scope)
    }

    #[test]
    fn a_round_that_was_never_steered_is_offered_to_the_table_but_is_not_kept() {
        let folder = tempfile::tempdir().unwrap();
        let mut round = Round::new((), None, Some(Ok(folder.path().join("counter"))));
        accepted(&mut round, "...");
        assert_eq!(scope(&mut round), Some(Scope::SiteWide));
        assert!(!finish(&mut round).has_new_move && !folder.path().join("counter").exists());
    }

    /// All that is new since the first release is in comments, which its parser skips.
    #[test]
    fn a_round_from_a_recording_says_what_it_is_and_names_its_ancestors() {
        let text = "seed 1\nscore 1\nmoves x . 3.\n# watch from move 1\n# from recording abcd1234";
        let replay = Replay::<Counter>::read(text.as_bytes()).unwrap();
        let mut timeline = Timeline::new(&replay);
        timeline.go_to(3);
        let retry = Retry {
            original: 1,
            rival: Rival::Player,
            best_known: None,
            returns_to_watch: false,
        };
        for (kind, comment, scope_after_a_move) in [
            (
                Kind::Continuation {
                    seed_source: SeedSource::Random,
                    other_parts: Vec::new(),
                },
                "the seed was random",
                Some(Scope::Personal),
            ),
            (Kind::Retry(retry), "practice", None),
        ] {
            let (mut round, parent) = (timeline.round(kind, None), replay.recording.id());
            assert_eq!(scope(&mut round), None);
            accepted(&mut round, "x");
            assert_eq!(scope(&mut round), scope_after_a_move);
            assert_eq!(
                round.recording(Ending::Quit),
                format!(
                    "recording counter 1\norigin resumed\nseed 1\nending quit\nscore 2\nmoves x 2. x\n\
                     # from recording abcd1234\n# from recording {parent}\n# {comment}\n"
                )
            );
        }
    }
}
