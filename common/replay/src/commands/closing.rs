//! The lines with which `resume` says what became of a score.

use common::process::environment;

use crate::program::Program;
use crate::round::{SaveResult, Summary};

pub const SETS_NO_BEST: &str =
    "It sets no best: its seed was chosen, or its start is not in your history.\n";

pub fn of_retry(Summary { score, .. }: &Summary) -> String {
    format!("You scored {score}. A retry is practice: it enters no table and sets no best.\n")
}

/// What became of a resumed game's score in the tables. Only a fair game ever had a claim to a site's.
pub fn on_tables<G: Program>(Summary { score, saved, .. }: &Summary, is_fair: bool) -> String {
    let variable = G::TABLE_VARIABLE.filter(|name| environment::variable(name).is_some());
    let site = if is_fair {
        "A site-wide table takes only the first, unbroken part of a game.\n"
    } else {
        ""
    };
    match (saved, variable) {
        (SaveResult::NotOffered, _) => String::new(),
        (SaveResult::Entered, Some(name)) => format!("{score} went to ${name}.\n"),
        (SaveResult::NotEntered, Some(name)) => format!("{score} did not improve ${name}.\n"),
        (SaveResult::Entered, None) => format!(
            "{score} went to your personal table, which the ranks shown here include.\n{site}"
        ),
        (SaveResult::NotEntered, None) => {
            format!("{score} did not improve your personal table.\n{site}")
        }
    }
}

/// How a fair game's score compares with the best of the `other` games.
pub fn on_best(Summary { score, warning, .. }: &Summary, other: Option<i64>) -> String {
    match other {
        Some(best) if best >= *score => format!("Your personal best is {best}.\n"),
        // A game that was not kept is not in the list, so it sets no best.
        _ if *score > 0 && warning.is_none() => format!("{score} is your personal best.\n"),
        _ => String::new(),
    }
}
