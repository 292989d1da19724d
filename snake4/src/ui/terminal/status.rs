//! The level, lives, scores and keys during play, in rows under the board or in a panel beside it.

use common::terminal::screen::Screen;
use common::terminal::style::Style;
use common::text;

use super::blocks;
use super::palette::{EMPHASIS, HINT, NAME, PLAIN};
use super::tiles::{self, Tile};
use super::view::{Cells, View};
use crate::game::{Game, Position, Sight, WIDTH};
use crate::guide::{self, START_PROMPT};
use crate::ui::Scene;

/// A number with its label.
type Figure = (&'static str, i64, Style);

pub fn draw(screen: &mut Screen, view: View, game: &Game, scene: Scene) {
    let figures = [
        ("Level:", game.level().number() as i64, PLAIN),
        ("Lives:", game.lives().into(), PLAIN),
        ("Score:", game.score(), EMPHASIS),
        ("High:", scene.standings.high, PLAIN),
    ];
    if view.status_rows == 0 {
        draw_panel(screen, view, figures, scene);
    } else if scene.awaits_start {
        // The level, the lives and the scores are left out, to make room for the notice.
        draw_rows(screen, view, &[], scene);
    } else {
        draw_rows(screen, view, &figures, scene);
    }
}

/// The tile that stands for `sight` in a legend.
pub fn sample(sight: Sight, view: View) -> Tile {
    let cell = Position { x: 0, y: 0 };
    match view.cells {
        Cells::Wide => tiles::wide(sight, cell, view.appearance),
        Cells::HalfBlocks => blocks::tile(Sight::Nothing, sight, cell, view.appearance),
    }
}

fn draw_rows(screen: &mut Screen, view: View, figures: &[Figure], scene: Scene) {
    const KEYS: &str = "space pauses, q quits";
    /// Below this width, the figures are abbreviated.
    const ROOMY: usize = 54;
    let (row, width) = (view.row + view.tiles().rows, view.size.columns);
    let mut used = 0;
    for &(label, value, style) in figures {
        let text = if width >= ROOMY {
            format!("{label} {value}   ")
        } else {
            format!("{}{value} ", label.replace("Level", "Lv"))
        };
        if scene.awaits_turn() && used + text.len() + START_PROMPT.len() > width {
            break;
        }
        screen.print(row, view.column + used, &text, style);
        used += text.len();
    }
    let room = width.saturating_sub(used);
    if scene.awaits_turn() {
        let prompt = format!("{START_PROMPT:>room$}");
        return screen.print(row, view.column + used, &prompt, EMPHASIS);
    }
    let hint = match scene.status() {
        Some(status) if view.status_rows == 2 => {
            let bar = format!("{:width$}", status.line(width));
            screen.print(row + 1, view.column, &bar, HINT);
            String::new()
        }
        Some(status) => status.line(room),
        None if KEYS.len() <= room => KEYS.to_owned(),
        None => String::new(),
    };
    screen.print(row, view.column + used, &format!("{hint:>room$}"), HINT);
}

fn draw_panel(screen: &mut Screen, view: View, figures: [Figure; 4], scene: Scene) {
    // The first row of each part of the panel.
    const FIGURES_ROW: usize = 2;
    const LEGEND_ROW: usize = 7;
    const KEYS_ROW: usize = 16;
    let left = view.column + WIDTH * view.tile_width() + 2;
    let width = 15 + view.tile_width();
    let mut print = |row: usize, column: usize, text: &str, style: Style| {
        screen.print(view.row + row, left + column, text, style);
    };
    let justify = |label: &str, value: &str| format!("{label:6}{value:>0$}", width - 6);

    // In the replay program, the last frame may have had more lines under the legend.
    if scene.watch.is_some() || scene.notice.is_some() {
        for row in KEYS_ROW..view.size.rows {
            print(row, 0, &" ".repeat(width), PLAIN);
        }
    }
    print(0, 0, "SNAKE4", NAME);
    for (row, (label, value, style)) in (FIGURES_ROW..).zip(figures) {
        print(row, 0, &justify(label, &value.to_string()), style);
    }
    for (row, entry) in (LEGEND_ROW..).zip(guide::legend()) {
        let tile = sample(entry.sight, view);
        let points = match entry.points {
            Some(points) => points.to_string(),
            None => "die".to_owned(),
        };
        print(row, 0, tile.text, tile.style);
        print(
            row,
            view.tile_width(),
            &format!(" {:11}{points:>3}", entry.name),
            PLAIN,
        );
    }

    let lines = match scene.status() {
        Some(status) => status.lines(width),
        None => {
            let keys = guide::KEYS.map(|(action, keys)| justify(action, keys));
            [&["Arrows, or:".to_owned()], &keys[..]].concat()
        }
    };
    print(KEYS_ROW - 1, 0, &" ".repeat(width), PLAIN);
    // If the lines do not fit under the legend, they start higher up.
    let first = KEYS_ROW.min(view.size.rows - lines.len());
    for (row, line) in (first..).zip(lines) {
        print(row, 0, &format!("{line:width$}"), HINT);
    }
    if scene.awaits_turn() {
        // The prompt takes two rows: the blank one above the keys, and their heading's.
        for (row, line) in (KEYS_ROW - 1..).zip(text::wrap(START_PROMPT, width, 0)) {
            print(row, 0, &format!("{line:width$}"), EMPHASIS);
        }
    }
}
