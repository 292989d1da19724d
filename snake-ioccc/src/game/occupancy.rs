//! Counts how many of the snake's slots (its segments; see `snake.rs`) are on each cell.

use common::size::Size;

use super::grid::{Cell, Grid};

/// On the largest screen the counts take 4 MB, and cache misses would dominate a check's time.
/// So two smaller grids answer most questions, and a count is kept only where the snake crosses itself.
#[derive(Clone)]
pub struct Occupancy {
    occupied: Grid<bool>,
    crossed: Grid<bool>,
    /// How many slots each cell has besides its first.
    extra_slots: Grid<u32>,
}

impl Occupancy {
    pub fn new(screen: Size) -> Self {
        Self {
            occupied: Grid::new(screen, false),
            crossed: Grid::new(screen, false),
            extra_slots: Grid::new(screen, 0),
        }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.occupied.get(cell)
    }

    pub fn add(&mut self, cell: Cell) {
        if self.occupied.get(cell) {
            *self.extra_slots.get_mut(cell) += 1;
            *self.crossed.get_mut(cell) = true;
        } else {
            *self.occupied.get_mut(cell) = true;
        }
    }

    pub fn remove(&mut self, cell: Cell) {
        if self.crossed.get(cell) {
            let extra = self.extra_slots.get_mut(cell);
            *extra -= 1;
            *self.crossed.get_mut(cell) = *extra > 0;
        } else {
            *self.occupied.get_mut(cell) = false;
        }
    }
}
