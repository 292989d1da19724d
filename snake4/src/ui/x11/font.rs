//! The bar's font.
//!
//! A font chosen with `-fn` is copied from the server as bitmaps. Its text can then be drawn on the
//! canvas and scaled with the rest of the picture.

use embedded_graphics::mono_font::iso_8859_1::FONT_9X15_BOLD;
use embedded_graphics::prelude::Point;
use x11rb::errors::ReplyOrIdError;
use x11rb::image::Image;
use x11rb::protocol::xproto::{
    Char2b, ConnectionExt, CreateGCAux, FontWrapper, GcontextWrapper, PixmapWrapper,
};

use super::canvas::{Canvas, Colour};
use super::server::Server;

/// The characters that are copied. The bar shows only printable ASCII.
const CHARACTERS: std::ops::RangeInclusive<u8> = b' '..=b'~';
/// Glyphs are cropped to this many pixels, which keeps the window within X's 16-bit coordinates.
const LARGEST_GLYPH: i32 = 200;

/// The bitmap of one character.
pub struct Glyph {
    width: i32,
    /// The pixels that are set, relative to the top left corner.
    points: Vec<Point>,
}

/// The built-in font, or a copy of one of the server's.
pub enum Font {
    BuiltIn,
    Copied { glyphs: Vec<Glyph>, height: i32 },
}

impl Font {
    /// Copies the server's font `name`, by drawing each character in a pixmap and reading that back.
    pub fn copy(server: &Server, name: &[u8]) -> Result<Self, ReplyOrIdError> {
        let connection = &server.connection;
        let (font, opened) = FontWrapper::open_font_and_get_cookie(connection, name)?;
        opened.check()?;
        let ask = |byte2| connection.query_text_extents(font.font(), &[Char2b { byte1: 0, byte2 }]);
        let asked = CHARACTERS.map(ask).collect::<Result<Vec<_>, _>>()?;
        let extents = asked
            .into_iter()
            .map(|cookie| cookie.reply())
            .collect::<Result<Vec<_>, _>>()?;
        let ascent = extents[0].font_ascent;
        let height =
            (i32::from(ascent) + i32::from(extents[0].font_descent)).clamp(1, LARGEST_GLYPH) as u16;
        let widths: Vec<u16> = extents
            .iter()
            .map(|extent| extent.overall_width.clamp(0, LARGEST_GLYPH) as u16)
            .collect();
        let total_width = widths.iter().sum::<u16>().max(1);

        let root = server.screen().root;
        let pixmap = PixmapWrapper::create_pixmap(connection, 1, root, total_width, height)?;
        let settings = CreateGCAux::new()
            .font(font.font())
            .foreground(1)
            .background(0);
        let gc = GcontextWrapper::create_gc(connection, pixmap.pixmap(), &settings)?;
        let mut lefts = Vec::new();
        let mut left = 0;
        for (character, width) in CHARACTERS.zip(&widths) {
            let text = [character];
            connection.image_text8(pixmap.pixmap(), gc.gcontext(), left as i16, ascent, &text)?;
            lefts.push(left);
            left += width;
        }
        let (image, _) = Image::get(connection, pixmap.pixmap(), 0, 0, total_width, height)?;

        let glyph = |(&left, &width): (&u16, &u16)| Glyph {
            width: width.into(),
            points: (0..height)
                .flat_map(|y| (0..width).map(move |x| (x, y)))
                .filter(|&(x, y)| image.get_pixel(left + x, y) != 0)
                .map(|(x, y)| Point::new(x.into(), y.into()))
                .collect(),
        };
        Ok(Self::Copied {
            glyphs: lefts.iter().zip(&widths).map(glyph).collect(),
            height: height.into(),
        })
    }

    /// The height of a line, in pixels.
    pub fn height(&self) -> i32 {
        match self {
            Self::BuiltIn => FONT_9X15_BOLD.character_size.height as i32,
            Self::Copied { height, .. } => *height,
        }
    }

    /// The width of `text`, in pixels.
    pub fn width(&self, text: &str) -> i32 {
        match self {
            Self::BuiltIn => FONT_9X15_BOLD.character_size.width as i32 * text.len() as i32,
            Self::Copied { glyphs, .. } => glyphs_of(text, glyphs).map(|glyph| glyph.width).sum(),
        }
    }

    /// Draws `text` with its top left at `corner`.
    pub fn write(&self, canvas: &mut Canvas, mut corner: Point, text: &str, colour: Colour) {
        match self {
            Self::BuiltIn => canvas.write(corner, text, &FONT_9X15_BOLD, colour),
            Self::Copied { glyphs, .. } => {
                for glyph in glyphs_of(text, glyphs) {
                    for &point in &glyph.points {
                        canvas.set(corner + point, colour);
                    }
                    corner.x += glyph.width;
                }
            }
        }
    }
}

fn glyphs_of<'a>(text: &str, glyphs: &'a [Glyph]) -> impl Iterator<Item = &'a Glyph> {
    text.bytes()
        .filter_map(|byte| glyphs.get(usize::from(byte.checked_sub(*CHARACTERS.start())?)))
}
