//! The figures during play: a row under the board, or a panel beside it.

use common::screen::Screen;
use common::style::{Colour, Style};

use super::blocks;
use super::tiles::{self, Tile};
use super::view::{Cells, View};
use crate::app::Figures;
use crate::game::{Position, Sight, WIDTH};
use crate::guide;

const SCORE: Style = Style::new(Colour::YELLOW.bright());
const HINT: Style = Style::new(Colour::CYAN);

pub fn draw(screen: &mut Screen, view: View, figures: Figures, high: i64) {
    let figures = [
        ("Level:", figures.level.to_string(), Style::PLAIN),
        ("Lives:", figures.lives.to_string(), Style::PLAIN),
        ("Score:", figures.score.to_string(), SCORE),
        ("High:", high.to_string(), Style::PLAIN),
    ];
    if view.has_panel {
        draw_panel(screen, view, &figures);
    } else {
        draw_row(screen, view, &figures);
    }
}

/// One thing on its own, for a legend.
pub fn sample(sight: Sight, view: View) -> Tile {
    match view.cells {
        Cells::Wide => tiles::wide(sight, view.look),
        Cells::HalfBlocks => blocks::tile(
            Sight::Nothing,
            sight,
            Position { x: 0, y: 0 },
            view.look.glyphs,
        ),
    }
}

fn draw_row(screen: &mut Screen, view: View, figures: &[(&str, String, Style)]) {
    const KEYS: &str = "space pauses, q quits";
    let (row, end) = (
        view.row + view.size.rows - 1,
        view.column + view.size.columns,
    );
    let roomy = view.size.columns >= 54;
    screen.print(
        row,
        view.column,
        &" ".repeat(view.size.columns),
        Style::PLAIN,
    );
    let mut column = view.column;
    for (label, value, style) in figures {
        let text = match (roomy, *label) {
            (true, _) => format!("{label} {value}   "),
            (false, "Level:") => format!("Lv:{value} "),
            (false, _) => format!("{label}{value} "),
        };
        screen.print(row, column, &text, *style);
        column += text.len();
    }
    if column + KEYS.len() <= end {
        screen.print(row, end - KEYS.len(), KEYS, HINT);
    }
}

fn draw_panel(screen: &mut Screen, view: View, figures: &[(&str, String, Style)]) {
    let (top, left) = (view.row, view.column + WIDTH * view.tile_width() + 2);
    let width = 15 + view.tile_width();
    screen.print(
        top,
        left,
        "SNAKE4",
        Style::new(Colour::GREEN.bright()).bold(),
    );
    for (row, (label, value, style)) in (top + 2..).zip(figures) {
        screen.print(
            row,
            left,
            &format!("{label:<6}{value:>0$}", width - 6),
            *style,
        );
    }
    for (row, thing) in (top + 7..).zip(guide::legend()) {
        let tile = sample(thing.sight, view);
        let worth = thing
            .points
            .map_or("die".to_owned(), |points| points.to_string());
        screen.print(row, left, tile.text, tile.style);
        screen.print(
            row,
            left + view.tile_width() + 1,
            &format!("{:<11}{worth:>3}", thing.name),
            Style::PLAIN,
        );
    }
    screen.print(top + 16, left, "Arrows, or:", HINT);
    for (row, (action, keys)) in (top + 17..).zip(guide::KEYS) {
        screen.print(
            row,
            left,
            &format!("{action:<6}{keys:>0$}", width - 6),
            HINT,
        );
    }
}
