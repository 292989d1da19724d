//! The bar's font: built in, or copied from the server so that it can be scaled like everything else.

use embedded_graphics::mono_font::iso_8859_1::FONT_9X15_BOLD;
use embedded_graphics::prelude::Point;
use x11rb::errors::ReplyOrIdError;
use x11rb::image::Image;
use x11rb::protocol::xproto::{
    Char2b, ConnectionExt, CreateGCAux, FontWrapper, GcontextWrapper, PixmapWrapper,
};

use super::canvas::{Canvas, Colour};
use super::server::Server;

/// The bar has nothing but printable ASCII.
const CHARACTERS: std::ops::RangeInclusive<u8> = b' '..=b'~';
/// In pixels; it keeps the window within what X can address.
const LARGEST_GLYPH: i32 = 200;

pub struct Glyph {
    width: i32,
    ink: Vec<Point>,
}

pub enum Font {
    BuiltIn,
    Copied { glyphs: Vec<Glyph>, height: i32 },
}

impl Font {
    /// Has the server draw each character of its font `name`, and reads the pixels back.
    pub fn copy(server: &Server, name: &[u8]) -> Result<Self, ReplyOrIdError> {
        let connection = &server.connection;
        let (font, opened) = FontWrapper::open_font_and_get_cookie(connection, name)?;
        opened.check()?;
        let ask =
            |byte2: u8| connection.query_text_extents(font.font(), &[Char2b { byte1: 0, byte2 }]);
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
        let lefts: Vec<u16> = widths
            .iter()
            .scan(0, |x, width| Some(std::mem::replace(x, *x + width)))
            .collect();
        let total = widths.iter().sum::<u16>().max(1);

        let sheet =
            PixmapWrapper::create_pixmap(connection, 1, server.screen().root, total, height)?;
        let settings = CreateGCAux::new()
            .font(font.font())
            .foreground(1)
            .background(0);
        let pen = GcontextWrapper::create_gc(connection, sheet.pixmap(), &settings)?;
        for (character, &left) in CHARACTERS.zip(&lefts) {
            connection.image_text8(
                sheet.pixmap(),
                pen.gcontext(),
                left as i16,
                ascent,
                &[character],
            )?;
        }
        let (image, _) = Image::get(connection, sheet.pixmap(), 0, 0, total, height)?;

        let glyph = |(&left, &width): (&u16, &u16)| {
            let pixels = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
            let ink = pixels.filter(|&(x, y)| image.get_pixel(left + x, y) != 0);
            Glyph {
                width: width.into(),
                ink: ink.map(|(x, y)| Point::new(x.into(), y.into())).collect(),
            }
        };
        Ok(Self::Copied {
            glyphs: lefts.iter().zip(&widths).map(glyph).collect(),
            height: height.into(),
        })
    }

    pub fn height(&self) -> i32 {
        match self {
            Self::BuiltIn => FONT_9X15_BOLD.character_size.height as i32,
            Self::Copied { height, .. } => *height,
        }
    }

    pub fn width(&self, text: &str) -> i32 {
        match self {
            Self::BuiltIn => FONT_9X15_BOLD.character_size.width as i32 * text.len() as i32,
            Self::Copied { glyphs, .. } => glyphs_of(text, glyphs).map(|glyph| glyph.width).sum(),
        }
    }

    pub fn write(&self, canvas: &mut Canvas, mut corner: Point, text: &str, colour: Colour) {
        match self {
            Self::BuiltIn => canvas.write(corner, text, &FONT_9X15_BOLD, colour),
            Self::Copied { glyphs, .. } => {
                for glyph in glyphs_of(text, glyphs) {
                    glyph
                        .ink
                        .iter()
                        .for_each(|&point| canvas.set(corner + point, colour));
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
