//! Sends the damaged parts of the canvas to the window, scaled.
//!
//! Each damaged area is filled with the background, and then each horizontal run of another colour
//! is sent as a rectangle. Most of the picture is background, so this takes far fewer bytes than an
//! image would, which matters over a network.

use std::collections::BTreeMap;
use std::ops::Range;

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use x11rb::connection::Connection;
use x11rb::errors::{ReplyError, ReplyOrIdError};
use x11rb::protocol::xproto::{self, ChangeGCAux, ConnectionExt, CreateGCAux};

use super::canvas::{Canvas, Colour};
use super::pixels::PixelValues;
use super::server::Server;
use super::zoom::Zoom;

/// This many fit in the smallest maximum request size that a server may have.
const RECTANGLES_PER_REQUEST: usize = 2000;
/// A step of the snake seldom has more runs of one colour.
const USUAL_RUNS: usize = 64;

/// What is needed to draw in the window.
pub struct Painter {
    window: xproto::Window,
    gc: xproto::Gcontext,
    pixels: PixelValues,
    /// The board's background, which covers most of the window.
    background: Colour,
    /// The zoom at which the last frame was sent.
    last_zoom: Option<Zoom>,
}

impl Painter {
    /// Creates a graphics context for `window`.
    pub fn new(
        server: &Server,
        window: xproto::Window,
        pixels: PixelValues,
        background: Colour,
    ) -> Result<Self, ReplyOrIdError> {
        let gc = server.connection.generate_id()?;
        let settings = CreateGCAux::new().graphics_exposures(0);
        server.connection.create_gc(gc, window, &settings)?;
        Ok(Self {
            window,
            gc,
            pixels,
            background,
            last_zoom: None,
        })
    }

    /// Sends one frame: whatever has changed on the canvas, or all of it if the zoom has changed.
    pub fn send(
        &mut self,
        server: &Server,
        canvas: &mut Canvas,
        zoom: Zoom,
    ) -> Result<(), ReplyError> {
        // The server clears a window when it resizes it, but a frame for the old size may have
        // reached it after that. Whatever such a frame drew in the margins would stay there.
        if self.last_zoom.is_some_and(|last| last != zoom) {
            server
                .connection
                .clear_area(false, self.window, 0, 0, 0, 0)?;
            canvas.damage(canvas.bounding_box());
        }
        self.last_zoom = Some(zoom);

        // A colour map has no room for the extra shades that blending makes.
        let blends = matches!(self.pixels, PixelValues::Computed(_));
        let mut areas = Vec::new();
        let mut runs = Runs {
            background: self.background,
            by_colour: BTreeMap::new(),
        };
        for area in canvas.take_damage() {
            let across = zoom.x.in_window(area.columns());
            match zoom.multiple() {
                Some(multiple) => {
                    for y in area.rows() {
                        let down = zoom.y.in_window(y..y + 1);
                        runs.add_row(canvas.row(area, y), across.start, multiple, down);
                    }
                }
                None => resample(canvas, area, zoom, blends, |y, row| {
                    runs.add_row(row, across.start, 1, y..y + 1)
                }),
            }
            areas.push(rectangle(across, zoom.y.in_window(area.rows())));
        }
        self.fill(server, self.background, &areas)?;
        for (&colour, rectangles) in &runs.by_colour {
            self.fill(server, colour, rectangles)?;
        }
        Ok(server.connection.flush()?)
    }

    fn fill(
        &mut self,
        server: &Server,
        colour: Colour,
        rectangles: &[xproto::Rectangle],
    ) -> Result<(), ReplyError> {
        if rectangles.is_empty() {
            return Ok(());
        }
        let connection = &server.connection;
        let settings = ChangeGCAux::new().foreground(self.pixels.value(server, colour)?);
        connection.change_gc(self.gc, &settings)?;
        for batch in rectangles.chunks(RECTANGLES_PER_REQUEST) {
            connection.poly_fill_rectangle(self.window, self.gc, batch)?;
        }
        Ok(())
    }
}

/// The rectangles of a frame that are not background, grouped by colour.
struct Runs {
    background: Colour,
    by_colour: BTreeMap<Colour, Vec<xproto::Rectangle>>,
}

impl Runs {
    /// Adds a row of pixels that starts at `left` in the window. Each pixel is `width` wide there,
    /// and covers the window's rows `down`.
    fn add_row(&mut self, row: &[Colour], mut left: i32, width: i32, down: Range<i32>) {
        for run in row.chunk_by(|one, other| one == other) {
            let right = left + run.len() as i32 * width;
            if run[0] != self.background {
                let entry = self.by_colour.entry(run[0]);
                let rectangles = entry.or_insert_with(|| Vec::with_capacity(USUAL_RUNS));
                rectangles.push(rectangle(left..right, down.clone()));
            }
            left = right;
        }
    }
}

/// Scales `area` by a factor that is not a whole number, and calls `take` with each resulting row
/// and its y in the window.
///
/// With `blends`, a window pixel that overlaps several canvas pixels is a mix of them, which keeps
/// lines evenly thick. All other pixels keep their colour, so edges stay sharp.
fn resample(
    canvas: &Canvas,
    area: Rectangle,
    zoom: Zoom,
    blends: bool,
    mut take: impl FnMut(i32, &[Colour]),
) {
    let columns: Vec<Vec<(i32, i32)>> = zoom
        .x
        .in_window(area.columns())
        .map(|x| zoom.x.shares(x, blends))
        .collect();
    let whole = canvas.bounding_box();
    for y in zoom.y.in_window(area.rows()) {
        let rows = zoom.y.shares(y, blends);
        let mix = |columns: &Vec<(i32, i32)>| {
            let (mut red, mut green, mut blue, mut total) = (0, 0, 0, 0);
            for &(y, row_share) in &rows {
                let row = canvas.row(whole, y);
                for &(x, column_share) in columns {
                    let (colour, weight) = (row[x as usize], row_share * column_share);
                    red += i32::from(colour.r()) * weight;
                    green += i32::from(colour.g()) * weight;
                    blue += i32::from(colour.b()) * weight;
                    total += weight;
                }
            }
            Colour::new(
                (red / total) as u8,
                (green / total) as u8,
                (blue / total) as u8,
            )
        };
        take(y, &columns.iter().map(mix).collect::<Vec<Colour>>());
    }
}

fn rectangle(across: Range<i32>, down: Range<i32>) -> xproto::Rectangle {
    xproto::Rectangle {
        x: across.start as i16,
        y: down.start as i16,
        width: across.len() as u16,
        height: down.len() as u16,
    }
}
