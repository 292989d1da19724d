//! The part of a board that shows a mistake best.

use std::collections::HashMap;
use std::ops::Range;

use super::ink::{BOLD, Ink};
use crate::game::{Cell, Game};
use crate::mark::Mark;

const ROWS: usize = 11;
const COLUMNS: usize = 29;
const LONGEST_MOVE: usize = 9;

/// A row and a column. The board's border is at -1, and just past its last cell.
type Place = (isize, isize);

pub fn draw(game: &Game, marks: &[(Cell, Mark)], ink: Ink) -> Vec<String> {
    let player = place_of(game.player());
    let (height, width) = (
        game.board().height() as isize,
        game.board().width() as isize,
    );
    // The cells that were cut off may fill the board, and a stretch may lead far away. So only the
    // moves near the player, among which is the better one, decide which part is shown.
    let moves = marks.iter().filter(|(_, mark)| *mark != Mark::CutOff);
    let is_near = |&(row, column): &Place| {
        row.abs_diff(player.0).max(column.abs_diff(player.1)) <= LONGEST_MOVE
    };
    let places = moves.map(|&(cell, _)| place_of(cell)).filter(is_near);
    let places: Vec<Place> = places.chain([player]).collect();
    let rows = span(places.iter().map(|place| place.0).collect(), ROWS, height);
    let in_rows = places.iter().filter(|place| rows.contains(&place.0));
    let columns = span(in_rows.map(|place| place.1).collect(), COLUMNS, width);
    let marks: HashMap<Place, Mark> = marks
        .iter()
        .map(|&(cell, mark)| (place_of(cell), mark))
        .filter(|(place, _)| rows.contains(&place.0))
        .collect();

    let symbol = |place @ (row, column): Place| {
        let character = match (row == -1 || row == height, column == -1 || column == width) {
            (true, true) => '+',
            (true, false) => '-',
            (false, true) => '|',
            _ if place == player => return ink.paint(BOLD, '@'),
            _ => {
                let (row, column) = (row as usize, column as usize);
                let digit = game.digit(Cell { row, column });
                if let Some(&mark) = marks.get(&place) {
                    return ink.mark(mark, mark.character(digit, ink.has_colour));
                }
                digit.map_or(' ', |digit| char::from(b'0' + digit))
            }
        };
        character.to_string()
    };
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

/// At most `size` rows or columns from a side of the board and its border. They are centred on as
/// many of the `marked` ones as fit.
fn span(mut marked: Vec<isize>, size: usize, side: isize) -> Range<isize> {
    let size = (size as isize).min(side + 2);
    marked.sort_unstable();
    let fitting_from =
        |index: usize| &marked[index..marked.partition_point(|&one| one < marked[index] + size)];
    let fitting = (0..marked.len())
        .map(fitting_from)
        .max_by_key(|fitting| fitting.len());
    let ends = fitting.map_or(0, |fitting| fitting[0] + fitting[fitting.len() - 1]);
    let first = (ends + 1 - size).div_euclid(2).clamp(-1, side + 1 - size);
    first..first + size
}
