//! The help that `?` shows.

use common::size::Size;
use common::terminal::screen::Screen;
use common::terminal::style::Style;

use crate::game::Cell;

const HELP: &str = include_str!("help.txt");
/// For a screen that has no room for the box.
const BRIEF_HELP: &str = include_str!("brief-help.txt");
const CORNER: Cell = Cell { row: 1, column: 7 };
const HELP_SIZE: Size = Size {
    rows: 18,
    columns: 65,
};

/// Draws the help, and returns the cell where the cursor rests meanwhile.
pub fn draw(screen: &mut Screen) -> Cell {
    let needed = Size {
        rows: CORNER.row + HELP_SIZE.rows,
        columns: CORNER.column + HELP_SIZE.columns,
    };
    if screen.size().holds(needed) {
        screen.draw_box(CORNER.row, CORNER.column, HELP_SIZE);
        print_lines(screen, CORNER.row + 1, CORNER.column + 2, HELP);
        Cell {
            row: needed.rows - 1,
            column: needed.columns - 1,
        }
    } else {
        screen.erase();
        print_lines(screen, 0, 0, BRIEF_HELP);
        Cell {
            row: BRIEF_HELP.lines().count(),
            column: 0,
        }
    }
}

fn print_lines(screen: &mut Screen, top: usize, left: usize, text: &str) {
    for (row, line) in (top..).zip(text.lines()) {
        screen.print(row, left, line, Style::PLAIN);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::SMALLEST;

    #[test]
    fn each_help_fits_its_place() {
        let inside_the_box = Size {
            rows: HELP_SIZE.rows - 1,
            columns: HELP_SIZE.columns - 4,
        };
        for (text, room) in [(HELP, inside_the_box), (BRIEF_HELP, SMALLEST)] {
            assert!(
                text.lines().count() < room.rows
                    && text.lines().all(|line| line.len() <= room.columns)
            );
        }
    }
}
