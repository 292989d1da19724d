//! The colours of the game, which `SNAKE_COLOURS` sets with any of the items in
//! `wall=cyan/black,head=red,body=green,bug=white`.

use std::fmt;

use common::error::Result;
use common::process::environment;
use common::terminal::style::{Colour, Style};

pub const VARIABLE: &str = "SNAKE_COLOURS";
/// The things that can be given a colour.
pub const PARTS: [&str; 4] = ["wall", "head", "body", "bug"];
/// The colours and their names, in the order of their numbers.
pub const NAMED: [(&str, Colour); 8] = [
    ("black", Colour::BLACK),
    ("red", Colour::RED),
    ("green", Colour::GREEN),
    ("yellow", Colour::YELLOW),
    ("blue", Colour::BLUE),
    ("magenta", Colour::MAGENTA),
    ("cyan", Colour::CYAN),
    ("white", Colour::WHITE),
];

/// A style for each of [`PARTS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colours(pub [Style; 4]);

impl Default for Colours {
    fn default() -> Self {
        Self(
            [Colour::CYAN, Colour::RED, Colour::GREEN, Colour::WHITE]
                .map(|colour| Style::new(colour).bold()),
        )
    }
}

impl Colours {
    pub fn from_environment() -> Result<Self> {
        const EXPECTED: &str = "like wall=cyan/black,head=red,body=green,bug=white \
                                (black, red, green, yellow, blue, magenta, cyan or white)";
        Ok(environment::parsed(VARIABLE, EXPECTED, Self::parse)?.unwrap_or_default())
    }

    /// Parses a value of `SNAKE_COLOURS`. The parts that it does not name keep their defaults.
    pub fn parse(text: &str) -> Option<Self> {
        let mut colours = Self::default();
        for item in text.split(',').filter(|item| !item.trim().is_empty()) {
            let (part, pair) = item.split_once('=')?;
            let (foreground, background) = pair.split_once('/').unwrap_or((pair, "black"));
            let part = PARTS
                .iter()
                .position(|name| name.eq_ignore_ascii_case(part.trim()))?;
            colours.0[part] = Style::new(parse_colour(foreground)?)
                .on(parse_colour(background)?)
                .bold();
        }
        Some(colours)
    }
}

/// Writes the value of `SNAKE_COLOURS` that gives these colours.
impl fmt::Display for Colours {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut separator = "";
        for (part, style) in PARTS.into_iter().zip(self.0) {
            let (foreground, background) = (name(style.foreground), name(style.background));
            write!(f, "{separator}{part}={foreground}/{background}")?;
            separator = ",";
        }
        Ok(())
    }
}

/// Parses a colour's name or its number.
pub fn parse_colour(text: &str) -> Option<Colour> {
    let text = text.trim();
    for (number, (name, colour)) in NAMED.into_iter().enumerate() {
        if name.eq_ignore_ascii_case(text) || text == number.to_string() {
            return Some(colour);
        }
    }
    None
}

/// The name of one of the [`NAMED`] colours.
pub fn name(colour: Colour) -> &'static str {
    NAMED
        .iter()
        .find(|&&(_, named)| named == colour)
        .map_or("", |&(name, _)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_that_are_not_named_keep_their_colours() {
        let colours = Colours::parse("bug=Yellow/blue, head=5").unwrap();
        assert_eq!(
            colours.to_string(),
            "wall=cyan/black,head=magenta/black,body=green/black,bug=yellow/blue"
        );
    }

    #[test]
    fn unknown_parts_and_colours_are_refused() {
        for text in [
            "red",
            "tail=red",
            "wall=pink",
            "wall=",
            "wall=red/",
            "wall=8",
            "wall=red/blue/green",
        ] {
            assert_eq!(Colours::parse(text), None, "{text}");
        }
    }
}
