//! The digits' colours, and `GREEDOPTS`: a colour letter for each digit, optionally followed by `:p`.

use std::os::unix::ffi::OsStrExt;

use common::process::environment;
use common::terminal::style::{Colour, Style};

const DIGITS: usize = 9;
const FIRST_COLOURS: [Colour; 5] = [
    Colour::YELLOW,
    Colour::RED,
    Colour::GREEN,
    Colour::CYAN,
    Colour::MAGENTA,
];

#[derive(Debug, PartialEq, Eq)]
pub struct Palette {
    styles: [Style; DIGITS],
    pub starts_highlighted: bool,
}

impl Palette {
    /// Every digit is white.
    pub const PLAIN: Self = Self {
        styles: [Style::PLAIN; DIGITS],
        starts_highlighted: false,
    };

    pub fn from_environment() -> Self {
        Self::parse(
            environment::variable("GREEDOPTS")
                .unwrap_or_default()
                .as_bytes(),
        )
    }

    /// Every value is valid. A byte that is not a colour letter leaves its digit's colour as it is.
    pub fn parse(greedopts: &[u8]) -> Self {
        let colon = greedopts
            .iter()
            .position(|&byte| byte == b':')
            .unwrap_or(greedopts.len());
        let (letters, flags) = greedopts.split_at(colon);
        let chosen = |index| letters.get(index).copied().and_then(style_of_letter);
        let styles = std::array::from_fn(|index| {
            // As in the original, 6 to 9 borrow the colours of 1 to 4 even after those were changed.
            let slot = index % FIRST_COLOURS.len();
            let colour = chosen(slot).map_or(FIRST_COLOURS[slot], |style| style.foreground);
            chosen(index).unwrap_or(Style {
                bold: index != slot,
                ..Style::new(colour)
            })
        });
        Self {
            styles,
            starts_highlighted: flags.contains(&b'p'),
        }
    }

    pub fn style(&self, digit: u8) -> Style {
        self.styles[usize::from(digit) - 1]
    }
}

fn style_of_letter(letter: u8) -> Option<Style> {
    let colour = match letter.to_ascii_lowercase() {
        b'r' => Colour::RED,
        b'g' => Colour::GREEN,
        b'y' => Colour::YELLOW,
        b'b' => Colour::BLUE,
        b'm' => Colour::MAGENTA,
        b'c' => Colour::CYAN,
        b'w' => Colour::WHITE,
        _ => return None,
    };
    Some(Style {
        bold: letter.is_ascii_uppercase(),
        ..Style::new(colour)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_letter_also_colours_the_sixes() {
        let palette = Palette::parse(b"b");
        assert_eq!(palette.style(1), Style::new(Colour::BLUE));
        assert_eq!(palette.style(6), Style::new(Colour::BLUE).bold());
        assert_eq!(palette.style(7), Style::new(Colour::RED).bold());
    }

    #[test]
    fn other_bytes_skip_their_position() {
        let palette = Palette::parse(b"x\xffW   m");
        assert_eq!(palette.style(2), Style::new(Colour::RED));
        assert_eq!(palette.style(3), Style::new(Colour::WHITE).bold());
        assert_eq!(palette.style(7), Style::new(Colour::MAGENTA));
    }

    #[test]
    fn letters_past_the_ninth_are_ignored() {
        assert_eq!(
            Palette::parse(&b"rgb".repeat(9)),
            Palette::parse(b"rgbrgbrgb")
        );
    }

    #[test]
    fn p_counts_only_after_the_colon() {
        assert!(Palette::parse(b"r:x:p").starts_highlighted);
        assert!(!Palette::parse(b"p:P").starts_highlighted);
    }
}
