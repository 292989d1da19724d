//! The tiles for the view with two columns per cell.
//!
//! Hazards have a solid background and food does not. That tells them apart on a monochrome
//! terminal, and for players who cannot tell red from green.

use common::direction::Direction;
use common::terminal::style::{Colour, Style};

use super::appearance::{Appearance, Glyphs};
use super::palette::{self, BACKGROUND, FENCE, HEADBANGER, MUSHROOM, SNAKE, SPLAT, TEXT, WHITE};
use crate::game::{FruitKind, Growth, Position, Ripeness, Sight, Swing};

/// The unit in which the board is drawn: one cell in the wide view, or two in half blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    pub text: &'static str,
    pub style: Style,
}

impl Tile {
    pub const fn new(text: &'static str, foreground: Colour) -> Self {
        Self {
            text,
            style: palette::on_background(foreground),
        }
    }
}

/// The shade of green for a part of the snake's body that leads in the direction `onward`.
///
/// The shade alternates from one row or column to the next, so that two stretches of the body that
/// lie side by side always differ.
pub fn body_colour(onward: Direction, Position { x, y }: Position) -> Colour {
    let (line, [light, dark]) = match onward {
        Direction::East | Direction::West => (y, [76, 28]),
        Direction::North | Direction::South => (x, [40, 29]),
    };
    if line % 2 == 0 {
        Colour::GREEN.bright().with_256(light)
    } else {
        Colour::GREEN.with_256(dark)
    }
}

/// Returns `None` if `sight` is not food.
fn food_colour(sight: Sight) -> Option<Colour> {
    Some(match sight {
        Sight::Fruit(FruitKind::Lemon, _) => TEXT.with_256(227),
        Sight::Fruit(FruitKind::Banana, _) => Colour::YELLOW.with_256(214),
        Sight::Fruit(FruitKind::Pear, _) => Colour::GREEN.bright().with_256(156),
        Sight::Fruit(FruitKind::Strawberry, _) => Colour::RED.bright().with_256(211),
        Sight::Pill => Colour::CYAN.with_256(87),
        _ => return None,
    })
}

/// The tile that shows `sight` at `cell`.
pub fn wide(sight: Sight, cell: Position, Appearance { glyphs, colour, .. }: Appearance) -> Tile {
    let (outline, utf8) = (Tile::new, glyphs != Glyphs::Ascii);
    let food = |text| Tile::new(text, food_colour(sight).unwrap_or(TEXT));
    let solid = |text, foreground, background| Tile {
        text,
        style: if colour {
            Style::new(foreground).on(background)
        } else {
            palette::STANDOUT
        },
    };
    let blocks = utf8 && colour;
    match sight {
        Sight::Nothing | Sight::Fruit(_, Ripeness::Blinking { shown: false }) => {
            outline("  ", TEXT)
        }
        Sight::Fence => outline(if utf8 { "▒▒" } else { "##" }, FENCE),
        Sight::Head(facing) if blocks => {
            solid(eyes(facing), BACKGROUND, Colour::YELLOW.with_256(220))
        }
        Sight::Head(_) => outline("@@", TEXT.with_256(231)),
        Sight::Body(one, other) if blocks => solid(spine(one, other), BACKGROUND, SNAKE),
        Sight::Body(_, onward) if colour => outline("[]", body_colour(onward, cell)),
        Sight::Body(..) => outline("[]", SNAKE),
        Sight::Tail(_) => outline(if blocks { "▒▒" } else { "::" }, SNAKE),
        Sight::Splat => outline("**", SPLAT),
        Sight::Fruit(FruitKind::Lemon, _) => food("<>"),
        Sight::Fruit(FruitKind::Banana, _) => food("))"),
        Sight::Fruit(FruitKind::Pear, _) => food("oO"),
        Sight::Fruit(FruitKind::Strawberry, _) => food("<3"),
        Sight::Pill => food("()"),
        Sight::Mushroom(Growth::Tip) => solid("__", WHITE, MUSHROOM),
        Sight::Mushroom(Growth::Half) => solid("..", WHITE, MUSHROOM),
        Sight::Mushroom(Growth::Full) => solid("/\\", WHITE, MUSHROOM),
        Sight::Skull { glowing } => solid(if glowing { "XX" } else { "xx" }, BACKGROUND, TEXT),
        Sight::Headbanger(Swing::Raised) => solid("T!", WHITE, Colour::MAGENTA.with_256(163)),
        Sight::Headbanger(Swing::Midway) => solid("7!", WHITE, Colour::MAGENTA.with_256(163)),
        Sight::Headbanger(Swing::Striking) => solid("-!", WHITE, Colour::MAGENTA.with_256(163)),
    }
}

/// A line along the body, which shows its path where it touches itself.
fn spine(one: Direction, other: Direction) -> &'static str {
    use Direction::{East, North, South, West};
    match (one, other) {
        (North, East) | (East, North) => "└─",
        (South, East) | (East, South) => "┌─",
        (South, West) | (West, South) => "┐ ",
        (North, West) | (West, North) => "┘ ",
        (North | South, North | South) => "│ ",
        (East | West, East | West) => "──",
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

/// A marker for the edge of a scrolling view, which points to something beyond that `side`.
///
/// Fruit is marked 1 to 4, the pill `+` and the headbanger `!`. Other things get no marker.
pub fn pointer(sight: Sight, side: Direction, appearance: Appearance) -> Option<Tile> {
    const UNICODE: [[&str; 6]; 4] = [
        ["↑1", "↑2", "↑3", "↑4", "↑+", "↑!"],
        ["1→", "2→", "3→", "4→", "+→", "!→"],
        ["↓1", "↓2", "↓3", "↓4", "↓+", "↓!"],
        ["←1", "←2", "←3", "←4", "←+", "←!"],
    ];
    // Braces are used because `<3` is the tile of a strawberry.
    const ASCII: [[&str; 6]; 4] = [
        ["^1", "^2", "^3", "^4", "^+", "^!"],
        ["1}", "2}", "3}", "4}", "+}", "!}"],
        ["v1", "v2", "v3", "v4", "v+", "v!"],
        ["{1", "{2", "{3", "{4", "{+", "{!"],
    ];
    let kind = match sight {
        Sight::Fruit(_, Ripeness::Blinking { shown: false }) => return None,
        Sight::Fruit(kind, _) => kind as usize - 1,
        Sight::Pill => 4,
        Sight::Headbanger(_) => 5,
        _ => return None,
    };
    let texts = if appearance.glyphs == Glyphs::Ascii {
        ASCII
    } else {
        UNICODE
    };
    let foreground = food_colour(sight).unwrap_or(HEADBANGER);
    Some(Tile::new(texts[side as usize][kind], foreground))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::guide::legend;

    #[test]
    fn wide_things_differ_in_glyph_and_in_colour() {
        let tiles =
            legend().map(|thing| wide(thing.sight, Position { x: 0, y: 0 }, Appearance::FULL));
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
            let tile = wide(
                thing.sight,
                Position { x: 0, y: 0 },
                Appearance {
                    glyphs: Glyphs::Ascii,
                    colour: false,
                    ..Appearance::FULL
                },
            );
            assert!(tile.text.is_ascii());
            assert_eq!(tile.style.standout, thing.points.is_none());
        }
    }
}
