//! A small ASCII bar chart of scores.

/// How many columns the vertical axis and its labels take.
pub const MARGIN: usize = 8;

/// Draws a column for each of `values`, on a scale from 0 to the highest. Each of the `rows` has two
/// levels. `paint` may wrap a column's character in a colour.
pub fn bars(values: &[i64], rows: usize, paint: impl Fn(usize, char) -> String) -> Vec<String> {
    let top = values.iter().copied().fold(0, i64::max);
    let levels =
        |value: i64| (value as f64 / top.max(1) as f64 * (2 * rows) as f64).round() as usize;
    let line = |row: usize| {
        let bar = |(column, &value): (usize, &i64)| match levels(value).saturating_sub(2 * row) {
            0 => " ".to_owned(),
            1 => paint(column, '.'),
            _ => paint(column, '#'),
        };
        let label = if row == rows - 1 {
            top.to_string()
        } else {
            String::new()
        };
        let bars: String = values.iter().enumerate().map(bar).collect();
        format!("{label:>0$} |{bars}", MARGIN - 2)
    };
    (0..rows).rev().map(line).collect()
}

/// The horizontal `axis` under some [`bars`], and a line with a label for each end of it.
pub fn axis(axis: &str, columns: usize, [first, last]: [&str; 2]) -> [String; 2] {
    let rest = columns.saturating_sub(first.len() + 1);
    [
        format!("{:>1$} +{axis}", 0, MARGIN - 2),
        format!("{:MARGIN$}{first} {last:>rest$}", ""),
    ]
}
