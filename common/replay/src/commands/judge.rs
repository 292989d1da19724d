//! Loads a recording and finds what is wrong with it, for `check` and `rank`.

use std::fmt;
use std::fs::Metadata;

use common::fail;
use serde_json::{Value, json};
use strum::Display;

use super::finder::{Finder, RecordingName};
use super::source::Source;
use crate::id::Id;
use crate::notation::Setup;
use crate::program::Program;
use crate::recording::{self, Header};
use crate::replay::Replay;

/// What every recording must meet, besides making no false claim.
pub struct Requirements {
    pub seed: Option<u32>,
    pub category: Option<String>,
    /// Players make a contest's files, and one named pipe among them would make the judge wait for ever.
    pub regular_file: bool,
}

/// Why a recording fails. The variant's name is displayed as the verdict in `check`'s JSON.
///
/// The first three hold an error message. The others hold the actual and the required value, as `1, not 22`.
#[derive(Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Fault {
    Unreadable(String),
    #[strum(serialize = "unreadable")]
    Empty(String),
    FalseClaim(String),
    WrongSeed(String),
    WrongCategory(String),
}

/// The result of playing a recording. It leaves out the moves, so that `rank` can hold many in memory.
pub struct Checked<G: Program> {
    pub id: Id,
    pub header: Header<G::Setup>,
    pub score: i64,
    /// See [`Replayable::verdict`](crate::Replayable::verdict).
    pub verdict: String,
}

pub struct Judgement<G: Program> {
    /// `None` if the name stands for no file.
    pub file: Option<String>,
    /// `None` if it is unreadable.
    pub game: Option<Checked<G>>,
    pub fault: Option<Fault>,
}

impl<G: Program> Judgement<G> {
    pub fn of(finder: &mut Finder<G>, name: &RecordingName, requirements: &Requirements) -> Self {
        let source = finder.find(name);
        let file = source.as_ref().ok().map(Source::file_name);
        let is_refused = |file: Metadata| requirements.regular_file && !file.is_file();
        let mut is_empty = false;
        let loaded = source.and_then(|source| match &source {
            Source::File(path) if path.metadata().is_ok_and(is_refused) => {
                fail!("{}: it is not a regular file", path.display())
            }
            _ => {
                let bytes = source.read::<G>()?;
                let played = source.play::<G>(&bytes);
                is_empty = played.is_err() && recording::normalised(&bytes).trim().is_empty();
                played
            }
        });
        let fault = match &loaded {
            Ok(replay) => fault_in(replay, requirements),
            Err(error) if is_empty => Some(Fault::Empty(error.to_string())),
            Err(error) => Some(Fault::Unreadable(error.to_string())),
        };
        let game = loaded.ok().map(|replay| Checked {
            id: replay.recording.id(),
            header: replay.recording.header().clone(),
            score: replay.end.score(),
            verdict: replay.end.verdict(),
        });
        Self { file, game, fault }
    }

    /// The fields that both commands have. What is not known about an unreadable game is null.
    pub fn json(&self) -> Value {
        let game = self.game.as_ref();
        json!({
            "file": self.file,
            "score": game.map(|game| game.score),
            "seed": game.map(|game| game.header.seed),
            "category": game.map(|game| game.header.setup.category()),
        })
    }
}

fn fault_in<G: Program>(replay: &Replay<G>, requirements: &Requirements) -> Option<Fault> {
    let header = replay.recording.header();
    let claim = replay.check_claims().err();
    let seed = mismatch(&header.seed, &requirements.seed).map(Fault::WrongSeed);
    let category =
        mismatch(&header.setup.category(), &requirements.category).map(Fault::WrongCategory);
    (claim.map(|error| Fault::FalseClaim(error.to_string()))).or(seed.or(category))
}

fn mismatch<T: PartialEq + fmt::Display>(own: &T, wanted: &Option<T>) -> Option<String> {
    let wanted = wanted.as_ref().filter(|&wanted| wanted != own)?;
    Some(format!("{own}, not {wanted}"))
}
