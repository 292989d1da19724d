//! Moves back and forth through a replay, and turns a position in it into a round.

use std::borrow::Cow;
use std::time::Duration;

use common::error::Result;
use common::origin::Origin;

use crate::ending::Ending;
use crate::recording::Recording;
use crate::replay::Replay;
use crate::round::Round;
use crate::rules::Rules;

/// Moves cannot be undone, so going back replays them from the nearest of this many snapshots.
const SNAPSHOTS: u64 = 32;

#[derive(Clone)]
struct Snapshot<G> {
    game: G,
    step: u64,
    elapsed: Duration,
    /// The index of the run that has the next move, and how many of its moves have been played.
    run: usize,
    played_of_run: u32,
}

pub struct Timeline<'a, G: Rules> {
    replay: Cow<'a, Replay<G>>,
    here: Snapshot<G>,
    /// They are taken on the way, at equal distances.
    snapshots: Vec<Snapshot<G>>,
}

impl<'a, G: Rules> Timeline<'a, G> {
    pub fn new(replay: &'a Replay<G>) -> Self {
        Self::of(Cow::Borrowed(replay))
    }

    fn of(replay: Cow<'a, Replay<G>>) -> Self {
        let here = Snapshot {
            game: G::start(&replay.recording.setup, replay.recording.seed),
            step: 0,
            elapsed: Duration::ZERO,
            run: 0,
            played_of_run: 0,
        };
        Self {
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
        let (step, spacing) = (
            step.min(self.replay.steps),
            self.replay.steps / SNAPSHOTS + 1,
        );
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

    /// A round that continues `replay` after every move, including any that follow the last step.
    /// A game that idled out goes on from where its last wait began. Practice stays practice.
    pub fn resume(replay: &'a Replay<G>, as_practice: bool) -> Round<G> {
        let mut timeline = Self::new(replay);
        if replay.end.ending() == Some(Ending::Idle) {
            // Only a new snake can lie still, so the wait began with the last death.
            timeline.go_to(replay.deaths.last().copied().unwrap_or(0));
        } else {
            while timeline.here.run < replay.recording.runs.len() {
                timeline.play_next_move();
            }
        }
        timeline.round(as_practice || replay.recording.is_practice)
    }

    /// A practice round that starts from the present position.
    pub fn retry(&self) -> Round<G> {
        self.round(true)
    }

    /// The timeline of a game that goes on from the present position with other `moves`.
    pub fn branch(&self, moves: &str) -> Result<Self> {
        let mut recording = self.recording_so_far(true);
        moves.chars().for_each(|letter| recording.push(letter, 1));
        let replay = Replay::play(self.replay.id, recording)?;
        let mut timeline = Self::of(Cow::Owned(replay));
        timeline.go_to(self.here.step);
        Ok(timeline)
    }

    fn round(&self, is_practice: bool) -> Round<G> {
        Round::after(self.recording_so_far(is_practice), self.here.game.clone())
    }

    fn recording_so_far(&self, is_practice: bool) -> Recording<G> {
        let (old, here) = (&self.replay.recording, &self.here);
        let mut new = Recording::new(old.setup.clone(), old.seed, Origin::Resumed);
        (new.is_practice, new.from) = (is_practice, Some(self.replay.id));
        for run in &old.runs[..here.run] {
            new.push(run.letter, run.count);
        }
        if here.played_of_run > 0 {
            new.push(old.runs[here.run].letter, here.played_of_run);
        }
        new
    }

    fn play_next_move(&mut self) {
        let (run, here) = (self.replay.recording.runs[self.here.run], &mut self.here);
        if G::is_step(run.letter) {
            here.step += 1;
            here.elapsed += here.game.pace();
        }
        // `Replay::read` has played the whole recording, so no move is illegal.
        let _ = here.game.play(run.letter);
        here.played_of_run += 1;
        if here.played_of_run == run.count {
            (here.run, here.played_of_run) = (here.run + 1, 0);
        }
    }
}
