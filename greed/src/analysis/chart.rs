//! The chart of what was still possible after each move.

use std::ops::Range;

use replay::chart::{self, Baseline};

use super::ink::{CYAN, Ink, RED};

const ROWS: usize = 5;
const COLUMNS: usize = 38;

/// Draws `possible`, which has a value for the start and for each move. `marked` are moves to point
/// out on the axis, counted from 0.
pub fn draw(possible: &[usize], marked: Option<&Range<usize>>, ink: Ink) -> Vec<String> {
    let moves = possible.len() - 1;
    // A column shows the position after this many moves.
    let moves_in = |column: usize| column * moves / (COLUMNS - 1);
    let is_marked = |column: usize| {
        marked.is_some_and(|marked| {
            moves_in(column) > marked.start && moves_in(column - 1) < marked.end
        })
    };
    let values: Vec<i64> = (0..COLUMNS)
        .map(|column| possible[moves_in(column)] as i64)
        .collect();
    let paint = |column, bar| {
        let is_after = marked.is_some_and(|marked| moves_in(column) > marked.start);
        ink.paint(if is_after { RED } else { CYAN }, bar)
    };
    let tick = |column| match is_marked(column) {
        true => ink.paint(RED, '^'),
        false => "-".to_owned(),
    };
    let axis: String = (0..COLUMNS).map(tick).collect();
    let mut lines = chart::bars(&values, Baseline::Zero, ROWS, paint);
    lines.extend(chart::axis(
        &axis,
        Baseline::Zero,
        COLUMNS,
        ["start", &format!("move {moves}")],
    ));
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mark_is_under_the_first_column_after_the_mistake() {
        assert_eq!(
            draw(&[100, 90, 30, 30], Some(&(1..2)), Ink { has_colour: false }),
            [
                "   100 |#############............             ",
                "       |#########################             ",
                "       |#########################             ",
                "       |#########################.............",
                "       |######################################",
                "     0 +-------------------------^------------",
                "        start                           move 3",
            ]
        );
    }
}
