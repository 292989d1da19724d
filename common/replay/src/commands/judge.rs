//! Loads a recording and finds what is wrong with it, for `check` and `rank`.

use common::error::Error;
use common::fail;

use super::finder::{Finder, RecordingName};
use super::source::Source;
use crate::notation::Setup;
use crate::program::Program;
use crate::replay::Replay;

/// What is demanded of every recording, besides being true.
pub struct Demands {
    pub seed: Option<u32>,
    pub category: Option<String>,
    /// Players make a contest's files, and one named pipe among them would make the judge wait for ever.
    pub regular_file: bool,
}

pub enum Fault {
    Unreadable(Error),
    FalseClaim(Error),
    /// These two have the recording's value and the one that is demanded, as in `1, not 22`.
    WrongSeed(String),
    WrongCategory(String),
}

pub struct Judgement<G: Program> {
    /// `None` if the name stands for no file.
    pub file: Option<String>,
    /// `None` if it is unreadable.
    pub replay: Option<Replay<G>>,
    pub fault: Option<Fault>,
}

impl Demands {
    pub fn judge<G: Program>(&self, finder: &mut Finder<G>, name: &RecordingName) -> Judgement<G> {
        let source = finder.find(name);
        let file = source.as_ref().ok().map(Source::file_name);
        let loaded = source.and_then(|source| match &source {
            Source::File(path)
                if self.regular_file && path.metadata().is_ok_and(|file| !file.is_file()) =>
            {
                fail!("{}: it is not a regular file", path.display())
            }
            _ => source.load(),
        });
        let (fault, replay) = match loaded {
            Ok(replay) => (self.fault_in(&replay), Some(replay)),
            Err(error) => (Some(Fault::Unreadable(error)), None),
        };
        Judgement {
            file,
            replay,
            fault,
        }
    }

    fn fault_in<G: Program>(&self, replay: &Replay<G>) -> Option<Fault> {
        let header = replay.recording.header();
        let (seed, category) = (header.seed, header.setup.category());
        Some(match (replay.check_claims(), self.seed, &self.category) {
            (Err(error), ..) => Fault::FalseClaim(error),
            (_, Some(wanted), _) if wanted != seed => {
                Fault::WrongSeed(format!("{seed}, not {wanted}"))
            }
            (.., Some(wanted)) if *wanted != category => {
                Fault::WrongCategory(format!("{category}, not {wanted}"))
            }
            _ => return None,
        })
    }
}
