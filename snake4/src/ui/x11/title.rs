//! The title screen in the window.

use common::direction::Direction::{self, East, North, South};
use common::text;
use embedded_graphics::mono_font::iso_8859_1::{FONT_6X10, FONT_7X13, FONT_9X15_BOLD};
use embedded_graphics::prelude::*;
use scores::format::snake4::HEADING;

use super::art::{Art, SIDE};
use super::canvas::{Canvas, Colour, area, colour};
use super::layout;
use crate::game::{FruitKind, Ripeness, Sight};
use crate::guide;
use crate::standings::{RowFormat, RowKind, Standings};

const LEFT: i32 = 40;
const RIGHT_COLUMN: i32 = 520;
const TABLE_LEFT: i32 = 139;
const TABLE_TOP: i32 = 302;
const RANKS: usize = 20;

const TEXT: Colour = colour(0xF2E2C0);
const BLUE: Colour = colour(0x8CC8FF);
const GREEN: Colour = colour(0x7CE060);
const YELLOW: Colour = colour(0xFFE030);
const RED: Colour = colour(0xFF6A5A);
const GREY: Colour = colour(0xCCD0D8);
const DIM: Colour = colour(0x6A707C);

/// Draws the title screen on a board that has just been cleared.
pub fn draw(canvas: &mut Canvas, art: &Art, standings: &Standings) {
    // The text's colours are fixed, so its background must be too, whatever `-bg` says.
    canvas.fill(
        layout::whole_board().offset(-(SIDE as i32) - 6),
        Colour::BLACK,
    );
    draw_name(canvas, art);
    draw_rules(canvas, standings);
    draw_legend(canvas, art);
    draw_keys(canvas);
    draw_table(canvas, standings);
}

/// Draws `text` enlarged `zoom` times. `ink` gives the colour for each of the font's 15 pixel rows.
fn draw_large(
    canvas: &mut Canvas,
    text: &str,
    corner: Point,
    zoom: i32,
    ink: impl Fn(u8) -> Colour,
) {
    let mut small = Canvas::new(Size::new(9 * text.len() as u32, 15), Colour::BLACK);
    small.write(Point::zero(), text, &FONT_9X15_BOLD, Colour::WHITE);
    for y in 0..15 {
        let row = (0..).zip(small.row(small.bounding_box(), y));
        for (x, _) in row.filter(|&(_, &pixel)| pixel == Colour::WHITE) {
            canvas.fill(
                area(corner.x + x * zoom, corner.y + y * zoom, zoom, zoom),
                ink(y as u8),
            );
        }
    }
}

/// Draws the game's name over its shadow, the credit, and a snake that is chasing a strawberry.
fn draw_name(canvas: &mut Canvas, art: &Art) {
    draw_large(canvas, "snake4", Point::new(LEFT + 3, 27), 4, |_| {
        colour(0x0C5A20)
    });
    draw_large(canvas, "snake4", Point::new(LEFT, 24), 4, |y| {
        Colour::new(220 - 15 * y, 250 - 5 * y, 64)
    });
    canvas.write(Point::new(LEFT + 2, 82), guide::CREDIT, &FONT_7X13, BLUE);

    let path = [
        East, East, North, North, East, East, East, South, South, South, East, East, East, North,
        North, East, East, East,
    ];
    let mut corner = Point::new(280, 64);
    let mut draw_and_step = |sight, onward| {
        if let Some(sprite) = art.sprite(sight) {
            sprite.draw(canvas, corner);
        }
        corner += one_cell(onward);
    };
    draw_and_step(Sight::Tail(East), East);
    for pair in path.windows(2) {
        draw_and_step(Sight::Body(pair[0].reverse(), pair[1]), pair[1]);
    }
    draw_and_step(Sight::Head(East), East);
    draw_and_step(Sight::Nothing, East);
    draw_and_step(Sight::Fruit(FruitKind::Strawberry, Ripeness::Fresh), East);
}

