//! Counts how many of the snake's slots (its segments; see `snake.rs`) are on each cell.

use std::collections::BTreeMap;

use common::size::Size;

use super::grid::{Cell, Grid};

/// On the largest screen, full counts would take 4 MB, and cache misses would slow a check by over a third.
/// So a byte holds each count, and a map has the rest for the few cells whose byte is full.
#[derive(Clone)]
pub struct Occupancy {
    slots: Grid<u8>,
    more_slots: BTreeMap<Cell, u32>,
}

impl Occupancy {
    pub fn new(screen: Size) -> Self {
        Self {
            slots: Grid::new(screen, 0),
            more_slots: BTreeMap::new(),
        }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.slots.get(cell) > 0
    }

    pub fn add(&mut self, cell: Cell) {
        match self.slots.get_mut(cell) {
            &mut u8::MAX => *self.more_slots.entry(cell).or_default() += 1,
            slots => *slots += 1,
        }
    }

    /// The cell must have a slot.
    pub fn remove(&mut self, cell: Cell) {
        match self.more_slots.get_mut(&cell) {
            Some(more @ 1..) => *more -= 1,
            _ => *self.slots.get_mut(cell) -= 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_occupied_until_its_last_slot_has_gone_however_many_it_had() {
        let (cell, rows, columns) = (Cell { row: 1, column: 2 }, 3, 3);
        let mut occupancy = Occupancy::new(Size { rows, columns });
        for count in [1, 255, 256, 1000] {
            (0..count).for_each(|_| occupancy.add(cell));
            for _ in 0..count {
                assert!(occupancy.contains(cell));
                occupancy.remove(cell);
            }
            assert!(!occupancy.contains(cell));
        }
    }
}
