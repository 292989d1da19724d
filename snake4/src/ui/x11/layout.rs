//! Where the board and its cells are on the canvas.

use embedded_graphics::primitives::Rectangle;

use super::art::SIDE;
use super::canvas::area;
use crate::game::{HEIGHT, Position, WIDTH};

/// The gap round the board and between the bar's widgets, in pixels.
pub const MARGIN: i32 = 4;

/// The area of a block of cells whose top left cell is `corner`.
pub fn cells(corner: Position, columns: usize, rows: usize) -> Rectangle {
    let pixels = |cells| (cells * SIDE) as i32;
    area(
        MARGIN + pixels(corner.x),
        MARGIN + pixels(corner.y),
        pixels(columns),
        pixels(rows),
    )
}

/// The area of the board, including the fence.
pub fn whole_board() -> Rectangle {
    cells(Position { x: 0, y: 0 }, WIDTH, HEIGHT)
}
