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
use crate::recording::Header;
use crate::replay::Replay;

/// What is demanded of every recording, besides being true.
pub struct Demands {
    pub seed: Option<u32>,
    pub category: Option<String>,
    /// Players make a contest's files, and one named pipe among them would make the judge wait for ever.
    pub regular_file: bool,
}

/// Each has an error's message or, as in `1, not 22`, the recording's value and the one that is
/// demanded. It is displayed as `check`'s verdict.
#[derive(Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Fault {
    Unreadable(String),
    FalseClaim(String),
    WrongSeed(String),
    WrongCategory(String),
}

/// A recording that has been played to its end, without the moves that a thousand entries would add up to.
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
    pub fn of(finder: &mut Finder<G>, name: &RecordingName, demands: &Demands) -> Self {
        let source = finder.find(name);
        let file = source.as_ref().ok().map(Source::file_name);
        let is_refused = |file: Metadata| demands.regular_file && !file.is_file();
        let loaded = source.and_then(|source| match &source {
            Source::File(path) if path.metadata().is_ok_and(is_refused) => {
                fail!("{}: it is not a regular file", path.display())
            }
            _ => source.load::<G>(),
        });
        let fault = match &loaded {
            Ok(replay) => fault_in(replay, demands),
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

fn fault_in<G: Program>(replay: &Replay<G>, demands: &Demands) -> Option<Fault> {
    let header = replay.recording.header();
    let claim = replay.check_claims().err();
    let seed = mismatch(&header.seed, &demands.seed).map(Fault::WrongSeed);
    let category = mismatch(&header.setup.category(), &demands.category).map(Fault::WrongCategory);
    (claim.map(|error| Fault::FalseClaim(error.to_string()))).or(seed.or(category))
}

fn mismatch<T: PartialEq + fmt::Display>(own: &T, wanted: &Option<T>) -> Option<String> {
    let wanted = wanted.as_ref().filter(|&wanted| wanted != own)?;
    Some(format!("{own}, not {wanted}"))
}
