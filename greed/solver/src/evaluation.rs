//! Estimates how much of what is left can still be eaten, to rank the positions of a beam.
//!
//! A player can always go on along an open row, so cells are wasted where the line has to turn: at
//! the ends of *strips*, the runs of uneaten cells in a row. A strip's value is the logarithm of a
//! weighted count of the ways to cover it, entering and leaving where the digits allow. That depends
//! only on the strip's two ends, so it is worked out once and then looked up.
//!
//! The constants were tuned together, on seeds from 1001 up.

use std::ops::Range;

use crate::budget::Meter;
use crate::grid::{DIRECTIONS, Direction, EAST, Grid, NORTH, SOUTH, WEST, is_open, window};

/// The value of one cell. Values are integers so that they add up exactly.
pub const CELL: f32 = 64.0;

/// The weight of a way to cover a strip is multiplied by this for each cell that it leaves uneaten.
const WASTED_CELL: f64 = 0.785;
/// The weight of entering or leaving a row at any cell, before the moves that do so are added.
const ANY_TURN: f64 = 0.015;
/// What a move to the row above or below adds to the weight of leaving at its start and of
/// entering at its end. The other three constants are factors of this one.
const ONE_ROW_MOVE: f64 = 0.08;
const DIAGONAL: f64 = 0.4;
const SEVERAL_ROWS: f64 = 0.45;
const EACH_FURTHER_ROW: f64 = 0.54;
/// The cost of each uneaten cell above or below an eaten one, which keeps the eaten area compact.
const OPEN_NEIGHBOUR: f32 = 0.38 * CELL;

/// The two ends of a strip of this many cells are valued independently.
const LONG_STRIP: usize = 16;

pub struct Evaluation {
    /// The value of each short strip, by its first cell and its length.
    short: Vec<[i16; LONG_STRIP]>,
    /// A long strip is worth `as_first` of its first cell plus `as_last` of its last.
    as_first: Vec<i32>,
    as_last: Vec<i32>,
}

/// The weights of entering and of leaving a row at one cell.
#[derive(Clone, Copy)]
struct Turns {
    enter: f32,
    leave: f32,
}

impl Evaluation {
    /// This takes a while on a large board, so it counts the time on `meter`.
    pub fn new(grid: &Grid, meter: &Meter) -> Self {
        let mut evaluation = Self {
            short: vec![[0; LONG_STRIP]; grid.size()],
            as_first: vec![0; grid.size()],
            as_last: vec![0; grid.size()],
        };
        let mut counter = CoverCounter {
            grid,
            turns: turns(grid),
            onward: Vec::new(),
            backward: Vec::new(),
            values: Vec::new(),
        };
        let mut first = 0;
        for cell in 0..grid.size() {
            if !is_open(&grid.start.open, cell) {
                if first < cell {
                    evaluation.add_strip(first..cell, &mut counter);
                    meter.record(0);
                }
                first = cell + 1;
            }
        }
        evaluation
    }

    /// Fills in the tables for every part of one of the starting position's strips.
    fn add_strip(&mut self, strip: Range<usize>, counter: &mut CoverCounter) {
        // Counting from each end covers the part between two cells twice, and the rest once.
        // Subtracting the whole strip's value leaves that part.
        let values = counter.values(strip.start, EAST, strip.len());
        let whole = values[strip.len() - 1];
        for (cell, value) in strip.clone().zip(values) {
            self.as_last[cell] = value - whole;
        }
        let values = counter.values(strip.end - 1, WEST, strip.len());
        for (cell, &value) in strip.clone().rev().zip(values) {
            self.as_first[cell] = value;
        }
        for first in strip.clone() {
            let values = counter.values(first, EAST, (strip.end - first).min(LONG_STRIP - 1));
            for (length, &value) in (1..).zip(values) {
                self.short[first][length] = value as i16;
            }
        }
    }

    /// The change in value when `length` cells of a row are eaten, from `first` on. `open` holds the
    /// position from cell `base` on.
    #[inline(always)]
    pub fn of_eating(&self, open: &[u64], base: usize, first: usize, length: usize) -> i32 {
        let eaten = !window(open, first - base - LONG_STRIP);
        let before = ((eaten << (64 - LONG_STRIP)) | 1 << (63 - LONG_STRIP)).leading_zeros();
        let after = (eaten >> (LONG_STRIP + length) | 1 << LONG_STRIP).trailing_zeros();
        // An end further away than was counted has the same value before and after, and cancels.
        let (before, after) = (before as usize, after as usize);
        self.of_strip(first - before, before) + self.of_strip(first + length, after)
            - self.of_strip(first - before, before + length + after)
    }

    /// The change in value for the uneaten cells above and below those that a move eats.
    pub fn of_open_neighbours(count: u32) -> i32 {
        -(count as i32) * OPEN_NEIGHBOUR as i32
    }

