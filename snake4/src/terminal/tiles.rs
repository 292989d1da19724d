//! How each thing looks in a terminal.
//!
//! Food and deadly things differ in shape as well as colour, for players who cannot tell red from
//! green and for terminals that have neither. With two columns a cell, deadly things are solid and
//! food is an outline. In half blocks all food is bright yellow, and deadly things are half as wide.

use common::direction::Direction;
use common::style::{Colour, Style};

use super::view::Cells;
use crate::game::{FruitKind, Growth, Ripeness, Sight, Swing};

/// Brown, as in the window, would pass for food.
const FENCE: Colour = Colour::BLUE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    pub text: &'static str,
    pub style: Style,
}

/// One thing on its own, for a legend.
pub fn sample(sight: Sight, cells: Cells) -> Tile {
    match cells {
        Cells::Wide { utf8, colour } => wide(sight, utf8, colour),
        Cells::HalfBlocks => half_blocks(Sight::Nothing, sight),
    }
}

pub fn wide(sight: Sight, utf8: bool, colour: bool) -> Tile {
    let outline = |text: &'static str, ink: Colour| Tile {
        text,
        style: Style::new(ink),
    };
    let solid = |text: &'static str, ink: Colour, ground: Colour| Tile {
        text,
        style: if colour {
            Style::new(ink).on(ground)
        } else {
            Style::STANDOUT
        },
    };
    let blocks = utf8 && colour;
    let white = Colour::WHITE.bright();
    match sight {
        Sight::Nothing | Sight::Fruit(_, Ripeness::Blinking { shown: false }) => {
            outline("  ", Colour::WHITE)
        }
        Sight::Fence => outline(if utf8 { "▒▒" } else { "##" }, FENCE.bright()),
        Sight::Head(facing) if blocks => solid(eyes(facing), Colour::BLACK, Colour::YELLOW),
        Sight::Head(_) => outline("@@", Colour::GREEN.bright()),
        Sight::Body(one, other) if blocks => solid(spine(one, other), Colour::BLACK, Colour::GREEN),
        Sight::Body(..) => outline("[]", Colour::GREEN),
        Sight::Tail(_) => outline(if blocks { "▒▒" } else { "::" }, Colour::GREEN),
        Sight::Splat => outline("**", Colour::RED.bright()),
        Sight::Fruit(FruitKind::Lemon, _) => outline("<>", Colour::YELLOW.bright()),
        Sight::Fruit(FruitKind::Banana, _) => outline("))", Colour::YELLOW),
        Sight::Fruit(FruitKind::Pear, _) => outline("oO", Colour::GREEN.bright()),
        Sight::Fruit(FruitKind::Strawberry, _) => outline("<3", Colour::RED.bright()),
        Sight::Pill => outline("()", Colour::CYAN.bright()),
        Sight::Mushroom(Growth::Tip) => solid("__", white, Colour::RED),
        Sight::Mushroom(Growth::Half) => solid("..", white, Colour::RED),
        Sight::Mushroom(Growth::Full) => solid("/\\", white, Colour::RED),
        Sight::Skull { glowing } => solid(
            if glowing { "XX" } else { "xx" },
            Colour::BLACK,
            Colour::WHITE,
        ),
        Sight::Headbanger(Swing::Raised) => solid("T!", white, Colour::MAGENTA),
        Sight::Headbanger(Swing::Midway) => solid("7!", white, Colour::MAGENTA),
        Sight::Headbanger(Swing::Striking) => solid("-!", white, Colour::MAGENTA),
    }
}

/// A line along the body, which tells coils apart where they touch.
fn spine(one: Direction, other: Direction) -> &'static str {
    match Direction::ALL.map(|side| side == one || side == other) {
        [true, true, ..] => "└─",
        [_, true, true, _] => "┌─",
        [.., true, true] => "┐ ",
        [true, .., true] => "┘ ",
        [true, ..] => "│ ",
        _ => "──",
    }
}

