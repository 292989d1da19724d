//! A recording that the rules have played to its end and accepted.

use std::time::Duration;

use common::error::Result;
use common::fail;
use common::sys::clock;

use crate::ending::Ending;
use crate::recording::parse::Depth;
use crate::recording::{Id, Recording};
use crate::rules::{self, Rules};

/// A valid recording, and the game that it leads to.
#[derive(Clone)]
pub struct Replay<G: Rules> {
    /// Its lasting name.
    pub id: Id,
    /// The recording as it was read.
    pub recording: Recording<G>,
    /// The game after its last move. It is [headless](Rules::start_headless).
    pub end: G,
    pub(crate) steps: u64,
    /// How long it takes to watch at normal speed.
    pub(crate) duration: Duration,
    /// The steps that cost a life.
    pub(crate) deaths: Vec<u64>,
}

impl<G: Rules> Replay<G> {
    /// Parses and plays a whole recording. An error names the line that caused it, if there is one.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let (id, recording) = Recording::<G>::parse(bytes, Depth::Whole)?;
        Self::play(id, recording)
    }

    pub(crate) fn play(id: Id, recording: Recording<G>) -> Result<Self> {
        let mut game = G::start_headless(&recording.setup, recording.seed);
        let (mut moves, mut steps) = (0u64, 0);
        let (mut duration, mut deaths) = (Duration::ZERO, Vec::new());
        for run in &recording.runs {
            let (letter, line) = (run.letter, run.line);
            for _ in 0..run.count {
                moves += 1;
                let pace = game.pace();
                rules::play_unless_over(&mut game, letter)
                    .and_then(|()| game.check_cost())
                    .map_err(|error| format!("line {line}: move {moves}, `{letter}', {error}"))?;
                if G::is_step(letter) {
                    steps += 1;
                    duration += pace;
                    if game.has_died() {
                        deaths.push(steps);
                    }
                }
            }
        }
        Ok(Self {
            id,
            recording,
            end: game,
            steps,
            duration,
            deaths,
        })
    }

    /// Fails if the recording claims a score or an ending that its moves do not give.
    pub fn check_claims(&self) -> Result<()> {
        let (recording, score) = (&self.recording, self.end.score());
        // A game gets its date when it is kept, and it then has a score and some moves too.
        if recording.played.is_some() && recording.score.is_none() && recording.runs.is_empty() {
            return fail!("it ends before its score and its moves");
        }
        if let Some(claim) = recording.score.filter(|&claim| claim != score) {
            let line = recording.score_line;
            return fail!("line {line}: it claims a score of {claim}, but its moves give {score}");
        }
        let (claim, truth) = match (recording.ending, self.end.ending()) {
            (Some(claim), Some(truth)) if claim != truth => {
                (claim, format!("give `{}'", truth.word()))
            }
            (Some(claim), None) if !claim.is_cut_short() => {
                (claim, "do not end the game".to_owned())
            }
            _ => return Ok(()),
        };
        let (line, claim) = (recording.ending_line, claim.word());
        fail!("line {line}: it claims the ending `{claim}', but its moves {truth}")
    }

    /// How the game has ended, if it has ended for good and so cannot be resumed.
    pub(crate) fn final_ending(&self) -> Option<Ending> {
        self.end.ending().filter(|ending| !ending.is_unfinished())
    }

    /// The id, the date and the true score, with which a command says what it has opened.
    pub fn name(&self) -> String {
        let date = match self.recording.played {
            Some(time) => clock::local_minute(time) + ", ",
            None => String::new(),
        };
        format!("{} ({date}score {})", self.id, self.end.score())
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
