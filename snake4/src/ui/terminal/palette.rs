//! The colours of the terminal front end.
//!
//! A terminal's theme sets colours 0 to 15, and may well make "black" nearly white. The colours from
//! 16 up are fixed. Text in one kind on a background of the other can be invisible, so the two are
//! never mixed. With 256 colours everything is drawn in fixed ones, including blank cells. With fewer,
//! everything is drawn in the theme's. The theme may then be light, so bright yellow and bright white
//! are not used for text on its background.
//!
//! So every colour here needs `or_finer`, and every style must be built on [`BACKGROUND`] or on
//! another colour from here. Colours 16 to 21 are avoided, because base16 themes redefine them.

use std::iter;

use common::screen::Screen;
use common::style::{Colour, Style};

pub const BACKGROUND: Colour = Colour::BLACK.or_finer(232);
pub const TEXT: Colour = Colour::WHITE.or_finer(252);
pub const WHITE: Colour = Colour::WHITE.bright().or_finer(231);

/// The fence is blue because brown, as in the window, could be mistaken for food.
pub const FENCE: Colour = Colour::BLUE.bright().or_finer(61);
pub const SNAKE: Colour = Colour::GREEN.or_finer(34);
pub const SPLAT: Colour = Colour::RED.bright().or_finer(203);
pub const MUSHROOM: Colour = Colour::RED.or_finer(160);
pub const HEADBANGER: Colour = Colour::MAGENTA.bright().or_finer(201);

pub const PLAIN: Style = on_background(TEXT);
pub const STANDOUT: Style = Style {
    standout: true,
    ..PLAIN
};
pub const NAME: Style = on_background(Colour::GREEN.bright().or_finer(46)).bold();
pub const HINT: Style = on_background(Colour::CYAN.or_finer(44));
pub const EMPHASIS: Style = on_background(TEXT.or_finer(226));
pub const WARNING: Style = on_background(SPLAT).bold();

/// The style for `foreground` on the game's background.
pub const fn on_background(foreground: Colour) -> Style {
    Style::new(foreground).on(BACKGROUND)
}

/// Fills the screen with [`BACKGROUND`]. `Screen::erase` would use the theme's black instead.
pub fn clear(screen: &mut Screen) {
    for row in 0..screen.size().rows {
        screen.put_row(row, iter::repeat((b' ', PLAIN)));
    }
}