fn eyes(facing: Direction) -> &'static str {
    match facing {
        Direction::North => "''",
        Direction::East => " :",
        Direction::South => "..",
        Direction::West => ": ",
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Full,
    Left,
    Right,
}

/// The character for two cells, one above the other.
pub fn half_blocks(upper: Sight, lower: Sight) -> Tile {
    let ((top, top_shape), (bottom, bottom_shape)) = (half_block(upper), half_block(lower));
    // A character has two colours, so beside a narrow thing the other cell's colour fills the rest.
    let (text, ink, ground) = match (top_shape, bottom_shape) {
        (Shape::Full, Shape::Full) if top == Colour::BLACK && bottom == top => {
            (" ", Colour::WHITE, top)
        }
        (Shape::Full, Shape::Full) if top == bottom => ("█", top, Colour::BLACK),
        // With eight colours only the ink can be bright, and black ink would need a coloured ground.
        (Shape::Full, Shape::Full) if top == Colour::BLACK || bottom == bottom.bright() => {
            ("▄", bottom, top)
        }
        (Shape::Full, Shape::Full) => ("▀", top, bottom),
        (Shape::Left, Shape::Full) => ("▘", top, bottom),
        (Shape::Right, Shape::Full) => ("▝", top, bottom),
        (Shape::Full, Shape::Left) => ("▖", bottom, top),
        (Shape::Full, Shape::Right) => ("▗", bottom, top),
        (_, _) if matches!(lower, Sight::Headbanger(_)) => ("▌", bottom, Colour::BLACK),
        (_, _) => ("▌", top, Colour::BLACK),
    };
    Tile {
        text,
        style: Style::new(ink).on(ground),
    }
}

fn half_block(sight: Sight) -> (Colour, Shape) {
    match sight {
        Sight::Nothing | Sight::Fruit(_, Ripeness::Blinking { shown: false }) => {
            (Colour::BLACK, Shape::Full)
        }
        Sight::Fence => (FENCE, Shape::Full),
        Sight::Head(_) => (Colour::WHITE.bright(), Shape::Full),
        Sight::Body(..) | Sight::Tail(_) => (Colour::GREEN, Shape::Full),
        Sight::Splat => (Colour::RED.bright(), Shape::Full),
        Sight::Fruit(..) => (Colour::YELLOW.bright(), Shape::Full),
        Sight::Pill => (Colour::CYAN.bright(), Shape::Full),
        Sight::Mushroom(Growth::Full) => (Colour::RED.bright(), Shape::Left),
        Sight::Mushroom(_) => (Colour::RED, Shape::Left),
        Sight::Skull { .. } => (Colour::WHITE, Shape::Left),
        Sight::Headbanger(Swing::Midway) => (Colour::MAGENTA.bright(), Shape::Right),
        Sight::Headbanger(_) => (Colour::MAGENTA.bright(), Shape::Left),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::guide::legend;

    #[test]
    fn wide_things_differ_in_glyph_and_in_colour() {
        let tiles = legend().map(|thing| wide(thing.sight, true, true));
        for (index, tile) in tiles.iter().enumerate() {
            assert!(
                tiles[..index]
                    .iter()
                    .all(|other| other.text != tile.text && other.style != tile.style)
            );
        }
    }

    #[test]
    fn without_colour_exactly_the_deadly_things_are_solid() {
        for thing in legend() {
            let tile = wide(thing.sight, false, false);
            assert!(tile.text.is_ascii());
            assert_eq!(tile.style.standout, thing.points.is_none());
        }
    }

    #[test]
    fn in_half_blocks_exactly_the_deadly_things_are_narrow() {
        for (upper, lower) in legend()
            .iter()
            .flat_map(|a| legend().map(|b| ((a.sight, a.points), b)))
        {
            let narrow = "▘▝▖▗▌".contains(half_blocks(upper.0, lower.sight).text);
            assert_eq!(narrow, upper.1.is_none() || lower.points.is_none());
        }
    }
}
