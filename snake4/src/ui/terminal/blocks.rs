//! How things look in half blocks, where a character is two cells and has two colours.
//!
//! What kills fills its cell. Food is a small figure, raised or lowered into its own cell, which is
//! higher the more it is worth. Where food shares a character it can only be a block of its colour.

use common::style::{Colour, Style};

use super::look::Glyphs;
use super::tiles::{FENCE, Tile, coil_colour, food_colour};
use crate::game::{FruitKind, Growth, Position, Ripeness, Sight, Swing};

/// The character for the cell at `place` and the one under it.
pub fn tile(upper: Sight, lower: Sight, place: Position, glyphs: Glyphs) -> Tile {
    let top = colour(upper, place);
    let bottom = colour(
        lower,
        Position {
            y: place.y + 1,
            ..place
        },
    );
    let figure = |sight: Sight, half: usize| {
        let texts = figures(sight).filter(|_| glyphs == Glyphs::Unicode)?;
        Some(Tile {
            text: texts[half],
            style: Style::new(food_colour(sight)?).bold(),
        })
    };
    let block = |text: &'static str, ink: Colour, ground: Colour| Tile {
        text,
        style: Style::new(ink).on(ground),
    };
    match (top, bottom) {
        (None, None) => Tile::new(" ", Colour::WHITE),
        (Some(top), None) => figure(upper, 0).unwrap_or(Tile::new("▀", top)),
        (None, Some(bottom)) => figure(lower, 1).unwrap_or(Tile::new("▄", bottom)),
        // With eight colours only the ink can be bright.
        (Some(top), Some(bottom)) if top == bottom => block("█", top, top),
        (Some(top), Some(bottom)) if bottom.is_bright() && !top.is_bright() => {
            block("▄", bottom, top)
        }
        (Some(top), Some(bottom)) => block("▀", top, bottom),
    }
}

/// For the upper cell and for the lower.
fn figures(sight: Sight) -> Option<[&'static str; 2]> {
    Some(match sight {
        Sight::Fruit(FruitKind::Lemon, _) => ["¹", "₁"],
        Sight::Fruit(FruitKind::Banana, _) => ["²", "₂"],
        Sight::Fruit(FruitKind::Pear, _) => ["³", "₃"],
        Sight::Fruit(FruitKind::Strawberry, _) => ["⁴", "₄"],
        Sight::Pill => ["⁺", "₊"],
        _ => return None,
    })
}

/// The colour that fills the cell. With few colours all food is yellow, which nothing deadly is.
fn colour(sight: Sight, place: Position) -> Option<Colour> {
    let food = |finer: u8| Colour::YELLOW.bright().or_finer(finer);
    Some(match sight {
        Sight::Nothing | Sight::Fruit(_, Ripeness::Blinking { shown: false }) => return None,
        Sight::Fence => FENCE,
        // With few colours, white is the skull's.
        Sight::Head(_) => Colour::CYAN.bright().or_finer(231),
        Sight::Body(_, onward) | Sight::Tail(onward) => coil_colour(onward, place),
        Sight::Fruit(FruitKind::Lemon, _) => food(227),
        Sight::Fruit(FruitKind::Banana, _) => food(214),
        Sight::Fruit(FruitKind::Pear, _) => food(156),
        Sight::Fruit(FruitKind::Strawberry, _) => food(211),
        Sight::Pill => food(87),
        Sight::Splat | Sight::Mushroom(Growth::Full) => Colour::RED.bright().or_finer(196),
        Sight::Mushroom(_) => Colour::RED.or_finer(160),
        Sight::Skull { .. } => Colour::WHITE.or_finer(247),
        Sight::Headbanger(Swing::Striking) => Colour::MAGENTA.bright().or_finer(207),
        Sight::Headbanger(_) => Colour::MAGENTA.bright().or_finer(201),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::guide::legend;
    use common::direction::Direction::{East, North, South, West};

    const PLACE: Position = Position { x: 4, y: 4 };

    #[test]
    fn what_kills_fills_its_cell_and_each_food_has_a_figure_of_its_own() {
        let texts =
            legend().map(|thing| tile(thing.sight, Sight::Nothing, PLACE, Glyphs::Unicode).text);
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
            let Tile { text, style } = tile(upper, lower, PLACE, Glyphs::Unicode);
            let halves = match text {
                "▀" => [style.foreground, style.background],
                "▄" => [style.background, style.foreground],
                "█" => [style.foreground; 2],
                other => panic!("{other}"),
            };
            assert_eq!(
                halves.map(Some),
                [colour(upper, PLACE), colour(lower, Position { x: 4, y: 5 })]
            );
        }
    }

    #[test]
    fn coils_that_touch_differ_even_in_eight_colours() {
        let is_bright = |sight, x, y| colour(sight, Position { x, y }).unwrap().is_bright();
        let (across, down) = (Sight::Body(East, West), Sight::Body(North, South));
        assert_ne!(is_bright(across, 4, 4), is_bright(across, 4, 5));
        assert_ne!(is_bright(down, 4, 4), is_bright(down, 5, 4));
    }
}
