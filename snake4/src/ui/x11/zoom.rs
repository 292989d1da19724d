//! Converts between canvas and window coordinates.
//!
//! The scale is chosen so that a cell is a whole number of window pixels. All cells are then the
//! same size, and a sprite looks the same in each.

use std::ops::Range;

use embedded_graphics::prelude::*;

use super::art::SIDE;
use super::layout::MARGIN;

/// The side of a cell on the canvas.
const NATURAL: i32 = SIDE as i32;
/// A window too small for cells of this side shows only part of the picture.
const SMALLEST_CELL: i32 = 4;

/// The largest size of `canvas`, up to `scale` times its own, that fits in `room` with cells of whole pixels.
pub fn largest_size(canvas: Size, scale: u32, room: Size) -> Size {
    let cell = (Zoom::fitting(canvas, room).x.cell as u32).min(scale * SIDE as u32);
    let scaled = |length: u32| (length * cell).div_ceil(SIDE as u32);
    Size::new(scaled(canvas.width), scaled(canvas.height))
}

/// The smallest size of a window that shows all of `canvas`.
pub fn smallest_size(canvas: Size) -> Size {
    largest_size(canvas, 1, Size::zero())
}

/// The conversion along one axis, horizontal or vertical.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    /// The side of a cell in the window.
    cell: i32,
    /// The window coordinate at which the board starts.
    board: i32,
    /// The canvas's width or height.
    length: i32,
}

impl Axis {
    fn centred(cell: i32, length: u32, window: u32) -> Self {
        let spare = (window as i32 - length as i32 * cell / NATURAL).max(0);
        Self {
            cell,
            board: spare / 2 + MARGIN * cell / NATURAL,
            length: length as i32,
        }
    }

    /// The canvas pixel that is shown at the centre of this window pixel.
    pub fn on_canvas(self, pixel: i32) -> i32 {
        MARGIN + ((2 * (pixel - self.board) + 1) * NATURAL).div_euclid(2 * self.cell)
    }

    /// The window pixels that show any part of these canvas pixels.
    pub fn in_window(self, pixels: Range<i32>) -> Range<i32> {
        let scaled = |pixel| (pixel - MARGIN) * self.cell;
        let start = scaled(pixels.start).div_euclid(NATURAL);
        let end = (scaled(pixels.end) + NATURAL - 1).div_euclid(NATURAL);
        self.board + start..self.board + end
    }

    /// The canvas pixels that this window pixel overlaps, each with its share in twelfths.
    /// Without `blends`, the one at the centre gets the whole share.
    pub fn shares(self, pixel: i32, blends: bool) -> Vec<(i32, i32)> {
        let within = |source: i32| source.clamp(0, self.length - 1);
        if !blends {
            return vec![(within(self.on_canvas(pixel)), NATURAL)];
        }
        // In these units a window pixel is `NATURAL` long, and a canvas pixel is `cell` long.
        let start = (pixel - self.board) * NATURAL;
        let end = start + NATURAL;
        let share = |source| end.min((source + 1) * self.cell) - start.max(source * self.cell);
        (start.div_euclid(self.cell)..=(end - 1).div_euclid(self.cell))
            .map(|source| (within(MARGIN + source), share(source)))
            .collect()
    }
}

/// The scale and the position of the canvas in the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zoom {
    pub x: Axis,
    pub y: Axis,
}

impl Zoom {
    /// The largest zoom at which the canvas fits in the window, with the canvas centred.
    pub fn fitting(canvas: Size, window: Size) -> Self {
        let fits = |window, canvas| (window * NATURAL as u32 / canvas) as i32;
        let cell = fits(window.width, canvas.width)
            .min(fits(window.height, canvas.height))
            .max(SMALLEST_CELL);
        Self {
            x: Axis::centred(cell, canvas.width, window.width),
            y: Axis::centred(cell, canvas.height, window.height),
        }
    }

    /// The canvas point that is shown at this point of the window.
    pub fn on_canvas(self, x: i32, y: i32) -> Point {
        Point::new(self.x.on_canvas(x), self.y.on_canvas(y))
    }

    /// The same zoom for a pixmap whose top left corner stands for this point of the window.
    pub fn with_origin_at(mut self, x: i32, y: i32) -> Self {
        self.x.board -= x;
        self.y.board -= y;
        self
    }

    /// The scale factor, if it is a whole number.
    pub fn multiple(self) -> Option<i32> {
        (self.x.cell % NATURAL == 0).then_some(self.x.cell / NATURAL)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn zoom(width: u32, height: u32) -> Zoom {
        Zoom::fitting(Size::new(740, 597), Size::new(width, height))
    }

    #[test]
    fn the_picture_fills_the_window_and_is_centred() {
        let spans = |zoom: Zoom| (zoom.x.in_window(0..740), zoom.y.in_window(0..597));
        assert_eq!(spans(zoom(740, 597)), (0..740, 0..597));
        assert_eq!(spans(zoom(1500, 1194)), (10..1490, 0..1194));
        assert_eq!(spans(zoom(1920, 1060)), (312..1607, 8..1053));
        assert_eq!(zoom(1500, 1194).on_canvas(9, 5), Point::new(-1, 2));
    }

    #[test]
    fn the_largest_size_fits_its_room_and_is_filled_by_the_picture() {
        let natural = Size::new(740, 597);
        for height in 199..1300 {
            let size = largest_size(natural, 2, Size::new(3000, height));
            let cell = zoom(size.width, size.height).y.cell;
            assert!(size.height <= height, "{height}");
            assert_eq!(cell, zoom(3000, height).y.cell.min(24), "{height}");
        }
        assert_eq!(largest_size(natural, 1, natural), natural);
        assert_eq!(smallest_size(natural), Size::new(247, 199));
    }

    #[test]
    fn at_any_size_every_cell_is_drawn_alike_and_from_its_own_pixels() {
        for axis in (100..1500).step_by(17).map(|height| zoom(3000, height).y) {
            for blends in [false, true] {
                let cell = |number| -> Vec<Vec<(i32, i32)>> {
                    let start = MARGIN + number * NATURAL;
                    let relative = |pixel| {
                        axis.shares(pixel, blends)
                            .iter()
                            .map(|&(at, share)| (at - start, share))
                            .collect()
                    };
                    axis.in_window(start..start + NATURAL)
                        .map(relative)
                        .collect()
                };
                assert!((1..47).all(|number| cell(number) == cell(0)));
                for shares in cell(0) {
                    assert_eq!(shares.iter().map(|(_, share)| share).sum::<i32>(), NATURAL);
                    assert!(shares.iter().all(|(at, _)| (0..NATURAL).contains(at)));
                }
            }
        }
    }
}