    #[inline(always)]
    fn of_strip(&self, first: usize, length: usize) -> i32 {
        if length < LONG_STRIP {
            self.short[first][length].into()
        } else {
            self.as_first[first] + self.as_last[first + length - 1]
        }
    }
}

fn turns(grid: &Grid) -> Vec<Turns> {
    let anywhere = Turns {
        enter: ANY_TURN as f32,
        leave: ANY_TURN as f32,
    };
    let mut turns = vec![anywhere; grid.size()];
    for direction in DIRECTIONS.filter(|direction| ![WEST, EAST].contains(direction)) {
        let is_vertical = [NORTH, SOUTH].contains(&direction);
        let one_row = ONE_ROW_MOVE * if is_vertical { 1.0 } else { DIAGONAL };
        let by_length: [f32; 256] = std::array::from_fn(|length| match length {
            0 => 0.0,
            1 => one_row as f32,
            _ => (one_row * SEVERAL_ROWS * libm::pow(EACH_FURTHER_ROW, length as f64 - 1.0)) as f32,
        });
        for from in 0..grid.size() {
            let length = grid.length(from, direction);
            turns[from].leave += by_length[length];
            turns[grid.along(from, direction, length)].enter += by_length[length];
        }
    }
    turns
}

/// Counts the ways to cover a strip, by dynamic programming along it. In a cover each cell is either
/// wasted or part of a visit, which enters the row, makes any number of moves along it, and leaves.
struct CoverCounter<'a> {
    grid: &'a Grid,
    turns: Vec<Turns>,
    /// For each cell, the weight of the covers in which a visit heading onward arrives on it.
    onward: Vec<f64>,
    /// For each cell, the weight of the covers in which a visit heading backward goes on from it.
    backward: Vec<f64>,
    values: Vec<i32>,
}

impl CoverCounter<'_> {
    /// The values of the strips of 1 to `length` cells that start at `first` and run in `direction`.
    fn values(&mut self, first: usize, direction: Direction, length: usize) -> &[i32] {
        let opposite = if direction == EAST { WEST } else { EAST };
        let value_of_log = CELL / -libm::log(WASTED_CELL) as f32;
        self.onward.clear();
        self.onward.resize(length, 0.0);
        self.backward.clear();
        self.values.clear();
        // The weight of the complete covers of the cells so far.
        let mut covers = 1.0;
        for index in 0..length {
            let cell = self.grid.along(first, direction, index);
            let Turns { enter, leave } = self.turns[cell];
            let (enter, leave) = (f64::from(enter), f64::from(leave));

            let heading_onward = self.onward[index] + covers * enter;
            let step = self.grid.length(cell, direction);
            if step > 0 && index + step < length {
                self.onward[index + step] += heading_onward;
            }
            let step = self.grid.length(cell, opposite);
            let heading_backward = if (1..=index).contains(&step) {
                self.backward[index - step]
            } else {
                0.0
            };
            self.backward.push(heading_backward + covers * leave);

            covers = covers * WASTED_CELL + heading_onward * leave + heading_backward * enter;
            // Only a row of thousands of cells could leave the range of an `f64`.
            covers = covers.clamp(1e-300, 1e300);
            self.values
                .push((libm::log(covers) as f32 * value_of_log) as i32);
        }
        &self.values
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::eat;
    use crate::random::Random;
    use crate::{Limit, Puzzle};

    fn evaluation_of(grid: &Grid) -> Evaluation {
        Evaluation::new(grid, &Meter::new(Limit::Effort(1), &Default::default()))
    }

    fn random_grid() -> Grid {
        let mut random = Random::new(1);
        Grid::new(&Puzzle {
            width: 90,
            digits: (0..90 * 5).map(|_| 1 + random.below(9) as u8).collect(),
            player: 0,
        })
    }

    #[test]
    fn the_order_in_which_cells_are_eaten_does_not_change_the_value() {
        let grid = random_grid();
        let (evaluation, row) = (evaluation_of(&grid), grid.cells_of_rows(2..3).start);
        let value = |runs| {
            let (mut open, mut total) = (grid.start.open.clone(), 0);
            for (column, length) in runs {
                total += evaluation.of_eating(&open, 0, row + column, length);
                (0..length).for_each(|step| eat(&mut open, row + column + step));
            }
            total
        };
        assert_eq!(
            value([(3, 9), (12, 2), (40, 1), (60, 5)]),
            value([(60, 5), (5, 9), (40, 1), (3, 2)])
        );
    }

    #[test]
    fn splitting_a_strip_costs_more_than_shortening_it() {
        let grid = random_grid();
        let (evaluation, row) = (evaluation_of(&grid), grid.cells_of_rows(2..3).start);
        let value = |column| evaluation.of_eating(&grid.start.open, 0, row + column, 3);
        assert!((20..70).all(|column| value(column) < value(0)));
    }
}
