//! The level, lives and scores during play, in a row under the board or in a panel beside it.

use common::screen::Screen;
use common::style::Style;
use replay::WatchStatus;

use super::blocks;
use super::palette::{EMPHASIS, HINT, NAME, PLAIN};
use super::tiles::{self, Tile};
use super::view::{Cells, View};
use crate::game::{Position, Sight, WIDTH};
use crate::guide;
use crate::ui::Scene;

pub fn draw(screen: &mut Screen, view: View, scene: Scene) {
    let (figures, high) = (scene.figures, scene.standings.high);
    let figures = [
        ("Level:", figures.level.to_string(), PLAIN),
        ("Lives:", figures.lives.to_string(), PLAIN),
        ("Score:", figures.score.to_string(), EMPHASIS),
        ("High:", high.to_string(), PLAIN),
    ];
    if view.has_panel {
        draw_panel(screen, view, &figures, scene.watch);
    } else {
        draw_row(screen, view, &figures, scene.watch);
    }
}

/// The tile that stands for `sight` in a legend.
pub fn sample(sight: Sight, view: View) -> Tile {
    let cell = Position { x: 0, y: 0 };
    match view.cells {
        Cells::Wide => tiles::wide(sight, cell, view.appearance),
        Cells::HalfBlocks => blocks::tile(Sight::Nothing, sight, cell, view.appearance.glyphs),
    }
}

fn draw_row(
    screen: &mut Screen,
    view: View,
    figures: &[(&str, String, Style)],
    caption: Option<&WatchStatus>,
) {
    const KEYS: &str = "space pauses, q quits";
    let (row, end) = (
        view.row + view.size.rows - 1,
        view.column + view.size.columns,
    );
    let roomy = view.size.columns >= 54;
    screen.print(row, view.column, &" ".repeat(view.size.columns), PLAIN);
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
    let room = end.saturating_sub(column);
    match caption.map(|caption| caption.bar(room)) {
        // Where both do not fit, the last figures give way.
        Some(line) => screen.print(
            row,
            end.saturating_sub(line.len() + 1),
            &format!(" {line}"),
            HINT,
        ),
        None if KEYS.len() <= room => screen.print(row, end - KEYS.len(), KEYS, HINT),
        None => {}
    }
}

fn draw_panel(
    screen: &mut Screen,
    view: View,
    figures: &[(&str, String, Style)],
    caption: Option<&WatchStatus>,
) {
    let (top, left) = (view.row, view.column + WIDTH * view.tile_width() + 2);
    let width = 15 + view.tile_width();
    screen.print(top, left, "SNAKE4", NAME);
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
            PLAIN,
        );
    }
    let (headlines, keys): (Vec<String>, &[(&str, &str)]) = match caption {
        Some(caption) => (caption.lines(16), &[]),
        None => (vec!["Arrows, or:".to_owned()], &guide::KEYS),
    };
    let headlines = headlines
        .into_iter()
        .map(|headline| format!("{headline:width$}"));
    let keys = keys
        .iter()
        .map(|(action, keys)| format!("{action:<6}{keys:>0$}", width - 6));
    for (row, line) in (top + 16..).zip(headlines.chain(keys)) {
        screen.print(row, left, &line, HINT);
    }
}
