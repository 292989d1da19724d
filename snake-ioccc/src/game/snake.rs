//! The snake, whose moves take constant time.
//!
//! The original keeps a row of slots, tail first, each a cell or empty. On every move it shifts
//! them all and redraws them all. Growing adds empty slots just behind the head, so the tail runs
//! on until it reaches them and only then rests; shrinking drops the newest slots without erasing
//! them. Here the row is a queue in which a run of empty slots is one item, a grid counts the slots
//! on each cell, and only cells that something else has drawn over are redrawn.

use std::collections::VecDeque;

use common::screen::Size;

use super::canvas::{Canvas, Cell, Grid, Mark};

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
    slots_on: Grid<u32>,
}

impl Snake {
    pub fn new(screen: Size) -> Self {
        Self {
            queue: VecDeque::new(),
            length: 0,
            slots_on: Grid::new(screen, 0),
        }
    }

    pub fn is_on(&self, cell: Cell) -> bool {
        self.slots_on.get(cell) > 0
    }

    pub fn erase_tail(&self, canvas: &mut Canvas) {
        if let Some(&Slots::One(cell)) = self.queue.front() {
            canvas.draw(cell, Mark::Blank);
        }
    }

    /// Takes on the new `size`, drops the tail's slot and adds one for `head`, which it does not draw.
    pub fn advance(&mut self, size: u64, head: Cell, canvas: &mut Canvas) {
        // At size 0 the head still has a slot, so that it is erased in its turn.
        self.resize(size.max(1));
        match self.queue.pop_front() {
            Some(Slots::One(cell)) => *self.slots_on.get_mut(cell) -= 1,
            Some(Slots::Empty(count @ 2..)) => self.queue.push_front(Slots::Empty(count - 1)),
            Some(Slots::Empty(_)) | None => {}
        }
        for cell in canvas
            .take_overdrawn()
            .into_iter()
            .filter(|&cell| self.is_on(cell))
        {
            canvas.draw(cell, Mark::Body);
        }
        self.queue.push_back(Slots::One(head));
        *self.slots_on.get_mut(head) += 1;
    }

    /// Each slot is dropped once at most, so even a large cut is paid for by the moves that made it.
    fn resize(&mut self, length: u64) {
        while self.length > length {
            self.length -= match self.queue.pop_back() {
                Some(Slots::One(cell)) => {
                    *self.slots_on.get_mut(cell) -= 1;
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
