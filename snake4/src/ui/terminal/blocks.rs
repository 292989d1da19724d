//! The tiles for the half-block view, in which each character shows two cells.
//!
//! A hazard fills its half of the character. A fruit is a superscript or subscript digit, from 1 for
//! the least valuable to 4, and the pill is a plus sign. A character has only two colours, so food
//! that shares one with something else is drawn as a plain block of its colour.

use common::terminal::style::{Colour, Style};

use super::appearance::{Appearance, Glyphs};
use super::palette::{self, FENCE, HEADBANGER, MUSHROOM, TEXT};
use super::tiles::{Tile, body_colour};
use crate::game::{FruitKind, Growth, Position, Ripeness, Sight, Swing};

/// The splat, centred on the place of death. Any block of colour would look like a hazard.
pub const BURST: [&str; 3] = ["\\|/", "-*-", "/|\\"];

/// The tile that shows `upper` at `cell`, and `lower` in the cell under it.
pub fn tile(upper: Sight, lower: Sight, cell: Position, appearance: Appearance) -> Tile {
    let below = Position {
        y: cell.y + 1,
        ..cell
    };
    let alone = |sight, half, colour| match food_symbols(sight) {
        Some(symbols) if appearance.glyphs == Glyphs::Unicode => Tile {
            text: symbols[half],
            style: if appearance.has_256_colours {
                palette::on_background(colour).bold()
            } else {
                // A symbol this small needs contrast, which a theme only promises for plain text.
                palette::PLAIN
            },
        },
        _ => Tile::new(["▀", "▄"][half], colour),
    };
    let shared = |text, foreground, background| Tile {
        text,
        style: Style::new(foreground).on(background),
    };
    match (colour(upper, cell), colour(lower, below)) {
        (None, None) => Tile::new(" ", TEXT),
        (Some(top), None) => alone(upper, 0, top),
        (None, Some(bottom)) => alone(lower, 1, bottom),
        // With eight colours only the foreground can be bright, so it gets the bright half.
        (Some(top), Some(bottom)) if top == bottom => shared("█", top, top),
        (Some(top), Some(bottom)) if bottom.is_bright() && !top.is_bright() => {
            shared("▄", bottom, top)
        }
        (Some(top), Some(bottom)) => shared("▀", top, bottom),
    }
}

/// The symbols for food in the upper and in the lower half of a character.
fn food_symbols(sight: Sight) -> Option<[&'static str; 2]> {
    Some(match sight {
        Sight::Fruit(FruitKind::Lemon, _) => ["¹", "₁"],
        Sight::Fruit(FruitKind::Banana, _) => ["²", "₂"],
        Sight::Fruit(FruitKind::Pear, _) => ["³", "₃"],
        Sight::Fruit(FruitKind::Strawberry, _) => ["⁴", "₄"],
        Sight::Pill => ["⁺", "₊"],
        _ => return None,
    })
}

/// The colour of `sight` as a block, or `None` if the cell looks empty.
///
/// Food is pale and hazards are not, so that players with red-green colour blindness can tell them apart.
/// With fewer than 256 colours, all food is white.
fn colour(sight: Sight, cell: Position) -> Option<Colour> {
    let food = |finer| Colour::WHITE.with_256(finer);
    Some(match sight {
        Sight::Nothing | Sight::Fruit(_, Ripeness::Blinking { shown: false }) => return None,
        // It is drawn separately, as `BURST`.
        Sight::Splat => return None,
        Sight::Fence => FENCE,
        // With fewer than 256 colours, a white head would look like food.
        Sight::Head(_) => Colour::CYAN.bright().with_256(231),
        Sight::Body(_, onward) | Sight::Tail(onward) => body_colour(onward, cell),
        Sight::Fruit(FruitKind::Lemon, _) => food(228),
        Sight::Fruit(FruitKind::Banana, _) => food(216),
        Sight::Fruit(FruitKind::Pear, _) => food(156),
        Sight::Fruit(FruitKind::Strawberry, _) => food(219),
        Sight::Pill => food(153),
        Sight::Mushroom(Growth::Full) => Colour::RED.bright().with_256(196),
        Sight::Mushroom(_) => MUSHROOM,
        Sight::Skull { .. } => Colour::YELLOW.with_256(247),
        Sight::Headbanger(Swing::Striking) => HEADBANGER.with_256(207),
        Sight::Headbanger(_) => HEADBANGER,
    })
}

#[cfg(test)]
mod colour_blindness;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::guide::legend;
    use common::direction::Direction::{East, North, South, West};

    const CELL: Position = Position { x: 4, y: 4 };

    #[test]
    fn hazards_fill_their_cell_and_each_food_has_its_own_symbol() {
        let texts =
            legend().map(|thing| tile(thing.sight, Sight::Nothing, CELL, Appearance::FULL).text);
        assert_eq!(texts.concat(), "¹²³⁴⁺▀▀▀");
    }

    #[test]
    fn a_shared_character_shows_each_cell_in_its_own_colour_and_no_more() {
        let sights = legend().map(|thing| thing.sight).into_iter();
        let sights: Vec<_> = sights
            .chain([Sight::Body(East, West), Sight::Head(East), Sight::Fence])
            .collect();
        for (&upper, &lower) in sights
            .iter()
            .flat_map(|upper| sights.iter().map(move |lower| (upper, lower)))
        {
            let Tile { text, style } = tile(upper, lower, CELL, Appearance::FULL);
            let halves = match text {
                "▀" => [style.foreground, style.background],
                "▄" => [style.background, style.foreground],
                "█" => [style.foreground; 2],
                other => panic!("{other}"),
            };
            assert_eq!(
                halves.map(Some),
                [colour(upper, CELL), colour(lower, Position { x: 4, y: 5 })]
            );
        }
    }

    #[test]
    fn stretches_of_body_side_by_side_differ_even_in_eight_colours() {
        let is_bright = |sight, x, y| colour(sight, Position { x, y }).unwrap().is_bright();
        let (across, down) = (Sight::Body(East, West), Sight::Body(North, South));
        assert_ne!(is_bright(across, 4, 4), is_bright(across, 4, 5));
        assert_ne!(is_bright(down, 4, 4), is_bright(down, 5, 4));
    }
}
