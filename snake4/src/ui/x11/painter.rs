//! Sends the damaged parts of the canvas to the window, scaled.
//!
//! Each damaged area is filled with the background, and then each horizontal run of another colour
//! is sent as a rectangle. Most of the picture is background, so this takes far fewer bytes than an
//! image would, which matters over a network.
//!
//! A game's cells show the same few tiles again and again. Each tile is sent once, to a pixmap on the
//! server, and copied from there afterwards.

use std::collections::BTreeMap;
use std::ops::Range;

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use x11rb::connection::Connection;
use x11rb::errors::{ConnectionError, ReplyError, ReplyOrIdError};
use x11rb::protocol::xproto::{self, ChangeGCAux, ConnectionExt, CreateGCAux};

use super::art::{Art, Tile};
use super::canvas::{Canvas, Colour};
use super::layout;
use super::pixels::PixelValues;
use super::server::Server;
use super::zoom::Zoom;
use crate::game::Position;

/// This many fit in the smallest maximum request size that a server may have.
const RECTANGLES_PER_REQUEST: usize = 2000;

/// What is needed to draw in the window.
pub struct Painter {
    window: xproto::Window,
    gc: xproto::Gcontext,
    pixels: PixelValues,
    /// The board's background, which covers most of the window.
    background: Colour,
    /// The scale and the position of the picture in the window.
    pub zoom: Zoom,
    /// Each tile that has been shown at this zoom, with the pixmap that holds it.
    pixmaps: Vec<(Tile, xproto::Pixmap)>,
}

impl Painter {
    /// Creates a graphics context for `window`.
    pub fn new(
        server: &Server,
        window: xproto::Window,
        pixels: PixelValues,
        background: Colour,
        zoom: Zoom,
    ) -> Result<Self, ReplyOrIdError> {
        let gc = server.connection.generate_id()?;
        let settings = CreateGCAux::new().graphics_exposures(0);
        server.connection.create_gc(gc, window, &settings)?;
        Ok(Self {
            window,
            gc,
            pixels,
            background,
            zoom,
            pixmaps: Vec::new(),
        })
    }

    /// Fits the picture to a window that now has this size.
    pub fn resize(
        &mut self,
        server: &Server,
        canvas: &mut Canvas,
        window: Size,
    ) -> Result<(), ConnectionError> {
        let (connection, zoom) = (&server.connection, Zoom::fitting(canvas.size(), window));
        if std::mem::replace(&mut self.zoom, zoom) != zoom {
            // The server clears a window when it resizes it, but a frame for the old size may have
            // reached it after that. Whatever such a frame drew in the margins would stay there.
            connection.clear_area(false, self.window, 0, 0, 0, 0)?;
            canvas.damage(canvas.bounding_box());
            for (_, pixmap) in self.pixmaps.drain(..) {
                connection.free_pixmap(pixmap)?;
            }
        }
        Ok(())
    }

    /// Sends one frame: whatever has changed on the canvas, and then `tiles`.
    pub fn send(
        &mut self,
        server: &Server,
        canvas: &mut Canvas,
        art: &Art,
        tiles: Vec<(Position, Tile)>,
    ) -> Result<(), ReplyOrIdError> {
        for area in canvas.take_damage() {
            self.paint(server, self.window, canvas, area, self.zoom)?;
        }
        for (cell, tile) in tiles {
            self.send_tile(server, art, cell, tile)?;
        }
        Ok(server.connection.flush()?)
    }

    /// Copies a tile to the window from its pixmap, which is made first if the tile is a new one.
    fn send_tile(
        &mut self,
        server: &Server,
        art: &Art,
        cell: Position,
        tile: Tile,
    ) -> Result<(), ReplyOrIdError> {
        let pixmap = match self.pixmaps.iter().find(|(known, _)| *known == tile) {
            Some(&(_, pixmap)) => pixmap,
            None => self.make_pixmap(server, art, tile)?,
        };
        let place = in_window(layout::cells(cell, 1, 1), self.zoom);
        server.connection.copy_area(
            pixmap,
            self.window,
            self.gc,
            0,
            0,
            place.x,
            place.y,
            place.width,
            place.height,
        )?;
        Ok(())
    }

    fn make_pixmap(
        &mut self,
        server: &Server,
        art: &Art,
        tile: Tile,
    ) -> Result<xproto::Pixmap, ReplyOrIdError> {
        // All cells are scaled alike, so a canvas that holds only the first one will do.
        let cell = layout::cells(Position { x: 0, y: 0 }, 1, 1);
        let mut canvas = Canvas::new(cell.offset(layout::MARGIN).size, self.background);
        art.draw(&mut canvas, tile, cell.top_left);

        let (connection, place) = (&server.connection, in_window(cell, self.zoom));
        let (pixmap, depth) = (connection.generate_id()?, server.screen().root_depth);
        connection.create_pixmap(depth, pixmap, self.window, place.width, place.height)?;
        let zoom = self.zoom.with_origin_at(place.x.into(), place.y.into());
        self.paint(server, pixmap, &canvas, cell, zoom)?;
        self.pixmaps.push((tile, pixmap));
        Ok(pixmap)
    }

    /// Draws an area of the canvas on `target`, as rectangles.
    fn paint(
        &mut self,
        server: &Server,
        target: xproto::Drawable,
        canvas: &Canvas,
        area: Rectangle,
        zoom: Zoom,
    ) -> Result<(), ReplyError> {
        // A colour map has no room for the extra shades that blending makes.
        let blends = matches!(self.pixels, PixelValues::Computed(_));
        let left = zoom.x.in_window(area.columns()).start;
        let mut runs = Runs {
            background: self.background,
            by_colour: BTreeMap::new(),
        };
        match zoom.multiple() {
            Some(multiple) => {
                for y in area.rows() {
                    let down = zoom.y.in_window(y..y + 1);
                    runs.add_row(canvas.row(area, y), left, multiple, down);
                }
            }
            None => resample(canvas, area, zoom, blends, |y, row| {
                runs.add_row(row, left, 1, y..y + 1)
            }),
        }
        let whole = in_window(area, zoom);
        self.fill(server, target, self.background, &[whole])?;
        for (&colour, rectangles) in &runs.by_colour {
            self.fill(server, target, colour, rectangles)?;
        }
        Ok(())
    }

    fn fill(
        &mut self,
        server: &Server,
        target: xproto::Drawable,
        colour: Colour,
        rectangles: &[xproto::Rectangle],
    ) -> Result<(), ReplyError> {
        let connection = &server.connection;
        let settings = ChangeGCAux::new().foreground(self.pixels.value(server, colour)?);
        connection.change_gc(self.gc, &settings)?;
        for batch in rectangles.chunks(RECTANGLES_PER_REQUEST) {
            connection.poly_fill_rectangle(target, self.gc, batch)?;
        }
        Ok(())
    }
}

/// The rectangles of an area that are not background, grouped by colour.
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
                let rectangles = self.by_colour.entry(run[0]).or_default();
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
        let mix = |columns| {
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

/// The part of the window that shows this area of the canvas.
fn in_window(area: Rectangle, Zoom { x, y }: Zoom) -> xproto::Rectangle {
    rectangle(x.in_window(area.columns()), y.in_window(area.rows()))
}

fn rectangle(across: Range<i32>, down: Range<i32>) -> xproto::Rectangle {
    xproto::Rectangle {
        x: across.start as i16,
        y: down.start as i16,
        width: across.len() as u16,
        height: down.len() as u16,
    }
}
