//! A recording that the rules have played to its end and accepted.

use std::time::Duration;

use common::recording::{Moves, Origin};

use crate::parse::{Depth, ParsedRecording, Run, is_unfinished};
use crate::rules::Rules;

/// A valid recording, and the game that it leads to.
pub struct Replay<G: Rules> {
    pub(crate) recording: ParsedRecording<G>,
    /// The game after its last move.
    pub end: G,
    pub(crate) steps: u64,
    /// How long it takes to watch at normal speed.
    pub(crate) duration: Duration,
    /// The steps that cost a life.
    pub(crate) deaths: Vec<u64>,
}

/// A point in a replay from which the player can go on.
pub struct Position<G> {
    pub(crate) game: G,
    pub(crate) step: u64,
    /// The moves that lead here.
    pub(crate) runs: Vec<Run>,
}

impl<G: Rules> Replay<G> {
    /// Parses and plays a whole recording. An error names the line that caused it, if there is one.
    pub fn read(text: &str) -> Result<Self, String> {
        let recording = ParsedRecording::<G>::parse(text, Depth::Whole)?;
        let mut game = G::start_headless(&recording.setup, recording.seed);
        let (mut moves, mut steps) = (0u64, 0);
        let (mut duration, mut deaths) = (Duration::ZERO, Vec::new());
        for run in &recording.runs {
            let Run { letter, line, .. } = *run;
            for _ in 0..run.count {
                moves += 1;
                let pace = game.pace();
                match game.ending() {
                    Some(_) => Err("comes after the end of the game".to_owned()),
                    None => game.play(letter),
                }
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
            recording,
            end: game,
            steps,
            duration,
            deaths,
        })
    }

    /// The seed of the game's random numbers.
    pub fn seed(&self) -> u32 {
        self.recording.seed
    }

    /// The game's settings.
    pub fn setup(&self) -> &G::Setup {
        &self.recording.setup
    }

    /// Where the game came from.
    pub fn origin(&self) -> Origin {
        self.recording.origin
    }

    /// Whether the game is a retry, whose score may enter no table.
    pub fn is_practice(&self) -> bool {
        self.recording.is_practice
    }

    /// The moves that lead to [`Replay::end`].
    pub fn moves(&self) -> Moves {
        let mut moves = Moves::default();
        let runs = self.recording.runs.iter();
        moves.extend(runs.map(|run| (run.letter, run.count.into())));
        moves
    }

    /// Describes the score or the ending that the recording claims, if its moves give another.
    pub fn false_claim(&self) -> Option<String> {
        let score = self.end.score();
        if let Some(claim) = self.recording.score.filter(|claim| claim.value != score) {
            return Some(format!(
                "line {}: it claims a score of {}, but its moves give {score}",
                claim.line, claim.value
            ));
        }
        let claim = self.recording.ending?;
        let truth = match self.end.ending() {
            Some(ending) if ending == claim.value => return None,
            None if is_unfinished(claim.value) => return None,
            Some(ending) => format!("give `{}'", ending.word()),
            None => "do not end the game".to_owned(),
        };
        Some(format!(
            "line {}: it claims the ending `{}', but its moves {truth}",
            claim.line,
            claim.value.word()
        ))
    }

    /// Rejects a `--from-move` that is beyond the end.
    pub(crate) fn check_step(&self, step: u64) -> Result<(), String> {
        if step > self.steps {
            return Err(format!(
                "--from-move: that game has only {} moves",
                self.steps
            ));
        }
        Ok(())
    }

    /// Drops the moves after `position`, for a player who goes on from there. The claims, the duration
    /// and the deaths still describe the whole recording; playing on does not use them.
    pub(crate) fn cut_at(mut self, position: Position<G>) -> Self {
        self.end = position.game;
        self.steps = position.step;
        self.recording.runs = position.runs;
        self
    }
}
