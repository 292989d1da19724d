//! The `show` command: prints a recording, to send to a friend or to hand in.

use std::cmp::Reverse;
use std::io::{self, IsTerminal};

use common::error::Result;
use common::process::output;
use common::{fail, text};

use super::finder::Finder;
use super::options::ShowOptions;
use super::source::Source;
use crate::counting::Role;
use crate::history::{Entry, History};
use crate::notation::Setup;
use crate::program::{Program, warn};
use crate::recording;
use crate::replay::Replay;

/// Prints the file before judging it, so that the player can see what a faulty one contains.
pub fn run<G: Program>(finder: &mut Finder<G>, options: ShowOptions) -> Result<()> {
    let source = match options.seed {
        Some(seed) => highest_on(finder.history()?, seed)?,
        None => finder.find(&options.game)?,
    };
    let bytes = source.read::<G>()?;
    let contents = recording::normalised(&bytes).replace('\t', " ");
    let lines = contents.lines().map(|line| text::printable(line) + "\n");
    output::print(lines.collect::<String>())?;
    let replay = source.play::<G>(&bytes)?;
    source.warn_of_false_claim(&replay);
    // A player who redirects the output cannot see which game it is.
    if !io::stdout().is_terminal() && io::stderr().is_terminal() {
        warn::<G>(format_args!("wrote {}", describe(&replay)));
    }
    Ok(())
}

/// The player's highest game on `seed`. A game that cannot be played or makes a false claim is left
/// out, with a warning.
fn highest_on<G: Program>(history: &History<G>, seed: u32) -> Result<Source> {
    let with_score = |part: &Entry<G>| {
        let replay = part.verified().inspect_err(|error| {
            let name = part.path.display();
            warn::<G>(format_args!("{name}: {error}, so it is left out"));
        });
        Some((replay.ok()?.end.score(), Source::File(part.path.clone())))
    };
    let games = history.last_parts_on(seed).filter_map(with_score);
    if let Some((_, highest)) = games.min_by_key(|&(score, _)| Reverse(score)) {
        return Ok(highest);
    }
    let is_retry = |entry: &Entry<G>| entry.header.seed == seed && entry.role == Role::Retry;
    let has_retries = history.recordings().iter().any(is_retry);
    let retries = if has_retries { ", only retries" } else { "" };
    let game = G::NAME.to_uppercase();
    fail!("you have no game on seed {seed}{retries}; {game}_SEED={seed} chooses it")
}

/// The game's name and seed, and its settings unless they are the standard ones.
fn describe<G: Program>(replay: &Replay<G>) -> String {
    let header = replay.recording.header();
    let mut text = format!("{} on seed {}", replay.name(), header.seed);
    if !header.setup.is_daily() {
        text += &format!(", {}", header.setup.in_full());
    }
    text
}