fn one_cell(direction: Direction) -> Point {
    let (dx, dy) = direction.step();
    Point::new(dx as i32, dy as i32) * SIDE as i32
}

/// Draws the rules, or in their place the last game's result and any messages.
fn draw_rules(canvas: &mut Canvas, standings: &Standings) {
    const BOTTOM: i32 = 246;
    let mut y = 112;
    let mut paragraphs: Vec<(&str, Colour)> = standings
        .messages
        .iter()
        .map(|message| (message.as_str(), RED))
        .collect();
    if let Some(result) = standings.outcome() {
        draw_large(canvas, "Game over", Point::new(LEFT, y), 2, |_| RED);
        canvas.write(
            Point::new(LEFT, y + 34),
            &result,
            &FONT_9X15_BOLD,
            Colour::WHITE,
        );
        y += 60;
    } else if paragraphs.is_empty() {
        paragraphs = guide::RULES.map(|rule| (rule, TEXT)).to_vec();
    }
    for (paragraph, ink) in paragraphs {
        for line in text::wrap(paragraph, 64, 0) {
            if y < BOTTOM {
                canvas.write(Point::new(LEFT, y), &line, &FONT_7X13, ink);
            }
            y += 17;
        }
        y += 12;
    }
    canvas.write(
        Point::new(LEFT, 258),
        &standings.prompt("Press or click"),
        &FONT_9X15_BOLD,
        YELLOW,
    );
    if standings.shows_replay_hint() {
        canvas.write(Point::new(LEFT, 277), guide::REPLAY_HINT, &FONT_7X13, BLUE);
    }
}

fn draw_legend(canvas: &mut Canvas, art: &Art) {
    for (y, thing) in (32..).step_by(17).zip(guide::legend()) {
        if let Some(sprite) = art.sprite(thing.sight) {
            sprite.draw(canvas, Point::new(RIGHT_COLUMN, y));
        }
        let (effect, ink) = match thing.points {
            Some(points) => (format!("{points} x level"), GREEN),
            None => ("deadly".to_owned(), RED),
        };
        canvas.write(
            Point::new(RIGHT_COLUMN + 21, y),
            &format!("{:<11}{effect:>12}", thing.name),
            &FONT_7X13,
            ink,
        );
    }
}

fn draw_keys(canvas: &mut Canvas) {
    const TOP: i32 = 175;
    canvas.fill(area(RIGHT_COLUMN, TOP - 5, 182, 1), DIM);
    canvas.write(
        Point::new(RIGHT_COLUMN, TOP),
        "The arrow keys, or:",
        &FONT_7X13,
        BLUE,
    );
    for (y, (action, keys)) in (TOP + 15..).step_by(14).zip(guide::KEYS) {
        canvas.write(Point::new(RIGHT_COLUMN + 21, y), action, &FONT_7X13, BLUE);
        canvas.write(
            Point::new(RIGHT_COLUMN + 21, y),
            &format!("{keys:>23}"),
            &FONT_7X13,
            Colour::WHITE,
        );
    }
}

fn draw_table(canvas: &mut Canvas, standings: &Standings) {
    let heading = [
        (format!("   {}", HEADING[0]), BLUE),
        (format!("   {}", HEADING[1]), DIM),
    ];
    let format = RowFormat {
        margin: 3,
        is_wide: true,
        fit: &|name, width| format!("{name:width$.width$}"),
    };
    let rows = standings.rows(RANKS, &format).into_iter();
    let ranks = rows.map(|(text, kind)| match kind {
        RowKind::Own => (text, YELLOW),
        RowKind::Other => (text, GREY),
        RowKind::Empty => (text, DIM),
    });
    for (y, (line, ink)) in (TABLE_TOP..)
        .step_by(11)
        .zip(heading.into_iter().chain(ranks))
    {
        canvas.write(Point::new(TABLE_LEFT, y), &line, &FONT_6X10, ink);
    }
}
