//! A small ASCII bar chart of scores.

/// How many columns the vertical axis and its labels take.
pub const MARGIN: usize = 8;

/// Where a chart's scale begins.
#[derive(Clone, Copy, PartialEq)]
pub enum Baseline {
    /// At 0, so that a bar's height shows its share of the highest value.
    Zero,
    /// Just under the lowest value, so that small differences show.
    Lowest,
}

/// Draws a column for each of `values`, on a scale from the `baseline` to the highest. Each of the
/// `rows` has two levels. `paint` may wrap a column's character in a colour.
pub fn bars(
    values: &[i64],
    baseline: Baseline,
    rows: usize,
    paint: impl Fn(usize, char) -> String,
) -> Vec<String> {
    let top = values.iter().copied().fold(0, i64::max);
    let (bottom, bottom_level) = match baseline {
        Baseline::Zero => (0, 0),
        Baseline::Lowest => (values.iter().copied().fold(top, i64::min), 1),
    };
    let level = |value: i64| {
        let share = value.abs_diff(bottom) as f64 / top.abs_diff(bottom).max(1) as f64;
        bottom_level + (share * (2 * rows - bottom_level) as f64).round() as usize
    };
    let line = |row: usize| {
        let bar = |(column, &value): (usize, &i64)| match level(value).saturating_sub(2 * row) {
            0 => " ".to_owned(),
            1 => paint(column, '.'),
            _ => paint(column, '#'),
        };
        let label = match row {
            0 if baseline == Baseline::Lowest => bottom.to_string(),
            _ if row == rows - 1 => top.to_string(),
            _ => String::new(),
        };
        let bars: String = values.iter().enumerate().map(bar).collect();
        format!("{label:>0$} |{bars}", MARGIN - 2)
    };
    (0..rows).rev().map(line).collect()
}

/// The horizontal `axis` under some [`bars`], and a line with a label for each end of it.
pub fn axis(
    axis: &str,
    baseline: Baseline,
    columns: usize,
    [first, last]: [&str; 2],
) -> [String; 2] {
    let origin = if baseline == Baseline::Zero { "0" } else { "" };
    let rest = columns.saturating_sub(first.len() + 1);
    [
        format!("{origin:>0$} +{axis}", MARGIN - 2),
        format!("{:MARGIN$}{first} {last:>rest$}", ""),
    ]
}
