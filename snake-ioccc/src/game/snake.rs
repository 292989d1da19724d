//! The snake, whose moves take constant time.
//!
//! The original keeps a row of slots, tail first, each a cell or empty. On every move it shifts
//! them all and redraws them all. Growing adds empty slots just behind the head, so the tail runs
//! on until it reaches them and only then rests; shrinking drops the newest slots without erasing
//! them. Here the row is a queue in which a run of empty slots is one item, and a grid counts the
//! slots on each cell.

use std::collections::VecDeque;

use common::size::Size;

use super::grid::Cell;
use super::occupancy::Occupancy;

/// How many bytes a segment of the snake takes.
pub const SEGMENT_SIZE: usize = size_of::<Slots>();

#[derive(Clone, Copy)]
enum Slots {
    One(Cell),
    Empty(u64),
}

#[derive(Clone)]
pub struct Snake {
    /// Tail first.
    queue: VecDeque<Slots>,
    /// How many slots the queue stands for.
    length: u64,
    occupancy: Occupancy,
}

impl Snake {
    pub fn new(screen: Size) -> Self {
        Self {
            queue: VecDeque::new(),
            length: 0,
            occupancy: Occupancy::new(screen),
        }
    }

    pub fn is_on(&self, cell: Cell) -> bool {
        self.occupancy.contains(cell)
    }

    /// The cell in the first slot, unless that is empty.
    pub fn tail(&self) -> Option<Cell> {
        match self.queue.front() {
            Some(&Slots::One(cell)) => Some(cell),
            _ => None,
        }
    }

    /// The first half of a move: takes on the new `size`, and drops the tail's slot.
    pub fn drop_tail(&mut self, size: u64) {
        // At size 0 the head still has a slot, so that it is erased in its turn.
        self.resize(size.max(1));
        match self.queue.pop_front() {
            Some(Slots::One(cell)) => self.occupancy.remove(cell),
            Some(Slots::Empty(count @ 2..)) => self.queue.push_front(Slots::Empty(count - 1)),
            Some(Slots::Empty(_)) | None => {}
        }
    }

    /// The second half of a move.
    pub fn add_head(&mut self, head: Cell) {
        self.queue.push_back(Slots::One(head));
        self.occupancy.add(head);
    }

    /// This takes amortised constant time, because each slot is dropped at most once.
    fn resize(&mut self, length: u64) {
        while self.length > length {
            self.length -= match self.queue.pop_back() {
                Some(Slots::One(cell)) => {
                    self.occupancy.remove(cell);
                    1
                }
                Some(Slots::Empty(count)) => count,
                None => self.length,
            };
        }
        if self.length < length {
            self.queue.push_back(Slots::Empty(length - self.length));
            self.length = length;
        }
    }
}
