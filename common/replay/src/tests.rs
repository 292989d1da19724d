//! The smallest game, for the tests of this crate.

use std::time::Duration;

use common::error::Result;
use common::fail;

use crate::{Ending, Notation, Replayable, Rules, Setup};

/// A game that scores for each `x` and is won at 9. A dot is a tick, and `!` is illegal.
#[derive(Clone, Default)]
pub struct Counter(i64);

impl Setup for () {
    const NAMES: &[&str] = &[];

    fn values(&self) -> Vec<String> {
        Vec::new()
    }

    fn set(&mut self, _: &str, _: &str) -> Result<()> {
        unreachable!()
    }

    fn in_words(&self) -> String {
        String::new()
    }

    fn category(&self) -> String {
        String::new()
    }
}

impl Notation for Counter {
    const NAME: &str = "counter";
    const LETTERS: &str = "x.!";
    const COUNTS_RUNS: bool = true;
    const MOST_MOVES: u64 = 99;
    const REQUIRED: &[&str] = &["seed"];
}

impl Rules for Counter {
    type Setup = ();

    fn start((): &(), _: u32) -> Self {
        Self(0)
    }

    fn play(&mut self, letter: char) -> Result<()> {
        self.0 += i64::from(letter == 'x');
        if letter == '!' {
            fail!("is illegal")
        } else {
            Ok(())
        }
    }

    fn is_steering(letter: char) -> bool {
        letter == 'x'
    }

    fn score(&self) -> i64 {
        self.0
    }

    fn ending(&self) -> Option<Ending> {
        (self.0 == 9).then_some(Ending::Won)
    }
}

impl Replayable for Counter {
    type Marks = ();

    fn pace(&self) -> Duration {
        Duration::ZERO
    }
}
