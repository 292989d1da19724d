//! Colours and emphasis of text on a [`Screen`](crate::screen::Screen).

/// A colour by its number on the terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub(crate) u8);

impl Colour {
    pub const BLACK: Self = Self(0);
    pub const RED: Self = Self(1);
    pub const GREEN: Self = Self(2);
    pub const YELLOW: Self = Self(3);
    pub const BLUE: Self = Self(4);
    pub const MAGENTA: Self = Self(5);
    pub const CYAN: Self = Self(6);
    pub const WHITE: Self = Self(7);

    const BRIGHT: u8 = 8;

    /// The lighter shade. A terminal with eight colours shows it as bold, or not at all.
    pub const fn bright(self) -> Self {
        Self(self.0 | Self::BRIGHT)
    }

    const fn basic(self) -> Self {
        Self(self.0 & !Self::BRIGHT)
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

    pub(crate) fn in_eight_colours(self) -> Self {
        Self {
            foreground: self.foreground.basic(),
            background: self.background.basic(),
            bold: self.bold || self.foreground != self.foreground.basic(),
            ..self
        }
    }
}
