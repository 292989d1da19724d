//! The window's picture in memory, unscaled, and the damage: the areas that must be sent again.

use std::convert::Infallible;

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, Text};

/// A colour with eight bits each for red, green and blue.
pub type Colour = Rgb888;

/// The colour `0xRRGGBB`.
pub const fn colour(rgb: u32) -> Colour {
    Colour::new((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

/// The rectangle with this top left corner and size.
pub fn area(x: i32, y: i32, width: i32, height: i32) -> Rectangle {
    Rectangle::new(
        Point::new(x, y),
        Size::new(width.unsigned_abs(), height.unsigned_abs()),
    )
}

/// A picture in memory. Drawing outside its bounds has no effect.
///
/// Only [`Canvas::clear`] and [`Canvas::damage`] mark an area to be sent, so clear an area before
/// drawing in it.
pub struct Canvas {
    size: Size,
    pixels: Vec<Colour>,
    damaged: Vec<Rectangle>,
}

impl Canvas {
    /// A canvas of one colour, with no damage.
    pub fn new(size: Size, background: Colour) -> Self {
        Self {
            size,
            pixels: vec![background; (size.width * size.height) as usize],
            damaged: Vec::new(),
        }
    }

    /// Fills `area` and marks it to be sent.
    pub fn clear(&mut self, area: Rectangle, colour: Colour) {
        self.fill(area, colour);
        self.damage(area);
    }

    /// Marks `area` to be sent. When one marked area contains another, only the larger is kept.
    pub fn damage(&mut self, area: Rectangle) {
        let area = area.intersection(&self.bounding_box());
        let contains = |outer: &Rectangle, inner: &Rectangle| outer.intersection(inner) == *inner;
        if area.is_zero_sized() || self.damaged.iter().any(|other| contains(other, &area)) {
            return;
        }
        self.damaged.retain(|other| !contains(&area, other));
        self.damaged.push(area);
    }

    /// Whether any part of `area` is marked to be sent.
    pub fn is_damaged(&self, area: Rectangle) -> bool {
        (self.damaged.iter()).any(|other| !other.intersection(&area).is_zero_sized())
    }

    /// Returns the areas that are marked to be sent, and removes the marks.
    pub fn take_damage(&mut self) -> Vec<Rectangle> {
        std::mem::take(&mut self.damaged)
    }

    /// Sets every pixel of `area`.
    pub fn fill(&mut self, area: Rectangle, colour: Colour) {
        let area = area.intersection(&self.bounding_box());
        for y in area.rows() {
            let span = self.span(area, y);
            self.pixels[span].fill(colour);
        }
    }

    /// Sets one pixel.
    pub fn set(&mut self, point: Point, colour: Colour) {
        // A negative coordinate becomes a huge one, and so fails the same test.
        let (x, y) = (point.x.cast_unsigned(), point.y.cast_unsigned());
        if x < self.size.width && y < self.size.height {
            self.pixels[(y * self.size.width + x) as usize] = colour;
        }
    }

    /// The pixels of row `y` of `area`, which must be on the canvas.
    pub fn row(&self, area: Rectangle, y: i32) -> &[Colour] {
        &self.pixels[self.span(area, y)]
    }

    /// Draws a line of text with its top left at `corner`.
    pub fn write(&mut self, corner: Point, text: &str, font: &MonoFont, colour: Colour) {
        let style = MonoTextStyle::new(font, colour);
        let Ok(_) = Text::with_baseline(text, corner, style, Baseline::Top).draw(self);
    }

    /// The indices in `pixels` of row `y` of `area`.
    fn span(&self, area: Rectangle, y: i32) -> std::ops::Range<usize> {
        let start = y as usize * self.size.width as usize + area.top_left.x as usize;
        start..start + area.size.width as usize
    }
}

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        self.size
    }
}

impl DrawTarget for Canvas {
    type Color = Colour;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Colour>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, colour) in pixels {
            self.set(point, colour);
        }
        Ok(())
    }
}
