//! How much the reviews of games with the same beginning differ about that beginning.

use std::ops::Range;

use harness::process::Run;
use serde_json::Value;

use crate::{Whose, ours_alone, plain_search, program};

const GAMES: usize = 12;
/// The games share this many moves, and each goes on for one of these numbers of moves.
const SHARED: usize = 180;
const FURTHER_MOVES: [usize; 3] = [0, 4, 8];

/// What one review says about the shared moves.
struct Opinion {
    possible: Vec<u64>,
    /// The mistakes that are not proven, with their moves counted from 0.
    estimates: Vec<Range<usize>>,
}

impl Opinion {
    fn new(seed: u32, keys: &str) -> Self {
        std::fs::write("/var/home/game", format!("seed {seed}\nmoves {keys}\n")).unwrap();
        let review = program(Whose::Ours, "greed-replay")
            .args(["review", "/var/home/game", "--json"])
            .succeed();
        let json: Value = serde_json::from_str(&review).unwrap();
        let array = |name| json[name].as_array().unwrap();
        let number = |value: &Value| value.as_u64().unwrap();
        let moves = |mistake: &Value| {
            let last = mistake.get("last_move").unwrap_or(&mistake["move"]);
            number(&mistake["move"]) as usize - 1..number(last) as usize
        };
        let all = array("mistakes").iter().chain(array("stretches"));
        let estimates = all.filter(|mistake| mistake["proven"] == false).map(moves);
        Self {
            possible: array("possible").iter().map(number).collect(),
            estimates: estimates.filter(|moves| moves.end <= SHARED).collect(),
        }
    }

    fn loss(&self, moves: &Range<usize>) -> u64 {
        self.possible[moves.start] - self.possible[moves.end]
    }

    /// Whether both put the largest loss on the same moves, or on moves that touch.
    fn agrees_with(&self, other: &Self) -> bool {
        let largest = |opinion: &Self| {
            let estimates = opinion.estimates.iter().cloned();
            estimates.max_by_key(|moves| opinion.loss(moves))
        };
        match (largest(self), largest(other)) {
            (Some(ours), Some(theirs)) => ours.start <= theirs.end && theirs.start <= ours.end,
            (ours, theirs) => ours == theirs,
        }
    }
}

pub fn measure() {
    let longest = SHARED + FURTHER_MOVES[FURTHER_MOVES.len() - 1];
    // The games are cut well before their ends, so that the move that trapped the player is in none of them.
    let games = (101..).map(|seed| (seed, plain_search::scripted_game(seed, 6)));
    let long_games = games.filter(|(_, keys)| keys.len() > longest + 20);
    let (mut differences, mut agreed) = (Vec::new(), 0);
    for (seed, keys) in long_games.take(GAMES) {
        let opinions = FURTHER_MOVES.map(|further| Opinion::new(seed, &keys[..SHARED + further]));
        for (index, one) in opinions.iter().enumerate() {
            let others = [1, 2].map(|step| &opinions[(index + step) % opinions.len()]);
            for moves in &one.estimates {
                differences.extend(others.map(|other| one.loss(moves).abs_diff(other.loss(moves))));
            }
            agreed += u32::from(others.iter().all(|other| one.agrees_with(other)));
        }
    }
    differences.sort_unstable();
    for percentile in [50, 90] {
        let difference = differences[differences.len() * percentile / 100];
        let name = format!("noise: difference in a loss, {percentile}th percentile");
        ours_alone(&name, difference as f64);
    }
    let reviews = GAMES * FURTHER_MOVES.len();
    ours_alone(
        &format!("noise: of {reviews} reviews, largest loss where both others have it"),
        agreed.into(),
    );
}
