//! Sends the canvas to the window, at the largest whole multiple that fits, centred.
//!
//! It goes as rectangles, one for each run of a colour. Unlike an image that costs the same at any
//! scale, and next to nothing for the background, which matters over a network.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use x11rb::connection::Connection;
use x11rb::errors::{ConnectionError, ReplyOrIdError};
use x11rb::image::PixelLayout;
use x11rb::protocol::xproto::{self, ChangeGCAux, ConnectionExt, CreateGCAux, VisualClass};
use x11rb::rust_connection::RustConnection;

use super::Server;
use super::canvas::{Canvas, Colour};

/// Few enough for the smallest request size that a server may have.
const RECTANGLES_PER_REQUEST: usize = 2000;

/// Turns colours into the server's pixel values.
#[derive(Clone, Copy)]
pub struct Pixels(PixelLayout);

impl Pixels {
    pub fn of(server: &Server) -> Result<Self, String> {
        let screen = server.screen();
        let mut visuals = screen
            .allowed_depths
            .iter()
            .flat_map(|depth| &depth.visuals);
        visuals
            .find(|visual| visual.visual_id == screen.root_visual && visual.class == VisualClass::TRUE_COLOR)
            .and_then(|&visual| PixelLayout::from_visual_type(visual).ok())
            .map(Self)
            .ok_or_else(|| {
                let depth = screen.root_depth;
                format!("Error: the display's {depth}-bit visual is not TrueColor; try SNAKE4_UI=terminal")
            })
    }

    pub fn value(self, colour: Colour) -> u32 {
        let wide = |part: u8| u16::from(part) * 0x101;
        self.0
            .encode((wide(colour.r()), wide(colour.g()), wide(colour.b())))
    }
}

/// Where the canvas is in the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zoom {
    scale: i32,
    origin: Point,
}

impl Zoom {
    pub fn fitting(canvas: Size, window: Size) -> Self {
        let scale = (window.width / canvas.width)
            .min(window.height / canvas.height)
            .max(1);
        Self {
            scale: scale as i32,
            origin: Point::zero() + window.saturating_sub(canvas * scale) / 2,
        }
    }

    pub fn on_canvas(self, x: i32, y: i32) -> Point {
        Point::new(
            (x - self.origin.x).div_euclid(self.scale),
            (y - self.origin.y).div_euclid(self.scale),
        )
    }

    fn in_window(self, area: Rectangle) -> xproto::Rectangle {
        let (corner, size) = (
            self.origin + area.top_left * self.scale,
            area.size * self.scale as u32,
        );
        xproto::Rectangle {
            x: corner.x as i16,
            y: corner.y as i16,
            width: size.width as u16,
            height: size.height as u16,
        }
    }
}

pub struct Painter {
    window: xproto::Window,
    pen: xproto::Gcontext,
    pixels: Pixels,
    background: Colour,
}

impl Painter {
    pub fn new(
        connection: &RustConnection,
        window: xproto::Window,
        pixels: Pixels,
        background: Colour,
    ) -> Result<Self, ReplyOrIdError> {
        let pen = connection.generate_id()?;
        connection.create_gc(pen, window, &CreateGCAux::new().graphics_exposures(0))?;
        Ok(Self {
            window,
            pen,
            pixels,
            background,
        })
    }

    pub fn send(
        &self,
        connection: &RustConnection,
        canvas: &mut Canvas,
        zoom: Zoom,
    ) -> Result<(), ConnectionError> {
        let unsent = canvas.take_unsent();
        // The background comes first, and in whole areas.
        let mut layers = vec![(
            self.background,
            unsent
                .iter()
                .map(|&area| zoom.in_window(area))
                .collect::<Vec<_>>(),
        )];
        for (area, y) in unsent
            .iter()
            .flat_map(|&area| area.rows().map(move |y| (area, y)))
        {
            let mut x = area.top_left.x;
            for run in canvas.row(area, y).chunk_by(|one, other| one == other) {
                if run[0] != self.background {
                    let rectangle = zoom.in_window(Rectangle::new(
                        Point::new(x, y),
                        Size::new(run.len() as u32, 1),
                    ));
                    match layers.iter_mut().find(|(colour, _)| *colour == run[0]) {
                        Some((_, rectangles)) => rectangles.push(rectangle),
                        None => layers.push((run[0], vec![rectangle])),
                    }
                }
                x += run.len() as i32;
            }
        }
        for (colour, rectangles) in layers
            .iter()
            .filter(|(_, rectangles)| !rectangles.is_empty())
        {
            connection.change_gc(
                self.pen,
                &ChangeGCAux::new().foreground(self.pixels.value(*colour)),
            )?;
            for batch in rectangles.chunks(RECTANGLES_PER_REQUEST) {
                connection.poly_fill_rectangle(self.window, self.pen, batch)?;
            }
        }
        connection.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_whole_multiple_is_centred() {
        let zoom = |width, height| Zoom::fitting(Size::new(740, 597), Size::new(width, height));
        assert_eq!(
            zoom(1500, 1194),
            Zoom {
                scale: 2,
                origin: Point::new(10, 0)
            }
        );
        assert_eq!(
            zoom(1480, 1193),
            Zoom {
                scale: 1,
                origin: Point::new(370, 298)
            }
        );
        assert_eq!(
            zoom(1, 1),
            Zoom {
                scale: 1,
                origin: Point::zero()
            }
        );
        assert_eq!(zoom(1500, 1194).on_canvas(9, 5), Point::new(-1, 2));
    }
}
