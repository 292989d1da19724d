//! The `check` command: plays recordings with no screen, and judges them.

use std::process::ExitCode;

use common::error::Result;
use common::process::output;
use common::text;
use serde_json::{Value, json};

use super::finder::Finder;
use super::judge::{Fault, Judgement, Requirements};
use super::options::CheckOptions;
use crate::program::{Program, warn};

/// Checks every game, even after one has failed. The exit status says whether they all passed.
pub fn run<G: Program>(finder: &mut Finder<G>, options: CheckOptions<G>) -> Result<ExitCode> {
    let requirements = Requirements {
        seed: options.seed,
        category: G::required_category(options.own),
        regular_file: false,
    };
    let (mut status, mut objects) = (ExitCode::SUCCESS, Vec::new());
    for name in &options.games {
        let judgement = Judgement::of(finder, name, &requirements);
        let (game, fault) = (judgement.game.as_ref(), judgement.fault.as_ref());
        let message = fault.map(|fault| match fault {
            Fault::Unreadable(error) | Fault::Empty(error) => error.clone(),
            Fault::FalseClaim(error) => format!("{name}: {error}"),
            Fault::WrongSeed(seeds) => format!("{name}: it was played on seed {seeds}"),
            Fault::WrongCategory(categories) => format!("{name}: it was played on {categories}"),
        });
        match game.map(|game| &game.verdict) {
            _ if options.json => {
                let mut object = judgement.json();
                object["origin"] = json!(game.map(|game| game.header.origin().to_string()));
                object["verdict"] = json!(fault.map_or("ok".to_owned(), Fault::to_string));
                object["error"] = json!(message.as_ref().map(text::printable));
                objects.push(object);
            }
            Some(line) if options.games.len() > 1 => output::print(format!("{name}: {line}\n"))?,
            Some(line) => output::print(format!("{line}\n"))?,
            None => {}
        }
        if let Some(message) = message {
            warn::<G>(message);
            status = ExitCode::FAILURE;
        }
    }
    if options.json {
        output::print(format!("{:#}\n", Value::Array(objects)))?;
    }
    Ok(status)
}
