//! The `check` command: plays recordings with no screen, and judges them.

use common::output;
use serde_json::{Value, json};

use crate::program::warn;
use crate::replay::Replay;
use crate::rules::{Rules, Setup};
use crate::source::{Finder, GameName, Source};

/// What a contest demands of every entry.
pub struct Requirements {
    pub seed: Option<u32>,
    pub category: Option<String>,
}

/// Why a recording fails.
struct Fault {
    /// The verdict in the JSON output.
    verdict: &'static str,
    message: String,
}

/// Checks every game, even after one has failed. Returns whether they all passed.
pub fn run<G: Rules>(
    finder: &mut Finder<G>,
    games: &[GameName],
    required: &Requirements,
    as_json: bool,
) -> Result<bool, String> {
    let (mut all_passed, mut objects) = (true, Vec::new());
    for game in games {
        let source = finder.find(game);
        let replay = source.clone().and_then(|source| source.load::<G>());
        let fault = match &replay {
            Ok(replay) => fault_in(replay, game, required),
            Err(error) => Some(Fault {
                verdict: "unreadable",
                message: error.clone(),
            }),
        };
        match replay {
            _ if as_json => objects.push(object(source.ok(), replay.ok(), fault.as_ref())),
            Ok(replay) if games.len() > 1 => {
                output::print(format!("{game}: {}\n", replay.end.verdict()))?
            }
            Ok(replay) => output::print(replay.end.verdict() + "\n")?,
            Err(_) => {}
        }
        if let Some(fault) = fault {
            warn::<G>(&fault.message);
            all_passed = false;
        }
    }
    if as_json {
        output::print(format!("{:#}\n", Value::Array(objects)))?;
    }
    Ok(all_passed)
}

fn fault_in<G: Rules>(
    replay: &Replay<G>,
    game: &GameName,
    required: &Requirements,
) -> Option<Fault> {
    let (seed, category) = (replay.seed(), replay.setup().category());
    let (verdict, reason) = if let Some(claim) = replay.false_claim() {
        ("false-claim", claim)
    } else if let Some(wanted) = required.seed.filter(|&wanted| wanted != seed) {
        (
            "wrong-seed",
            format!("it was played on seed {seed}, not {wanted}"),
        )
    } else {
        let wanted = required
            .category
            .as_ref()
            .filter(|&wanted| *wanted != category)?;
        (
            "wrong-category",
            format!("it was played on {category}, not {wanted}"),
        )
    };
    Some(Fault {
        verdict,
        message: format!("{game}: {reason}"),
    })
}

/// What is not known about an unreadable game is null.
fn object<G: Rules>(
    source: Option<Source>,
    replay: Option<Replay<G>>,
    fault: Option<&Fault>,
) -> Value {
    let replay = replay.as_ref();
    json!({
        "file": source.map(|source| source.file_name()),
        "score": replay.map(|replay| replay.end.score()),
        "seed": replay.map(Replay::seed),
        "category": replay.map(|replay| replay.setup().category()),
        "origin": replay.map(|replay| replay.origin().word()),
        "verdict": fault.map_or("ok", |fault| fault.verdict),
        "error": fault.map(|fault| output::printable(&fault.message)),
    })
}
