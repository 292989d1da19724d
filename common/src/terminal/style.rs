//! Colours and emphasis of text on a [`Screen`](super::screen::Screen).

/// A colour, as two numbers: one for a terminal with up to 16 colours, and one for a terminal with 256.
///
/// The user's theme decides what the first 16 colours look like, so "black" may be nearly white.
/// The other 240 are fixed. Never draw one kind on a background of the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(u8, u8);

impl Colour {
    /// The theme's black.
    pub const BLACK: Self = Self::numbered(0);
    /// The theme's red.
    pub const RED: Self = Self::numbered(1);
    /// The theme's green.
    pub const GREEN: Self = Self::numbered(2);
    /// The theme's yellow.
    pub const YELLOW: Self = Self::numbered(3);
    /// The theme's blue.
    pub const BLUE: Self = Self::numbered(4);
    /// The theme's magenta.
    pub const MAGENTA: Self = Self::numbered(5);
    /// The theme's cyan.
    pub const CYAN: Self = Self::numbered(6);
    /// The theme's white.
    pub const WHITE: Self = Self::numbered(7);

    const BRIGHT: u8 = 8;

    const fn numbered(number: u8) -> Self {
        Self(number, number)
    }

    /// The lighter shade. A terminal with eight colours shows it as bold, or not at all.
    pub const fn bright(self) -> Self {
        Self::numbered(self.0 | Self::BRIGHT)
    }

    /// This colour, except that a terminal with 256 colours shows colour `number`.
    pub const fn with_256(self, number: u8) -> Self {
        Self(self.0, number)
    }

    /// Whether this is one of the eight lighter shades.
    pub const fn is_bright(self) -> bool {
        self.0 & Self::BRIGHT != 0
    }

    /// The colour's number on a terminal that has `palette` colours.
    pub const fn among(self, palette: usize) -> u8 {
        match palette {
            256.. => self.1,
            16.. => self.0,
            _ => self.0 & !Self::BRIGHT,
        }
    }
}

/// How a character is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// The colour of the character.
    pub foreground: Colour,
    /// The colour of the rest of its cell.
    pub background: Colour,
    /// Whether the character is bold.
    pub bold: bool,
    /// Whether it is in the terminal's standout mode, which is usually reverse video.
    pub standout: bool,
}

impl Style {
    /// White on black.
    pub const PLAIN: Self = Self::new(Colour::WHITE);
    /// White on black, in standout mode.
    pub const STANDOUT: Self = Self {
        standout: true,
        ..Self::PLAIN
    };

    /// `foreground` on black.
    pub const fn new(foreground: Colour) -> Self {
        Self {
            foreground,
            background: Colour::BLACK,
            bold: false,
            standout: false,
        }
    }

    /// This style on another background.
    pub const fn on(self, background: Colour) -> Self {
        Self { background, ..self }
    }

    /// This style in bold.
    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }
}
