//! Loads the colours and fonts that the X resources ask for.
//!
//! A value that cannot be used gets a warning, and the default takes its place.

use std::collections::BTreeMap;
use std::rc::Rc;

use common::process::output;
use embedded_graphics::prelude::RgbColor;
use x11rb::protocol::xproto::ConnectionExt;

use super::canvas::{Colour, colour};
use super::font::Font;
use super::resources::{Resources, WidgetName};
use super::server::Server;

const DIM_GREY: Colour = colour(0x696969);
/// No colour or font has a longer name. A much longer one would not fit in an X request.
const LONGEST_NAME: usize = 255;

/// The colours of a widget. The constants are the defaults.
#[derive(Clone, Copy, Debug)]
pub struct Colours {
    pub foreground: Colour,
    pub background: Colour,
    pub border: Colour,
}

impl Colours {
    pub const LABEL: Self = Self::new(Colour::WHITE, Colour::BLACK);
    pub const SCORE: Self = Self::new(Colour::YELLOW, Colour::BLACK);
    pub const BUTTON: Self = Self::new(Colour::BLACK, colour(0xBEBEBE));

    const fn new(foreground: Colour, background: Colour) -> Self {
        Self {
            foreground,
            background,
            border: DIM_GREY,
        }
    }
}

/// Caches colours and fonts by name, so that each is loaded, or warned about, only once.
pub struct Theme<'a> {
    server: &'a Server,
    resources: &'a Resources,
    colours: BTreeMap<&'a [u8], Option<Colour>>,
    fonts: BTreeMap<&'a [u8], Rc<Font>>,
}

impl<'a> Theme<'a> {
    /// A theme with nothing loaded yet.
    pub fn new(server: &'a Server, resources: &'a Resources) -> Self {
        Self {
            server,
            resources,
            colours: BTreeMap::new(),
            fonts: BTreeMap::new(),
        }
    }

    /// The colours of a widget or, for `None`, of the frame that holds all the widgets.
    pub fn colours(&mut self, widget: Option<WidgetName>, defaults: Colours) -> Colours {
        let mut get = |name, class| {
            let value = self.resources.widget(widget, name, class)?;
            *self.colours.entry(value).or_insert_with(|| {
                let colour = numeric_colour(value).or_else(|| named_colour(self.server, value));
                if colour.is_none() {
                    warn_ignoring("colour", value);
                }
                colour
            })
        };
        Colours {
            foreground: get("foreground", "Foreground").unwrap_or(defaults.foreground),
            background: get("background", "Background").unwrap_or(defaults.background),
            border: get("borderColor", "BorderColor").unwrap_or(defaults.border),
        }
    }

    /// The font of a widget.
    pub fn font(&mut self, widget: WidgetName) -> Rc<Font> {
        let Some(name) = self.resources.widget(Some(widget), "font", "Font") else {
            return Rc::new(Font::BuiltIn);
        };
        let load = || {
            if name.len() <= LONGEST_NAME
                && let Ok(font) = Font::copy(self.server, name)
            {
                return Rc::new(font);
            }
            warn_ignoring("font", name);
            Rc::new(Font::BuiltIn)
        };
        Rc::clone(self.fonts.entry(name).or_insert_with(load))
    }
}

/// Warns that `value` is not a usable `what`, such as "colour".
pub fn warn_ignoring(what: &str, value: &[u8]) {
    output::warn(format_args!(
        "Warning: {:?} is not a usable {what}; ignoring it",
        String::from_utf8_lossy(value)
    ));
}

/// Asks the server for a colour such as `navy`.
fn named_colour(server: &Server, name: &[u8]) -> Option<Colour> {
    if name.len() > LONGEST_NAME {
        return None;
    }
    let found = server
        .connection
        .lookup_color(server.screen().default_colormap, name)
        .ok()?
        .reply()
        .ok()?;
    let [red, green, blue] =
        [found.exact_red, found.exact_green, found.exact_blue].map(|part| (part >> 8) as u8);
    Some(Colour::new(red, green, blue))
}

/// Parses `#rgb` or `rgb:r/g/b`, with one to four hexadecimal digits for each component.
/// Clients must do this themselves, because the server knows only names.
fn numeric_colour(value: &[u8]) -> Option<Colour> {
    // Gives a component's value, and its width in bits.
    let hexadecimal = |digits: &[u8]| {
        if digits.len() > 4 || !digits.iter().all(u8::is_ascii_hexdigit) {
            return None;
        }
        let number = u32::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()?;
        Some((number, 4 * digits.len() as u32))
    };
    let value = &value.to_ascii_lowercase()[..];
    let parts: Vec<Option<u32>> = match value {
        // As in Xlib, `#f00` is padded with zeros to 0xF0, while `rgb:f/0/0` is scaled to 0xFF.
        [b'#', digits @ ..] if !digits.is_empty() && digits.len().is_multiple_of(3) => digits
            .chunks(digits.len() / 3)
            .map(|part| hexadecimal(part).map(|(number, bits)| (number << 8) >> bits))
            .collect(),
        _ => {
            let parts = value.strip_prefix(b"rgb:")?.split(|&byte| byte == b'/');
            parts
                .map(|part| {
                    hexadecimal(part).map(|(number, bits)| number * 255 / ((1 << bits) - 1))
                })
                .collect()
        }
    };
    let [Some(red), Some(green), Some(blue)] = parts[..] else {
        return None;
    };
    Some(Colour::new(red as u8, green as u8, blue as u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numeric_colours_read_as_in_xlib() {
        for (text, rgb) in [
            ("#f80", 0xF08000),
            ("#123456", 0x123456),
            ("#1234abcdFFFF", 0x12ABFF),
            ("rgb:f/80/0", 0xFF8000),
            ("RGB:12/34/56", 0x123456),
        ] {
            assert_eq!(numeric_colour(text.as_bytes()), Some(colour(rgb)));
        }
        for text in [
            "#",
            "#12",
            "#+1+2+3",
            "#123451234512345",
            "rgb:1/2",
            "rgb:1//3",
            "red",
        ] {
            assert_eq!(numeric_colour(text.as_bytes()), None);
        }
    }
}
