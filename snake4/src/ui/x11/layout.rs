//! Where the board and its cells are on the canvas.

use embedded_graphics::primitives::Rectangle;

use super::art::SIDE;
use super::canvas::area;
use crate::game::{HEIGHT, Position, WIDTH};

pub const MARGIN: i32 = 4;

/// The pixels of a block of cells.
pub fn cells(corner: Position, columns: usize, rows: usize) -> Rectangle {
    let pixels = |cells: usize| (cells * SIDE) as i32;
    area(
        MARGIN + pixels(corner.x),
        MARGIN + pixels(corner.y),
        pixels(columns),
        pixels(rows),
    )
}

pub fn whole_board() -> Rectangle {
    cells(Position { x: 0, y: 0 }, WIDTH, HEIGHT)
}
