//! The window's picture at its natural size, and which parts of it have yet to be sent.

use std::convert::Infallible;

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, Text};

pub type Colour = Rgb888;

pub const fn colour(rgb: u32) -> Colour {
    Colour::new((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

pub fn area(x: i32, y: i32, width: i32, height: i32) -> Rectangle {
    Rectangle::new(
        Point::new(x, y),
        Size::new(width.unsigned_abs(), height.unsigned_abs()),
    )
}

pub struct Canvas {
    size: Size,
    pixels: Vec<Colour>,
    damaged: Vec<Rectangle>,
}

impl Canvas {
    pub fn new(size: Size, background: Colour) -> Self {
        Self {
            size,
            pixels: vec![background; (size.width * size.height) as usize],
            damaged: Vec::new(),
        }
    }

    /// Fills `area` and marks it to be sent. All drawing is done inside an area that was just cleared.
    pub fn clear(&mut self, area: Rectangle, colour: Colour) {
        self.fill(area, colour);
        self.damage(area);
    }

    pub fn damage(&mut self, area: Rectangle) {
        let area = area.intersection(&self.bounding_box());
        if !area.is_zero_sized()
            && !self
                .damaged
                .iter()
                .any(|other| other.intersection(&area) == area)
        {
            self.damaged
                .retain(|other| area.intersection(other) != *other);
            self.damaged.push(area);
        }
    }

    pub fn take_damage(&mut self) -> Vec<Rectangle> {
        std::mem::take(&mut self.damaged)
    }

    pub fn fill(&mut self, area: Rectangle, colour: Colour) {
        let area = area.intersection(&self.bounding_box());
        for y in area.rows() {
            let span = self.span(area, y);
            self.pixels[span].fill(colour);
        }
    }

    pub fn set(&mut self, point: Point, colour: Colour) {
        let (x, y) = (point.x.cast_unsigned(), point.y.cast_unsigned());
        if x < self.size.width && y < self.size.height {
            self.pixels[(y * self.size.width + x) as usize] = colour;
        }
    }

    /// The pixels of row `y` of `area`, which must be on the canvas.
    pub fn row(&self, area: Rectangle, y: i32) -> &[Colour] {
        &self.pixels[self.span(area, y)]
    }

    /// `corner` is the top left of the text.
    pub fn write(&mut self, corner: Point, text: &str, font: &MonoFont, colour: Colour) {
        let Ok(_) = Text::with_baseline(
            text,
            corner,
            MonoTextStyle::new(font, colour),
            Baseline::Top,
        )
        .draw(self);
    }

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
        pixels
            .into_iter()
            .for_each(|Pixel(point, colour)| self.set(point, colour));
        Ok(())
    }
}
