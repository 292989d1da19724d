//! Colours and emphasis of text on a [`Screen`](crate::screen::Screen).

/// A colour by its number on the terminal: among 16, and among 256.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(u8, u8);

impl Colour {
    pub const BLACK: Self = Self::numbered(0);
    pub const RED: Self = Self::numbered(1);
    pub const GREEN: Self = Self::numbered(2);
    pub const YELLOW: Self = Self::numbered(3);
    pub const BLUE: Self = Self::numbered(4);
    pub const MAGENTA: Self = Self::numbered(5);
    pub const CYAN: Self = Self::numbered(6);
    pub const WHITE: Self = Self::numbered(7);

    const BRIGHT: u8 = 8;

    const fn numbered(number: u8) -> Self {
        Self(number, number)
    }

    /// The lighter shade. A terminal with eight colours shows it as bold, or not at all.
    pub const fn bright(self) -> Self {
        Self::numbered(self.0 | Self::BRIGHT)
    }

    /// This colour, but `number` on a terminal that has 256.
    pub const fn or_finer(self, number: u8) -> Self {
        Self(self.0, number)
    }

    pub const fn is_bright(self) -> bool {
        self.0 & Self::BRIGHT != 0
    }

    /// Its number on a terminal with this many colours.
    pub(crate) const fn among(self, palette: i32) -> u8 {
        match palette {
            256.. => self.1,
            16.. => self.0,
            _ => self.0 & !Self::BRIGHT,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub foreground: Colour,
    pub background: Colour,
    pub bold: bool,
    pub standout: bool,
}

impl Style {
    pub const PLAIN: Self = Self::new(Colour::WHITE);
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

    pub const fn on(self, background: Colour) -> Self {
        Self { background, ..self }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }
}
