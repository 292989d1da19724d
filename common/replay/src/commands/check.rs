//! The `check` command: plays recordings with no screen, and judges them.

use std::process::ExitCode;

use common::error::Result;
use common::process::output;
use common::text;
use serde_json::{Value, json};

use super::finder::Finder;
use super::options::CheckOptions;
use crate::notation::Setup;
use crate::program::{Program, warn};
use crate::replay::Replay;

/// The verdict in the JSON output for a recording that fails, and the reason.
type Fault = (&'static str, String);

/// Checks every game, even after one has failed. The exit status says whether they all passed.
pub fn run<G: Program>(finder: &mut Finder<G>, options: CheckOptions<G>) -> Result<ExitCode> {
    let category = G::required_category(options.own);
    let (mut status, mut objects) = (ExitCode::SUCCESS, Vec::new());
    for game in &options.games {
        let source = finder.find(game);
        let replay = source.clone().and_then(|source| source.load::<G>());
        let fault = match &replay {
            Ok(replay) => fault_in(replay, options.seed, category.as_deref())
                .map(|(verdict, reason)| (verdict, format!("{game}: {reason}"))),
            Err(error) => Some(("unreadable", error.to_string())),
        };
        match replay {
            _ if options.json => {
                let file = source.ok().map(|source| source.file_name());
                objects.push(object(file, replay.as_ref().ok(), fault.as_ref()));
            }
            Ok(replay) if options.games.len() > 1 => {
                output::print(format!("{game}: {}\n", replay.end.verdict()))?
            }
            Ok(replay) => output::print(replay.end.verdict() + "\n")?,
            Err(_) => {}
        }
        if let Some((_, message)) = fault {
            warn::<G>(message);
            status = ExitCode::FAILURE;
        }
    }
    if options.json {
        output::print(format!("{:#}\n", Value::Array(objects)))?;
    }
    Ok(status)
}

/// `seed` and `category` are what a contest demands of every entry.
fn fault_in<G: Program>(
    replay: &Replay<G>,
    seed: Option<u32>,
    category: Option<&str>,
) -> Option<Fault> {
    let header = replay.recording.header();
    let (own_seed, own_category) = (header.seed, header.setup.category());
    Some(match (replay.check_claims(), seed, category) {
        (Err(error), ..) => ("false-claim", error.to_string()),
        (_, Some(seed), _) if seed != own_seed => (
            "wrong-seed",
            format!("it was played on seed {own_seed}, not {seed}"),
        ),
        (.., Some(category)) if category != own_category => (
            "wrong-category",
            format!("it was played on {own_category}, not {category}"),
        ),
        _ => return None,
    })
}

/// What is not known about an unreadable game is null.
fn object<G: Program>(
    file: Option<String>,
    replay: Option<&Replay<G>>,
    fault: Option<&Fault>,
) -> Value {
    let header = replay.map(|replay| replay.recording.header());
    json!({
        "file": file,
        "score": replay.map(|replay| replay.end.score()),
        "seed": header.map(|header| header.seed),
        "category": header.map(|header| header.setup.category()),
        "origin": header.map(|header| header.origin.to_string()),
        "verdict": fault.map_or("ok", |&(verdict, _)| verdict),
        "error": fault.map(|(_, message)| text::printable(message)),
    })
}
