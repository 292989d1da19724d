//! A recording that the rules have played to its end and accepted.

use std::time::Duration;

use common::error::Result;
use common::fail;
use common::sys::clock;

use crate::counting::Role;
use crate::ending::Ending;
use crate::recording::{Recording, Run};
use crate::rules::{self, Replayable};

/// A valid recording, and the game that it leads to.
#[derive(Clone)]
pub struct Replay<G: Replayable> {
    /// The recording as it was read.
    pub recording: Recording<G>,
    /// The game after its last move. It is [headless](Replayable::start_headless).
    pub end: G,
    pub(crate) steps: u64,
    /// How long it takes to watch at normal speed.
    pub(crate) duration: Duration,
    /// The steps that cost a life.
    pub(crate) deaths: Vec<u64>,
}

impl<G: Replayable> Replay<G> {
    /// Parses and plays a whole recording. An error names the line that caused it, if there is one.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        Self::play(Recording::parse(bytes)?)
    }

    pub(crate) fn play(mut recording: Recording<G>) -> Result<Self> {
        let mut game = G::start_headless(&recording.header().setup, recording.header().seed);
        recording.moves.check_counts(G::MOST_MOVES)?;
        let (mut runs, mut moves, mut steps) = (recording.runs(), 0u64, 0);
        let (mut duration, mut deaths) = (Duration::ZERO, Vec::new());
        while let Some(Run { letter, count }) = runs.next() {
            for _ in 0..count {
                moves += 1;
                let pace = game.pace();
                rules::play_unless_over(&mut game, letter)
                    .and_then(|()| game.check_cost())
                    .map_err(|error| {
                        let line = recording.moves.line_of(&runs);
                        format!("line {line}: move {moves}, `{letter}', {error}")
                    })?;
                if G::is_step(letter) {
                    steps += 1;
                    duration += pace;
                    if game.has_died() {
                        deaths.push(steps);
                    }
                }
            }
        }
        recording.moves.forget_lines();
        Ok(Self {
            recording,
            end: game,
            steps,
            duration,
            deaths,
        })
    }

    /// The letter of each move.
    pub fn moves(&self) -> impl Iterator<Item = char> {
        let runs = self.recording.runs();
        runs.flat_map(|run| std::iter::repeat_n(run.letter, run.count as usize))
    }

    /// Fails if the recording claims a score or an ending that its moves do not give.
    pub fn check_claims(&self) -> Result<()> {
        let (header, score) = (self.recording.header(), self.end.score());
        // A game gets its date when it is kept, and it then has a score and some moves too.
        if header.played.is_some() && header.score.is_none() && self.moves().next().is_none() {
            return fail!("it ends before its score and its moves");
        }
        if let Some(claim) = header.score.filter(|&claim| claim != score) {
            let line = self.recording.line_of("score");
            return fail!("line {line}: it claims a score of {claim}, but its moves give {score}");
        }
        let (claim, truth) = match (header.ending, self.end.ending()) {
            (Some(claim), Some(truth)) if claim != truth => (claim, format!("give `{truth}'")),
            (Some(claim), None) if !claim.is_cut_short() => {
                (claim, "do not end the game".to_owned())
            }
            _ => return Ok(()),
        };
        let line = self.recording.line_of("ending");
        fail!("line {line}: it claims the ending `{claim}', but its moves {truth}")
    }

    /// How the game has ended, if it has ended for good and so cannot be resumed.
    pub(crate) fn final_ending(&self) -> Option<Ending> {
        (self.end.ending()).filter(|_| self.end.abandoned_at().is_none())
    }

    /// The id, the date, the true score and whether it is a retry, with which a command says what it has opened.
    pub fn name(&self) -> String {
        let header = self.recording.header();
        let details = [
            (header.role == Some(Role::Retry)).then(|| "a retry".to_owned()),
            header.played.map(clock::local_minute),
            Some(format!("score {}", self.end.score())),
        ];
        let details = Vec::from_iter(details.into_iter().flatten());
        format!("{} ({})", self.recording.id(), details.join(", "))
    }

    /// Rejects a `--from-move` that is beyond the end.
    pub fn check_step(&self, step: u64) -> Result<()> {
        match self.steps {
            steps if step <= steps => Ok(()),
            1 => fail!("--from-move: that game has only 1 move"),
            steps => fail!("--from-move: that game has only {steps} moves"),
        }
    }
}
