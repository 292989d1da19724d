//! Writes a recording as text.

use std::fmt::Display;

use super::file::LARGEST;
use super::header::{
    BEGAN, COPY, FROM, Header, LAST_COPY, RETRY, ROUND, SEED, VERSION, WATCH_FROM, utc,
};
use super::runs::{Place, Run, Runs};
use crate::notation::Setup;
use crate::rules::Rules;

const LINE_WIDTH: usize = 64;

/// The text of the file. If it is over [`LARGEST`], it is incomplete and must not be used.
pub fn text<G: Rules>(header: &Header<G::Setup>, runs: &Runs) -> String {
    let mut text = format!("recording {} {VERSION}\n", G::NAME);
    text += &lines("played _", header.played.and_then(utc));
    text += &format!("origin {}\nseed {}\n", header.origin, header.seed);
    for (name, value) in G::Setup::NAMES.iter().zip(header.setup.values()) {
        text += &format!("{name} {value}\n");
    }
    text += &lines("ending _", header.ending);
    text += &lines("score _", header.score);
    text += &round_line(header);
    add_moves::<G>(&mut text, runs, Place::default());
    text += &lines(FROM, &header.ancestors);
    text += &lines(RETRY, header.is_retry.then_some(""));
    text += &lines(SEED, header.first_seed);
    text += &lines(BEGAN, header.began.and_then(utc));
    text + &lines(WATCH_FROM, header.watch_from)
}

/// The comment that names the round, or nothing if it has no name.
pub fn round_line<S>(header: &Header<S>) -> String {
    let copy = if header.is_last_copy { LAST_COPY } else { COPY };
    lines(if header.is_copy { copy } else { ROUND }, header.round)
}

/// Adds the `moves` lines for the moves after `start`.
pub fn add_moves<G: Rules>(text: &mut String, runs: &Runs, start: Place) {
    let (mut runs, mut moves) = (runs.after(start).peekable(), String::new());
    while let Some(Run { letter, count }) = runs.next().filter(|_| text.len() <= LARGEST) {
        match (G::COUNTS_RUNS, count) {
            (true, 1) => moves.extend([letter, ' ']),
            (true, _) => moves += &format!("{count}{letter} "),
            (false, _) => moves.extend(std::iter::repeat_n(letter, count as usize)),
        }
        if moves.len() >= LINE_WIDTH || runs.peek().is_none() {
            *text += &format!("moves {}\n", std::mem::take(&mut moves).trim_end());
        }
    }
}

/// A line of this `form` for each of the `values`, which takes the place of its `_`.
fn lines(form: &str, values: impl IntoIterator<Item: Display>) -> String {
    let texts = values.into_iter().map(|value| value.to_string());
    texts.map(|text| form.replace('_', &text) + "\n").collect()
}
