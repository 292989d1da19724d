//! How each thing looks at two columns a cell.
//!
//! Food and deadly things differ in shape as well as colour, for players who cannot tell red from
//! green and for terminals that have neither: deadly things are solid, and food is an outline.

use common::direction::Direction;
use common::style::{Colour, Style};

use super::look::{Glyphs, Look};
use crate::game::{FruitKind, Growth, Position, Ripeness, Sight, Swing};

/// Brown, as in the window, would pass for food.
pub const FENCE: Colour = Colour::BLUE.bright().or_finer(61);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    pub text: &'static str,
    pub style: Style,
}

impl Tile {
    pub const fn new(text: &'static str, ink: Colour) -> Self {
        Self {
            text,
            style: Style::new(ink),
        }
    }
}

/// A shade for runs across and another for runs up or down, each lighter on even lines than on odd
/// ones, so that coils that touch always differ.
pub fn coil_colour(onward: Direction, Position { x, y }: Position) -> Colour {
    let (line, [light, dark]) = match onward {
        Direction::East | Direction::West => (y, [76, 28]),
        Direction::North | Direction::South => (x, [40, 29]),
    };
    if line % 2 == 0 {
        Colour::GREEN.bright().or_finer(light)
    } else {
        Colour::GREEN.or_finer(dark)
    }
}

/// The colour of something to eat.
pub fn food_colour(sight: Sight) -> Option<Colour> {
    Some(match sight {
        Sight::Fruit(FruitKind::Lemon, _) => Colour::YELLOW.bright().or_finer(227),
        Sight::Fruit(FruitKind::Banana, _) => Colour::YELLOW.or_finer(214),
        Sight::Fruit(FruitKind::Pear, _) => Colour::GREEN.bright().or_finer(156),
        Sight::Fruit(FruitKind::Strawberry, _) => Colour::RED.bright().or_finer(211),
        Sight::Pill => Colour::CYAN.bright().or_finer(87),
        _ => return None,
    })
}

pub fn wide(sight: Sight, place: Position, Look { glyphs, colour, .. }: Look) -> Tile {
    let (outline, utf8) = (Tile::new, glyphs > Glyphs::Ascii);
    let food = |text: &'static str| Tile::new(text, food_colour(sight).unwrap_or(Colour::WHITE));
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
        Sight::Fence => outline(if utf8 { "▒▒" } else { "##" }, FENCE),
        Sight::Head(facing) if blocks => {
            solid(eyes(facing), Colour::BLACK, Colour::YELLOW.or_finer(220))
        }
        Sight::Head(_) => outline("@@", white),
        Sight::Body(one, other) if blocks => solid(spine(one, other), Colour::BLACK, Colour::GREEN),
        Sight::Body(_, onward) if colour => outline("[]", coil_colour(onward, place)),
        Sight::Body(..) => outline("[]", Colour::GREEN),
        Sight::Tail(_) => outline(if blocks { "▒▒" } else { "::" }, Colour::GREEN),
        Sight::Splat => outline("**", Colour::RED.bright()),
        Sight::Fruit(FruitKind::Lemon, _) => food("<>"),
        Sight::Fruit(FruitKind::Banana, _) => food("))"),
        Sight::Fruit(FruitKind::Pear, _) => food("oO"),
        Sight::Fruit(FruitKind::Strawberry, _) => food("<3"),
        Sight::Pill => food("()"),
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

/// For the edge of a scrolling view: the way to something that is out of it, and what that is worth.
pub fn pointer(sight: Sight, side: Direction, look: Look) -> Option<Tile> {
    const UNICODE: [[&str; 6]; 4] = [
        ["↑1", "↑2", "↑3", "↑4", "↑+", "↑!"],
        ["1→", "2→", "3→", "4→", "+→", "!→"],
        ["↓1", "↓2", "↓3", "↓4", "↓+", "↓!"],
        ["←1", "←2", "←3", "←4", "←+", "←!"],
    ];
    // Not `<`, with which the third would be a strawberry.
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
    let texts = if look.glyphs == Glyphs::Ascii {
        ASCII
    } else {
        UNICODE
    };
    let ink = food_colour(sight).unwrap_or(Colour::MAGENTA.bright());
    Some(Tile::new(texts[side as usize][kind], ink))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::guide::legend;

    #[test]
    fn wide_things_differ_in_glyph_and_in_colour() {
        let tiles = legend().map(|thing| wide(thing.sight, Position { x: 0, y: 0 }, Look::FULL));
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
                Look {
                    glyphs: Glyphs::Ascii,
                    colour: false,
                    ..Look::FULL
                },
            );
            assert!(tile.text.is_ascii());
            assert_eq!(tile.style.standout, thing.points.is_none());
        }
    }
}
