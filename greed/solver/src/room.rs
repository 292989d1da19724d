//! The room that the player can still get to.
//!
//! Judged by nearby cells alone, a search walls itself in. So a position also has a bit for each 2x2
//! block that is uneaten and joined to the player through other such blocks; a passage narrower than
//! that is hardly ever usable. The blocks that a move cuts off count against it.

use crate::layout::{Cell, Layout};

/// How far from the player a block may be, and still count as joined to them.
const REACH: usize = 5;

/// A position's blocks are a row of words for each row of the board, with a blank row above and below.
pub struct Rooms {
    words_in_row: usize,
    height: usize,
    reached: Vec<u64>,
}

impl Rooms {
    pub fn new(layout: &Layout) -> Self {
        let words_in_row = layout.width.div_ceil(64);
        Self {
            words_in_row,
            height: layout.height,
            reached: vec![0; Self::words(layout)],
        }
    }

    pub fn words(layout: &Layout) -> usize {
        layout.width.div_ceil(64) * (layout.height + 2)
    }

    /// The blocks at the start, each at the place of its top left cell.
    pub fn at_start(&self, layout: &Layout) -> Vec<u64> {
        let mut blocks = vec![0; self.reached.len()];
        for cell in layout.cells.iter().filter(|cell| {
            cell.x as usize + 1 < layout.width && cell.y as usize + 1 < layout.height
        }) {
            blocks[self.word(cell.x.into(), cell.y as usize + 1)] |= 1 << (cell.x % 64);
        }
        layout
            .cells
            .iter()
            .filter(|cell| cell.digit == 0)
            .for_each(|cell| self.eat(&mut blocks, cell));
        blocks
    }

    #[inline(always)]
    pub fn eat(&self, blocks: &mut [u64], cell: &Cell) {
        for x in [cell.x.saturating_sub(1), cell.x] {
            let above = self.word(x.into(), cell.y.into());
            blocks[above] &= !(1 << (x % 64));
            blocks[above + self.words_in_row] &= !(1 << (x % 64));
        }
    }

    /// Drops the blocks that are not joined to `player`, and says how many those were.
    pub fn drop_cut_off(&mut self, blocks: &mut [u64], player: &Cell) -> u32 {
        let (x, row) = (usize::from(player.x), usize::from(player.y) + 1);
        self.reached.fill(0);
        for word in x.saturating_sub(REACH + 1) / 64..=((x + REACH) / 64).min(self.words_in_row - 1)
        {
            let below = |end: usize| {
                u64::MAX
                    .checked_shl(end.saturating_sub(64 * word) as u32)
                    .map_or(u64::MAX, |rest| !rest)
            };
            let near = below(x + REACH + 1) & !below(x.saturating_sub(REACH + 1));
            for row in row.saturating_sub(REACH + 1)..=(row + REACH).min(self.height) {
                let index = row * self.words_in_row + word;
                self.reached[index] = spread(blocks[index] & near, blocks[index]);
            }
        }
        let inside = self.words_in_row..blocks.len() - self.words_in_row;
        while self.sweep(blocks, inside.clone()) | self.sweep(blocks, inside.clone().rev()) {}

        let mut dropped = 0;
        for (blocks, &reached) in blocks
            .iter_mut()
            .zip(&self.reached)
            .filter(|(blocks, reached)| blocks != reached)
        {
            dropped += (*blocks ^ reached).count_ones();
            *blocks = reached;
        }
        dropped
    }

    /// Spreads from each word's neighbours into it, and says whether anything was new.
    #[inline(always)]
    fn sweep(&mut self, blocks: &[u64], words: impl Iterator<Item = usize>) -> bool {
        let (reached, mut grew) = (&mut self.reached[..blocks.len()], false);
        for index in words {
            let unreached = blocks[index] & !reached[index];
            if unreached == 0 {
                continue;
            }
            let across = reached[index - self.words_in_row] | reached[index + self.words_in_row];
            // The last bit of a row is never a block, so nothing is carried from one row to the next.
            let beside = reached[index - 1] >> 63 | reached[index + 1] << 63;
            let entered = (across | across << 1 | across >> 1 | beside) & unreached;
            if entered != 0 {
                reached[index] |= spread(entered, unreached);
                grew = true;
            }
        }
        grew
    }

    fn word(&self, x: usize, row: usize) -> usize {
        row * self.words_in_row + x / 64
    }
}

/// The runs of bits in `open` that have a bit of `seeds` in them.
#[inline(always)]
fn spread(mut seeds: u64, mut open: u64) -> u64 {
    // A carry runs upward; downward takes doubling steps.
    seeds |= (open.wrapping_add(seeds) ^ open) & open;
    for step in [1, 2, 4, 8, 16, 32] {
        seeds |= seeds >> step & open;
        open &= open >> step;
    }
    seeds
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Puzzle;

    #[test]
    fn what_lies_beyond_a_wall_is_dropped_unless_the_gap_is_two_wide() {
        for (gap, dropped) in [(0, 48 * 5), (1, 48 * 5), (2, 0)] {
            let mut digits = vec![1; 150 * 6];
            (gap..6).for_each(|row| digits[row * 150 + 100] = 0);
            let layout = Layout::new(&Puzzle {
                width: 150,
                digits,
                player: 0,
            });
            let mut rooms = Rooms::new(&layout);
            let mut blocks = rooms.at_start(&layout);
            assert_eq!(rooms.drop_cut_off(&mut blocks, &layout.cells[0]), dropped);
        }
    }
}
