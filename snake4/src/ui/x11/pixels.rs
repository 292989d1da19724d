//! Turns colours into the server's pixel values.

use std::collections::BTreeMap;

use embedded_graphics::prelude::*;
use x11rb::errors::ReplyError;
use x11rb::image::PixelLayout;
use x11rb::protocol::xproto::{ConnectionExt, VisualClass};

use super::canvas::Colour;
use super::server::Server;

/// How to get the pixel value for a colour, which depends on the screen's visual.
pub enum PixelValues {
    /// A TrueColor visual, where the value is computed from the colour.
    Computed(PixelLayout),
    /// Any other visual, where colours are allocated in a colour map shared with other programs.
    Allocated {
        /// The size of the colour map.
        cells: u16,
        known: BTreeMap<Colour, u32>,
    },
}

impl PixelValues {
    /// Chooses the method that suits the screen's default visual.
    pub fn of(server: &Server) -> Self {
        let screen = server.screen();
        let mut visuals = screen
            .allowed_depths
            .iter()
            .flat_map(|depth| &depth.visuals);
        let visual = visuals.find(|visual| visual.visual_id == screen.root_visual);
        let layout = visual
            .filter(|visual| visual.class == VisualClass::TRUE_COLOR)
            .and_then(|&visual| PixelLayout::from_visual_type(visual).ok());
        match layout {
            Some(layout) => Self::Computed(layout),
            None => Self::Allocated {
                cells: visual.map_or(2, |visual| visual.colormap_entries),
                known: BTreeMap::new(),
            },
        }
    }

    /// The pixel value for `colour`, or for the nearest colour if the colour map is full.
    pub fn value(&mut self, server: &Server, colour: Colour) -> Result<u32, ReplyError> {
        let [red, green, blue] =
            [colour.r(), colour.g(), colour.b()].map(|part| u16::from(part) * 0x101);
        let (cells, known) = match self {
            Self::Computed(layout) => return Ok(layout.encode((red, green, blue))),
            Self::Allocated { cells, known } => (*cells, known),
        };
        if let Some(&pixel) = known.get(&colour) {
            return Ok(pixel);
        }
        let map = server.screen().default_colormap;
        let pixel = match server
            .connection
            .alloc_color(map, red, green, blue)?
            .reply()
        {
            Ok(allocated) => allocated.pixel,
            Err(ReplyError::X11Error(_)) => nearest(server, cells, [red, green, blue])?,
            Err(error) => return Err(error),
        };
        known.insert(colour, pixel);
        Ok(pixel)
    }
}

/// The cell of the default colour map whose colour is nearest to `wanted`.
fn nearest(server: &Server, cells: u16, wanted: [u16; 3]) -> Result<u32, ReplyError> {
    let all: Vec<u32> = (0..cells.into()).collect();
    let colours = server
        .connection
        .query_colors(server.screen().default_colormap, &all)?
        .reply()?
        .colors;
    let distances = colours.iter().map(|cell| {
        let parts = [cell.red, cell.green, cell.blue].into_iter().zip(wanted);
        parts
            .map(|(has, wanted)| u64::from(has.abs_diff(wanted)).pow(2))
            .sum::<u64>()
    });
    Ok(distances.zip(all).min().map_or(0, |(_, pixel)| pixel))
}
