//! The part of a board around the player, with two moves marked on it.

use std::ops::Range;

use crate::game::{Cell, Game, Heading};

pub const LEGEND: &str = "@ you   x played   o better";
const ROWS: usize = 12;
const COLUMNS: usize = 29;

/// A row and a column. The board's border is at -1, and just past its last cell.
type Place = (isize, isize);

pub fn draw(game: &Game, played: Heading, better: Heading) -> Vec<String> {
    let player = place_of(game.player());
    let (played, better) = (eaten_by(game, played), eaten_by(game, better));
    let (height, width) = (
        game.board().height() as isize,
        game.board().width() as isize,
    );
    let symbol = |place| {
        let (row, column) = place;
        match (row == -1 || row == height, column == -1 || column == width) {
            (true, true) => '+',
            (true, false) => '-',
            (false, true) => '|',
            _ if place == player => '@',
            _ if played.contains(&place) => 'x',
            _ if better.contains(&place) => 'o',
            _ => {
                let (row, column) = (row as usize, column as usize);
                let digit = game.digit(Cell { row, column });
                digit.map_or(' ', |digit| char::from(b'0' + digit))
            }
        }
    };

    let marked = || played.iter().chain(&better).chain([&player]);
    let rows = span(marked().map(|place| place.0), ROWS, height);
    let columns = span(marked().map(|place| place.1), COLUMNS, width);
    let line = |row| {
        columns
            .clone()
            .map(|column| symbol((row, column)))
            .collect()
    };
    rows.map(line).collect()
}

fn place_of(cell: Cell) -> Place {
    (cell.row as isize, cell.column as isize)
}

/// The cells that a move would eat.
fn eaten_by(game: &Game, heading: Heading) -> Vec<Place> {
    let mut after = game.clone();
    after.try_move(heading);
    let ((row, column), (dx, dy)) = (place_of(game.player()), heading.step());
    (1..=(after.score() - game.score()) as isize)
        .map(|steps| (row + steps * dy, column + steps * dx))
        .collect()
}

/// At most `size` rows or columns, centred on the marked ones, from a side of the board and its border.
fn span(marked: impl Iterator<Item = isize> + Clone, size: usize, side: isize) -> Range<isize> {
    let size = (size as isize).min(side + 2);
    let (least, most) = (marked.clone().min(), marked.max());
    let first = (least.unwrap_or(0) + most.unwrap_or(0) + 1 - size).div_euclid(2);
    let first = first.clamp(-1, side + 1 - size);
    first..first + size
}
