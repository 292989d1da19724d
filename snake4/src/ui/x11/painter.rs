//! Sends the canvas to the window, scaled.
//!
//! It goes as rectangles, one for each run of a colour. Unlike an image that costs next to nothing
//! for the background, which matters over a network.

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

/// Few enough for the smallest request size that a server may have.
const RECTANGLES_PER_REQUEST: usize = 2000;

pub struct Painter {
    window: xproto::Window,
    pen: xproto::Gcontext,
    pixels: PixelValues,
    /// The board's, which is most of the window.
    background: Colour,
}

impl Painter {
    pub fn new(
        server: &Server,
        window: xproto::Window,
        pixels: PixelValues,
        background: Colour,
    ) -> Result<Self, ReplyOrIdError> {
        let pen = server.connection.generate_id()?;
        server
            .connection
            .create_gc(pen, window, &CreateGCAux::new().graphics_exposures(0))?;
        Ok(Self {
            window,
            pen,
            pixels,
            background,
        })
    }

    pub fn send(
        &mut self,
        server: &Server,
        canvas: &mut Canvas,
        zoom: Zoom,
    ) -> Result<(), ReplyError> {
        let (mut grounds, mut runs) = (
            Vec::new(),
            BTreeMap::<Colour, Vec<xproto::Rectangle>>::new(),
        );
        // A colour map has no room for the shades that blending makes.
        let blends = matches!(self.pixels, PixelValues::Computed(_));
        for area in canvas.take_damage() {
            let (across, down) = (
                zoom.x.in_window(area.columns()),
                zoom.y.in_window(area.rows()),
            );
            grounds.push(rectangle(across.clone(), down.clone()));
            let mut add_row = |row: &[Colour], width: i32, down: Range<i32>| {
                let mut x = across.start;
                for run in row.chunk_by(|one, other| one == other) {
                    let end = x + run.len() as i32 * width;
                    if run[0] != self.background {
                        runs.entry(run[0])
                            .or_default()
                            .push(rectangle(x..end, down.clone()));
                    }
                    x = end;
                }
            };
            match zoom.multiple() {
                Some(multiple) => area.rows().for_each(|y| {
                    add_row(canvas.row(area, y), multiple, zoom.y.in_window(y..y + 1))
                }),
                None => resample(canvas, area, zoom, blends, |y, row| {
                    add_row(row, 1, y..y + 1)
                }),
            }
        }
        let layers = [(self.background, grounds)].into_iter().chain(runs);
        for (colour, rectangles) in layers.filter(|(_, rectangles)| !rectangles.is_empty()) {
            let ink = ChangeGCAux::new().foreground(self.pixels.value(server, colour)?);
            server.connection.change_gc(self.pen, &ink)?;
            for batch in rectangles.chunks(RECTANGLES_PER_REQUEST) {
                server
                    .connection
                    .poly_fill_rectangle(self.window, self.pen, batch)?;
            }
        }
        Ok(server.connection.flush()?)
    }
}

/// Gives `take` each row of the window that shows `area`. With `blends`, a pixel that straddles two of
/// the canvas mixes them, which keeps strokes even; all others keep their colour, and edges stay sharp.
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
    for y in zoom.y.in_window(area.rows()) {
        let rows = zoom.y.shares(y, blends);
        let mix = |columns: &Vec<(i32, i32)>| {
            let (mut sums, mut total) = ([0; 3], 0);
            for (&(y, down), &(x, across)) in rows
                .iter()
                .flat_map(|row| columns.iter().map(move |column| (row, column)))
            {
                let colour = canvas.row(canvas.bounding_box(), y)[x as usize];
                for (sum, part) in sums.iter_mut().zip([colour.r(), colour.g(), colour.b()]) {
                    *sum += i32::from(part) * down * across;
                }
                total += down * across;
            }
            let [red, green, blue] = sums.map(|sum| (sum / total) as u8);
            Colour::new(red, green, blue)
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
