//! The terminal check: what the terminal can do, and whether the status line will fit.

use common::error::Result;
use common::fail;
use common::size::Size;
use common::terminal::terminfo::Capabilities;

use crate::game;
use crate::settings::Settings;

/// The result of the check.
pub struct Report {
    pub text: String,
    pub problems: u8,
    /// Whether one of the problems makes the game unplayable.
    pub fatal: bool,
}

/// Checks the terminal that `TERM` names. Fails if it is unknown or too small.
pub fn check(settings: &Settings) -> Result<Report> {
    let terminal = Capabilities::probe()?;
    let (Size { rows, columns }, least) = (terminal.size, game::SMALLEST);
    if !terminal.size.holds(least) {
        return fail!(
            "terminal too small: {columns}x{rows}, and snake needs {}x{}",
            least.columns,
            least.rows
        );
    }
    Ok(report(terminal, settings))
}

/// The wording and the layout are those of the original's `make test`.
fn report(terminal: Capabilities, settings: &Settings) -> Report {
    let mut text = String::new();
    let mut problems = 0;
    for (supported, what, consequence) in [
        (terminal.moves_cursor, "cursor movement", " (fatal)"),
        (terminal.hides_cursor, "making cursor invisible", ""),
        (terminal.bold, "bold", ""),
        (terminal.colours, "colours", ""),
    ] {
        if supported {
            text += &format!("terminal supports {what}\n");
        } else {
            text += &format!("terminal does not support {what}{consequence}\n");
            problems += 1;
        }
    }

    let Size { rows, columns } = terminal.size;
    let largest = game::largest_size(terminal.size);
    let winning = game::winning_size(*settings, terminal.size);
    let bugs = |size| bugs_to_reach(size, settings);
    text += &format!("\nterminal rows {rows:3} ({:<3} playable)\n", rows - 3);
    text += &format!("terminal cols {columns:3} ({:<3} playable)\n", columns - 2);
    text += &format!("\nsnake size: {winning:5} (max size: {largest})\n");
    text += &format!(
        "      bugs: {:5} (max size: {})\n\n",
        bugs(winning),
        bugs(largest)
    );

    let digits = |number: u64| number.to_string().len();
    // The width of the status line at its longest, of which 15 columns are fixed text.
    let needed = |size| {
        15 + 2 * (digits(size) + digits(rows as u64) + digits(columns as u64)) + digits(bugs(size))
    };
    for size in [winning, largest] {
        text += &format!(
            "at least {} columns recommended for snake size {size:<5} (is {columns})\n",
            needed(size)
        );
    }
    problems += u8::from(columns < needed(winning));

    let fatal = !terminal.moves_cursor;
    text += &match problems {
        0 => "\nNo problems detected.\n".to_owned(),
        1 => format!("\n1 problem detected ({} fatal).\n", u8::from(fatal)),
        _ => format!(
            "\n{problems} problems detected ({} fatal).\n",
            u8::from(fatal)
        ),
    };
    Report {
        text,
        problems,
        fatal,
    }
}

/// How many bugs must be eaten to grow from the starting size to `target` or beyond.
/// As in the original, a `GROW` of 0 is counted as 5.
fn bugs_to_reach(target: u64, settings: &Settings) -> u64 {
    let grow = if settings.grow == 0 { 5 } else { settings.grow };
    let shrink = grow.wrapping_neg();
    if settings.size >= target {
        0
    } else if shrink <= settings.size {
        // `GROW` is negative. The size counts down past 0, and wraps around to a huge number.
        settings.size / shrink + 1
    } else {
        (target - settings.size).div_ceil(grow)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bugs_are_counted_as_the_game_would() {
        let defaults = Settings::read(|_| None).unwrap();
        for (size, grow) in
            (0..30).flat_map(|size| (-35..35i64).map(move |grow| (size, grow.cast_unsigned())))
        {
            let step = if grow == 0 { 5 } else { grow };
            let sizes =
                std::iter::successors(Some(size), |size: &u64| Some(size.wrapping_add(step)));
            let counted = sizes.take_while(|&size| size < 25).count() as u64;
            assert_eq!(
                bugs_to_reach(
                    25,
                    &Settings {
                        size,
                        grow,
                        ..defaults
                    }
                ),
                counted,
                "{size} {grow}"
            );
        }
    }
}
