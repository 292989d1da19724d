//! A small ASCII chart of what was still possible after each move.

const ROWS: usize = 5;
/// How many columns the labels of the vertical axis take.
const LABEL_COLUMNS: usize = 6;
const COLUMNS: usize = 38;

/// Draws `possible`, which has a value for the start and for each move. `marked` is the number of a
/// move to point out on the axis.
pub fn draw(possible: &[usize], marked: Option<usize>) -> Vec<String> {
    let (moves, top) = (possible.len() - 1, possible[0].max(1));
    let move_in = |column| column * moves / (COLUMNS - 1);
    // Each row has two levels.
    let level = |column: usize| (possible[move_in(column)] * 2 * ROWS + top / 2) / top;

    let mut lines = Vec::new();
    for row in (0..ROWS).rev() {
        let label = if row == ROWS - 1 {
            possible[0].to_string()
        } else {
            String::new()
        };
        let bar = |column| match level(column).saturating_sub(2 * row) {
            0 => ' ',
            1 => '.',
            _ => '#',
        };
        let bars: String = (0..COLUMNS).map(bar).collect();
        lines.push(format!("{label:>LABEL_COLUMNS$} |{bars}"));
    }

    let marked = marked.and_then(|marked| (0..COLUMNS).find(|&column| move_in(column) >= marked));
    let tick = |column| if Some(column) == marked { '^' } else { '-' };
    let axis: String = (0..COLUMNS).map(tick).collect();
    lines.push(format!("{:>LABEL_COLUMNS$} +{axis}", 0));
    let last = format!("move {moves}");
    let rest = COLUMNS - "start".len();
    lines.push(format!("{:LABEL_COLUMNS$}  start{last:>rest$}", ""));
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mark_is_under_the_first_column_after_the_drop() {
        assert_eq!(
            draw(&[100, 90, 30, 30], Some(2)),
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
