//! Moves back and forth through a replay, and turns a position in it into a round.

use std::borrow::Cow;
use std::time::Duration;

use common::error::Result;

use crate::history::Folder;
use crate::recording::{self, Run, RunReader, Runs};
use crate::replay::Replay;
use crate::round::{Kind, Round};
use crate::rules::Replayable;

/// Moves cannot be undone, so going back replays them from the nearest of up to this many snapshots.
const MOST_SNAPSHOTS: usize = 32;
/// A game whose positions are large gets only as many snapshots as fit in this many bytes.
const SNAPSHOT_MEMORY: usize = 32 << 20;

#[derive(Clone)]
struct Snapshot<G> {
    game: G,
    step: u64,
    elapsed: Duration,
    moves_played: u64,
    /// What is left of the latest run, and where the next starts among the characters of the moves.
    rest_of_run: Run,
    next_run: usize,
}

pub struct Timeline<'a, G: Replayable> {
    replay: Cow<'a, Replay<G>>,
    here: Snapshot<G>,
    /// They are taken on the way, every `spacing` steps.
    snapshots: Vec<Snapshot<G>>,
    spacing: u64,
}

impl<'a, G: Replayable> Timeline<'a, G> {
    pub fn new(replay: &'a Replay<G>) -> Self {
        Self::of(Cow::Borrowed(replay))
    }

    fn of(replay: Cow<'a, Replay<G>>) -> Self {
        let header = replay.recording.header();
        let here = Snapshot {
            game: G::start(&header.setup, header.seed),
            step: 0,
            elapsed: Duration::ZERO,
            moves_played: 0,
            rest_of_run: Run::default(),
            next_run: 0,
        };
        let count = (SNAPSHOT_MEMORY / G::position_size(&header.setup)).clamp(1, MOST_SNAPSHOTS);
        Self {
            spacing: replay.steps / count as u64 + 1,
            replay,
            snapshots: vec![here.clone()],
            here,
        }
    }

    pub fn replay(&self) -> &Replay<G> {
        &self.replay
    }

    /// The pace of the game at its start.
    pub fn first_pace(&self) -> Duration {
        self.snapshots[0].game.pace()
    }

    pub fn game(&self) -> &G {
        &self.here.game
    }

    pub fn step(&self) -> u64 {
        self.here.step
    }

    /// How long it takes to get here at normal speed.
    pub fn elapsed(&self) -> Duration {
        self.here.elapsed
    }

    /// Goes to `step`, or to the last step if there are not so many.
    pub fn go_to(&mut self, step: u64) {
        self.go_toward(step, u64::MAX);
    }

    /// As [`Timeline::go_to`], but plays at most `most_moves`. Returns whether it has arrived.
    pub fn go_toward(&mut self, step: u64, most_moves: u64) -> bool {
        let (step, spacing) = (step.min(self.replay.steps), self.spacing);
        let nearest = &self.snapshots[((step / spacing) as usize).min(self.snapshots.len() - 1)];
        if !(nearest.step..=step).contains(&self.here.step) {
            self.here = nearest.clone();
        }
        for _ in 0..most_moves {
            if self.here.step == step {
                break;
            }
            self.play_next_move();
            if self.here.step == spacing * self.snapshots.len() as u64 {
                self.snapshots.push(self.here.clone());
            }
        }
        self.here.step == step
    }

    /// Goes past every move, including any that follow the last step.
    pub fn go_to_end(&mut self) {
        for _ in self.here.moves_played..self.replay.recording.move_count() {
            self.play_next_move();
        }
    }

    /// A round of this `kind` that starts from the present position, and is kept in `history`.
    pub fn round(&self, kind: Kind, history: Option<Folder>) -> Round<G> {
        let parent = &self.replay.recording;
        let header = parent.header().child(kind.role(), parent.id().0);
        let position = (self.here.game.clone(), self.runs_so_far());
        Round::of(kind, header, Some(position), history)
    }

    /// The timeline of a game that goes on from the present position with other `moves`.
    pub fn branch(&self, moves: &str) -> Result<Self> {
        let mut runs = self.runs_so_far();
        (moves.chars()).for_each(|letter| runs.push(Run { letter, count: 1 }));
        let text = recording::text::<G>(self.replay.recording.header(), &runs);
        let mut timeline = Self::of(Cow::Owned(Replay::read(text.as_bytes())?));
        timeline.go_to(self.here.step);
        Ok(timeline)
    }

    fn runs_so_far(&self) -> Runs {
        let mut left = self.here.moves_played;
        let played = self.replay.recording.runs().map_while(|mut run| {
            run.count = left.min(run.count.into()) as u32;
            left -= u64::from(run.count);
            (run.count > 0).then_some(run)
        });
        played.collect()
    }

    fn play_next_move(&mut self) {
        let (characters, here) = (&self.replay.recording.moves.characters, &mut self.here);
        if here.rest_of_run.count == 0 {
            let mut runs = RunReader(&characters[here.next_run..]);
            let Some(run) = runs.next() else { return };
            (here.rest_of_run, here.next_run) = (run, characters.len() - runs.0.len());
        }
        if G::is_step(here.rest_of_run.letter) {
            here.step += 1;
            here.elapsed += here.game.pace();
        }
        // `Replay::read` has played the whole recording, so no move is illegal.
        let _ = here.game.play(here.rest_of_run.letter);
        here.rest_of_run.count -= 1;
        here.moves_played += 1;
    }
}
