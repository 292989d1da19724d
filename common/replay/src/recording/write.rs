//! Writes a recording as text.

use std::fmt::Display;

use super::header::{FROM, Header, RETRY, SEED, VERSION, WATCH_FROM, utc};
use super::moves::{Run, Runs};
use crate::notation::Setup;
use crate::rules::Rules;

const LINE_WIDTH: usize = 64;

/// The text of the file.
pub fn text<G: Rules>(header: &Header<G::Setup>, runs: &Runs) -> String {
    let mut text = format!("recording {} {VERSION}\n", G::NAME);
    text += &lines("played _", header.played.and_then(utc));
    text += &format!("origin {}\nseed {}\n", header.origin, header.seed);
    for (name, value) in G::Setup::NAMES.iter().zip(header.setup.values()) {
        text += &format!("{name} {value}\n");
    }
    text += &lines("ending _", header.ending);
    text += &lines("score _", header.score);

    let mut moves = String::new();
    for (index, &Run { letter, count, .. }) in runs.0.iter().enumerate() {
        match (G::COUNTS_RUNS, count) {
            (true, 1) => moves.extend([letter, ' ']),
            (true, _) => moves += &format!("{count}{letter} "),
            (false, _) => moves.extend(std::iter::repeat_n(letter, count as usize)),
        }
        if moves.len() >= LINE_WIDTH || index + 1 == runs.0.len() {
            text += &format!("moves {}\n", std::mem::take(&mut moves).trim_end());
        }
    }

    text += &lines(FROM, &header.ancestors);
    text += &lines(RETRY, header.is_retry.then_some(""));
    text += &lines(SEED, header.first_seed);
    text + &lines(WATCH_FROM, header.watch_from)
}

/// A line of this `form` for each of the `values`, which takes the place of its `_`.
fn lines(form: &str, values: impl IntoIterator<Item: Display>) -> String {
    let texts = values.into_iter().map(|value| value.to_string());
    texts.map(|text| form.replace('_', &text) + "\n").collect()
}
