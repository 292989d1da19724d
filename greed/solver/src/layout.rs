//! Where a position keeps its cells.
//!
//! A position is a run of bytes with a bit set for each eaten cell, four times over: once with the
//! board read along each of the four axes. So how far the way is open from a cell, in both directions
//! of an axis, is one load and two bit counts. A wall bit ends each line.

use crate::{Puzzle, STEPS};

pub const AXES: usize = 4;
pub const LONGEST_MOVE: usize = 9;
/// Wall before the first line and after the last, so that any cell's window can be loaded.
const PADDING: usize = 32;

/// A direction's axis, and whether it runs backward along it. The forward ones are the last four steps.
pub const fn axis_of(direction: usize) -> (usize, bool) {
    if direction >= AXES {
        (direction - AXES, false)
    } else {
        (AXES - 1 - direction, true)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Cell {
    /// Its bit on each axis.
    bits: [u32; AXES],
    pub key: u64,
    pub x: u16,
    pub y: u16,
    pub digit: u8,
}

pub struct Layout {
    pub width: usize,
    pub height: usize,
    pub cells: Vec<Cell>,
    /// What each direction adds to a cell's number.
    pub strides: [isize; 8],
    pub player: usize,
    pub edible: usize,
    pub start: Vec<u8>,
}

impl Layout {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (width, height) = (puzzle.width, puzzle.digits.len() / puzzle.width);
        let cell = |(number, &digit): (usize, &u8)| Cell {
            key: scramble(number as u64),
            x: (number % width) as u16,
            y: (number / width) as u16,
            digit,
            ..Cell::default()
        };
        let mut cells: Vec<Cell> = puzzle.digits.iter().enumerate().map(cell).collect();
        let moved = |number: usize, (dx, dy): (isize, isize)| {
            let (x, y) = (
                (number % width).checked_add_signed(dx)?,
                (number / width).checked_add_signed(dy)?,
            );
            (x < width && y < height).then_some(y * width + x)
        };
        let mut is_eaten = vec![true; PADDING];
        for (axis, &(dx, dy)) in STEPS[AXES..].iter().enumerate() {
            for first in (0..cells.len()).filter(|&number| moved(number, (-dx, -dy)).is_none()) {
                for number in std::iter::successors(Some(first), |&number| moved(number, (dx, dy)))
                {
                    cells[number].bits[axis] = is_eaten.len() as u32;
                    is_eaten.push(cells[number].digit == 0);
                }
                is_eaten.push(true);
            }
        }
        is_eaten.extend([true; PADDING]);
        let byte = |bits: &[bool]| bits.iter().rfold(0, |byte, &bit| byte << 1 | u8::from(bit));
        Self {
            width,
            height,
            strides: STEPS.map(|(dx, dy)| dy * width as isize + dx),
            player: puzzle.player,
            edible: cells.iter().filter(|cell| cell.digit > 0).count(),
            start: is_eaten.chunks(8).map(byte).collect(),
            cells,
        }
    }

    /// The cell `steps` away.
    #[inline(always)]
    pub fn along(&self, from: usize, direction: usize, steps: usize) -> usize {
        from.wrapping_add_signed(self.strides[direction] * steps as isize)
    }

    /// For each direction, how many cells are open, up to [`LONGEST_MOVE`].
    #[inline(always)]
    pub fn open_ways(&self, position: &[u8], from: usize) -> [usize; 8] {
        let runs = self.cells[from].runs(position);
        std::array::from_fn(|direction| {
            let (axis, is_backward) = axis_of(direction);
            runs[axis][usize::from(!is_backward)]
        })
    }

    /// The length of the move, if it is legal where `open` cells are open.
    #[inline(always)]
    pub fn move_length(&self, from: usize, direction: usize, open: usize) -> Option<usize> {
        let length =
            (open > 0).then(|| usize::from(self.cells[self.along(from, direction, 1)].digit))?;
        (length <= open).then_some(length)
    }
}

impl Cell {
    /// For each axis, how many cells are open backward and forward, up to [`LONGEST_MOVE`].
    #[inline(always)]
    pub fn runs(&self, position: &[u8]) -> [[usize; 2]; AXES] {
        self.bits.map(|bit| {
            let first = bit as usize - LONGEST_MOVE;
            let bytes = position[first / 8..]
                .first_chunk()
                .copied()
                .unwrap_or([0xFF; 4]);
            let window = u32::from_le_bytes(bytes) >> (first % 8);
            let backward =
                (window << (32 - LONGEST_MOVE) | 1 << (31 - LONGEST_MOVE)).leading_zeros();
            let forward = (window >> (LONGEST_MOVE + 1) | 1 << LONGEST_MOVE).trailing_zeros();
            [backward as usize, forward as usize]
        })
    }

    #[inline(always)]
    pub fn eat(&self, position: &mut [u8]) {
        for bit in self.bits {
            position[bit as usize / 8] |= 1 << (bit % 8);
        }
    }
}

/// SplitMix64: a number that looks random, and is the same every time.
pub fn scramble(number: u64) -> u64 {
    let mut mixed = number.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    mixed = (mixed ^ mixed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ mixed >> 31
}
