//! The terminal check: what the terminal can do, and whether the status line will fit.

use common::screen::Size;
use common::terminfo::Capabilities;

use crate::game;
use crate::settings::Settings;

pub struct Report {
    pub text: String,
    pub problems: u8,
    pub fatal: bool,
}

/// Checks the terminal that `TERM` names. An error means that no report can be made.
pub fn check(settings: &Settings) -> Result<Report, String> {
    let terminal = Capabilities::probe()?;
    let (Size { rows, columns }, least) = (terminal.size, game::SMALLEST);
    match terminal.size.holds(least) {
        true => Ok(report(terminal, settings)),
        false => Err(format!(
            "terminal too small: {columns}x{rows}, and snake needs {}x{}",
            least.columns, least.rows
        )),
    }
}

fn report(terminal: Capabilities, settings: &Settings) -> Report {
    let mut text = String::new();
    let mut problems = 0;
    for (supported, what, consequence) in [
        (terminal.moves_cursor, "cursor movement", " (fatal)"),
        (terminal.hides_cursor, "making cursor invisible", ""),
        (terminal.bold, "bold", ""),
        (terminal.colours, "colours", ""),
    ] {
        problems += u8::from(!supported);
        text += &match supported {
            true => format!("terminal supports {what}\n"),
            false => format!("terminal does not support {what}{consequence}\n"),
        };
    }

    let Size { rows, columns } = terminal.size;
    let largest = game::largest_size(terminal.size);
    let winning = settings.max_size.min(largest);
    let bugs = |size: u64| bugs_to_reach(size, settings);
    text += &format!("\nterminal rows {rows:3} ({:<3} playable)\n", rows - 3);
    text += &format!("terminal cols {columns:3} ({:<3} playable)\n", columns - 2);
    text += &format!("\nsnake size: {winning:5} (max size: {largest})\n");
    text += &format!(
        "      bugs: {:5} (max size: {})\n\n",
        bugs(winning),
        bugs(largest)
    );

    let digits = |number: u64| number.to_string().len();
    let needed = |size: u64| {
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

/// How many bugs take the starting size to `target` or beyond.
fn bugs_to_reach(target: u64, settings: &Settings) -> u64 {
    let grow = if settings.grow == 0 { 5 } else { settings.grow };
    let shrink = grow.wrapping_neg();
    if settings.size >= target {
        0
    } else if shrink <= settings.size {
        // It counts down until it wraps round to a huge size.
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
