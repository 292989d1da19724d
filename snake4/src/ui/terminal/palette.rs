//! The colours of the terminal front end.
//!
//! A terminal's theme sets colours 0 to 15, and may well make "black" nearly white. The colours from
//! 16 up are fixed. Text in one kind on a background of the other can be invisible, so the two are
//! never mixed. With 256 colours everything is drawn in fixed ones, including blank cells. With fewer,
//! everything is drawn in the theme's. The theme may then be light, so bright yellow and bright white
//! are not used for text on its background.
//!
//! So every colour here needs `with_256`, and every style must be built on [`BACKGROUND`] or on
//! another colour from here. Colours 16 to 21 are avoided, because base16 themes redefine them.

use common::terminal::screen::Screen;
use common::terminal::style::{Colour, Style};

pub const BACKGROUND: Colour = Colour::BLACK.with_256(232);
pub const TEXT: Colour = Colour::WHITE.with_256(252);
pub const WHITE: Colour = Colour::WHITE.bright().with_256(231);

/// The fence is blue because brown, as in the window, could be mistaken for food.
pub const FENCE: Colour = Colour::BLUE.bright().with_256(61);
pub const SNAKE: Colour = Colour::GREEN.with_256(34);
pub const SPLAT: Colour = Colour::RED.bright().with_256(203);
pub const MUSHROOM: Colour = Colour::RED.with_256(160);
pub const HEADBANGER: Colour = Colour::MAGENTA.bright().with_256(201);

pub const PLAIN: Style = on_background(TEXT);
pub const STANDOUT: Style = Style {
    standout: true,
    ..PLAIN
};
pub const NAME: Style = on_background(Colour::GREEN.bright().with_256(46)).bold();
pub const HINT: Style = on_background(Colour::CYAN.with_256(44));
pub const EMPHASIS: Style = on_background(TEXT.with_256(226));
pub const WARNING: Style = on_background(SPLAT).bold();

/// The style for `foreground` on the game's background.
pub const fn on_background(foreground: Colour) -> Style {
    Style::new(foreground).on(BACKGROUND)
}

/// Fills the screen with [`BACKGROUND`]. `Screen::erase` would use the theme's black instead.
pub fn clear(screen: &mut Screen) {
    let blanks = " ".repeat(screen.size().columns);
    for row in 0..screen.size().rows {
        screen.print(row, 0, &blanks, PLAIN);
    }
}
