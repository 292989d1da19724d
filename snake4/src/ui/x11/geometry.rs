//! Parses X geometry strings: `[=][WIDTH][xHEIGHT][{+-}X[{+-}Y]]`.

use embedded_graphics::primitives::Rectangle;
use x11rb::protocol::xproto::Gravity;

/// The largest size or offset that X's coordinates can hold.
const LARGEST: u32 = i16::MAX as u32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Offset {
    pixels: i32,
    /// Whether it is measured from the right or the bottom of the screen. `-0` differs from `+0`.
    from_far_edge: bool,
}

/// A parsed geometry string. Each of its parts is optional.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Geometry {
    width: Option<u32>,
    height: Option<u32>,
    position: Option<(Offset, Offset)>,
}

/// The position and size with which the window is created.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub x: i16,
    pub y: i16,
    pub width: u16,
    pub height: u16,
    /// The corner that stays put when a window manager adds its frame.
    pub gravity: Gravity,
}

impl Geometry {
    /// Returns `None` if `text` is malformed, or has a size of zero or a number that is too large.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let mut rest = text.strip_prefix('=').unwrap_or(text);
        let side = |rest: &mut &str| number(rest).filter(|&side| side > 0);
        let mut geometry = Self::default();
        if rest.starts_with(|first: char| first.is_ascii_digit()) {
            geometry.width = Some(side(&mut rest)?);
        }
        if let Some(after) = rest.strip_prefix(['x', 'X']) {
            rest = after;
            geometry.height = Some(side(&mut rest)?);
        }
        if !rest.is_empty() {
            let x = offset(&mut rest)?;
            let y = if rest.is_empty() {
                Offset::default()
            } else {
                offset(&mut rest)?
            };
            geometry.position = Some((x, y));
        }
        rest.is_empty().then_some(geometry)
    }

    /// Whether the string gave a width or a height.
    pub fn has_size(self) -> bool {
        self.width.or(self.height).is_some()
    }

    /// Whether the string gave an offset.
    pub fn has_position(self) -> bool {
        self.position.is_some()
    }

    /// Places a window with this border width on a screen of this size. `default` supplies the
    /// parts that the string lacks.
    pub fn place(self, default: Rectangle, border: u16, screen: (u16, u16)) -> Placement {
        let width = self.width.unwrap_or(default.size.width).min(LARGEST) as u16;
        let height = self.height.unwrap_or(default.size.height).min(LARGEST) as u16;
        let offset = |pixels| Offset {
            pixels,
            from_far_edge: false,
        };
        let corner = (offset(default.top_left.x), offset(default.top_left.y));
        let (x, y) = self.position.unwrap_or(corner);
        let coordinate = |offset: Offset, side: u16, screen: u16| {
            let room = i32::from(screen) - i32::from(side) - 2 * i32::from(border);
            let coordinate = if offset.from_far_edge {
                room - offset.pixels
            } else {
                offset.pixels
            };
            coordinate.clamp(i16::MIN.into(), i16::MAX.into()) as i16
        };
        let gravity = match (x.from_far_edge, y.from_far_edge) {
            (false, false) => Gravity::NORTH_WEST,
            (true, false) => Gravity::NORTH_EAST,
            (false, true) => Gravity::SOUTH_WEST,
            (true, true) => Gravity::SOUTH_EAST,
        };
        Placement {
            x: coordinate(x, width, screen.0),
            y: coordinate(y, height, screen.1),
            width,
            height,
            gravity,
        }
    }
}

/// Takes a number off the front of `rest`.
fn number(rest: &mut &str) -> Option<u32> {
    let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    *rest = after;
    digits.parse().ok().filter(|&number| number <= LARGEST)
}

/// Takes an offset off the front of `rest`. Its number may have a sign of its own, as in `+-5`.
fn offset(rest: &mut &str) -> Option<Offset> {
    let from_far_edge = rest.starts_with('-');
    let signed = rest.strip_prefix(['+', '-'])?;
    *rest = signed.strip_prefix(['+', '-']).unwrap_or(signed);
    let pixels = number(rest)?.cast_signed();
    Some(Offset {
        pixels: if signed.starts_with('-') {
            -pixels
        } else {
            pixels
        },
        from_far_edge,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::x11::canvas::area;

    #[test]
    fn sizes_and_offsets_place_the_window() {
        for (text, expected) in [
            ("", (3, 30, 740, 597, Gravity::NORTH_WEST)),
            ("=800X600+10+20", (10, 20, 800, 600, Gravity::NORTH_WEST)),
            ("x600+-5", (-5, 0, 740, 600, Gravity::NORTH_WEST)),
            (
                "-0-10",
                (
                    1000 - 740 - 4,
                    700 - 597 - 4 - 10,
                    740,
                    597,
                    Gravity::SOUTH_EAST,
                ),
            ),
        ] {
            let placed =
                Geometry::parse(text)
                    .unwrap()
                    .place(area(3, 30, 740, 597), 2, (1000, 700));
            assert_eq!(
                (
                    placed.x,
                    placed.y,
                    placed.width,
                    placed.height,
                    placed.gravity
                ),
                expected
            );
        }
    }

    #[test]
    fn a_malformed_geometry_is_rejected() {
        for text in ["junk", "0x0", "800x", "+", "1x1+1+1+1", "99999x1", "1x1+é"] {
            assert_eq!(Geometry::parse(text), None, "{text}");
        }
    }
}
