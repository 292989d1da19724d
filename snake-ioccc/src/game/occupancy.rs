//! Counts how many of the snake's slots (its segments; see `snake.rs`) are on each cell.

use common::size::Size;

use super::grid::{Cell, Grid};

/// On the largest screen the counts take 4 MB, and cache misses would dominate a check's time.
/// So two small bit sets answer most questions, and a count is kept only where the snake crosses itself.
#[derive(Clone)]
pub struct Occupancy {
    occupied: CellSet,
    crossed: CellSet,
    /// How many slots each cell has besides its first.
    extra_slots: Grid<u32>,
}

impl Occupancy {
    pub fn new(screen: Size) -> Self {
        Self {
            occupied: CellSet::new(screen),
            crossed: CellSet::new(screen),
            extra_slots: Grid::new(screen, 0),
        }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.occupied.contains(cell)
    }

    pub fn add(&mut self, cell: Cell) {
        if self.occupied.contains(cell) {
            *self.extra_slots.get_mut(cell) += 1;
            self.crossed.set(cell, true);
        } else {
            self.occupied.set(cell, true);
        }
    }

    pub fn remove(&mut self, cell: Cell) {
        if self.crossed.contains(cell) {
            let extra = self.extra_slots.get_mut(cell);
            *extra -= 1;
            self.crossed.set(cell, *extra > 0);
        } else {
            self.occupied.set(cell, false);
        }
    }
}

/// One bit for each cell.
#[derive(Clone)]
struct CellSet {
    columns: usize,
    words: Vec<u64>,
}

impl CellSet {
    fn new(Size { rows, columns }: Size) -> Self {
        Self {
            columns,
            words: vec![0; (rows * columns).div_ceil(64)],
        }
    }

    fn contains(&self, cell: Cell) -> bool {
        let (word, mask) = self.word_and_mask(cell);
        self.words[word] & mask != 0
    }

    fn set(&mut self, cell: Cell, is_member: bool) {
        let (word, mask) = self.word_and_mask(cell);
        if is_member {
            self.words[word] |= mask;
        } else {
            self.words[word] &= !mask;
        }
    }

    fn word_and_mask(&self, cell: Cell) -> (usize, u64) {
        let index = cell.row * self.columns + cell.column;
        (index / 64, 1 << (index % 64))
    }
}
