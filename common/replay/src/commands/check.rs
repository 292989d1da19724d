//! The `check` command: plays recordings with no screen, and judges them.

use std::process::ExitCode;

use common::error::Result;
use common::process::output;
use common::text;
use serde_json::{Value, json};

use super::finder::{Finder, RecordingName};
use super::judge::{Demands, Fault, Judgement};
use super::options::CheckOptions;
use crate::notation::Setup;
use crate::program::{Program, warn};
use crate::replay::Replay;

/// The verdict in the JSON output for a recording that fails, and the message.
type Failure = (&'static str, String);

/// Checks every game, even after one has failed. The exit status says whether they all passed.
pub fn run<G: Program>(finder: &mut Finder<G>, options: CheckOptions<G>) -> Result<ExitCode> {
    let demands = Demands {
        seed: options.seed,
        category: G::required_category(options.own),
        regular_file: false,
    };
    let (mut status, mut objects) = (ExitCode::SUCCESS, Vec::new());
    for game in &options.games {
        let Judgement {
            file,
            replay,
            fault,
        } = demands.judge(finder, game);
        let failure = fault.map(|fault| describe(fault, game));
        match replay {
            _ if options.json => objects.push(object(file, replay.as_ref(), failure.as_ref())),
            Some(replay) if options.games.len() > 1 => {
                output::print(format!("{game}: {}\n", replay.end.verdict()))?
            }
            Some(replay) => output::print(replay.end.verdict() + "\n")?,
            None => {}
        }
        if let Some((_, message)) = failure {
            warn::<G>(message);
            status = ExitCode::FAILURE;
        }
    }
    if options.json {
        output::print(format!("{:#}\n", Value::Array(objects)))?;
    }
    Ok(status)
}

fn describe(fault: Fault, game: &RecordingName) -> Failure {
    match fault {
        Fault::Unreadable(error) => ("unreadable", error.to_string()),
        Fault::FalseClaim(error) => ("false-claim", format!("{game}: {error}")),
        Fault::WrongSeed(seeds) => (
            "wrong-seed",
            format!("{game}: it was played on seed {seeds}"),
        ),
        Fault::WrongCategory(names) => (
            "wrong-category",
            format!("{game}: it was played on {names}"),
        ),
    }
}

/// What is not known about an unreadable game is null.
fn object<G: Program>(
    file: Option<String>,
    replay: Option<&Replay<G>>,
    failure: Option<&Failure>,
) -> Value {
    let header = replay.map(|replay| replay.recording.header());
    json!({
        "file": file,
        "score": replay.map(|replay| replay.end.score()),
        "seed": header.map(|header| header.seed),
        "category": header.map(|header| header.setup.category()),
        "origin": header.map(|header| header.origin().to_string()),
        "verdict": failure.map_or("ok", |&(verdict, _)| verdict),
        "error": failure.map(|(_, message)| text::printable(message)),
    })
}
