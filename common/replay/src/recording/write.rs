//! Writes a recording as text.

use std::fmt::Display;

use super::fields::{Comment, VERSION, utc};
use super::file::LARGEST;
use super::header::Header;
use super::role_words::RoleWords;
use super::runs::{Place, Run, Runs};
use crate::notation::Setup;
use crate::rules::Rules;

const LINE_WIDTH: usize = 64;

/// The text of the file. If it is over [`LARGEST`], it is incomplete and must not be used.
pub fn text<G: Rules>(header: &Header<G::Setup>, runs: &Runs) -> String {
    let role = RoleWords::of(header.role);
    let mut text = format!("recording {} {VERSION}\n", G::NAME);
    text += &lines("played _", header.played.and_then(utc));
    text += &format!("origin {}\nseed {}\n", role.origin, header.seed);
    for (name, value) in G::Setup::NAMES.iter().zip(header.setup.values()) {
        text += &format!("{name} {value}\n");
    }
    text += &lines("ending _", header.ending);
    text += &lines("score _", header.score);
    text += &round_line(header);
    add_moves::<G>(&mut text, runs, Place::default());
    text += &comments(Comment::Fate, header.fate);
    text += &comments(Comment::From, &header.ancestors);
    text += &comments(Comment::Retry, role.is_retry.then_some(""));
    text += &comments(Comment::SeedSource, role.seed_source);
    text += &comments(Comment::Began, header.began.and_then(utc));
    text + &comments(Comment::WatchFrom, header.watch_from)
}

/// The comment that names the round, or nothing if it has no name.
pub fn round_line<S>(header: &Header<S>) -> String {
    let comment = match (header.is_copy, header.is_last_copy) {
        (false, _) => Comment::Round,
        (true, false) => Comment::Copy,
        (true, true) => Comment::LastCopy,
    };
    comments(comment, header.round.map(|round| round.0))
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

fn comments(comment: Comment, values: impl IntoIterator<Item: Display>) -> String {
    lines(&format!("# {}", comment.as_ref()), values)
}

/// A line of this `form` for each of the `values`, which takes the place of its `_`.
fn lines(form: &str, values: impl IntoIterator<Item: Display>) -> String {
    let texts = values.into_iter().map(|value| value.to_string());
    texts.map(|text| form.replace('_', &text) + "\n").collect()
}
