//! The baseline for greed's solver: a one-thread beam search, with positions grouped by score and
//! ranked by how closely the eaten cells hug each other and the walls.

use std::cmp::Reverse;
use std::collections::HashSet;

use common::random::{Generator, Lrand48};

const WIDTH: usize = 79;
const HEIGHT: usize = 22;
pub const CELLS: usize = WIDTH * HEIGHT;

#[derive(Clone)]
struct Position {
    /// With a wall all round.
    eaten: [u128; HEIGHT + 2],
    player: (usize, usize),
    contact: u32,
}

impl Position {
    fn is_eaten(&self, (x, y): (usize, usize)) -> bool {
        self.eaten[y] >> x & 1 == 1
    }

    fn after(
        &self,
        digits: &[[u8; WIDTH + 2]; HEIGHT + 2],
        (dx, dy): (isize, isize),
    ) -> Option<(Self, usize)> {
        let step = |(x, y): (usize, usize)| (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
        let (x, y) = Some(step(self.player)).filter(|&cell| !self.is_eaten(cell))?;
        let mut next = self.clone();
        for _ in 0..digits[y][x] {
            let (x, y) = Some(step(next.player)).filter(|&cell| !next.is_eaten(cell))?;
            next.contact += next.eaten[y - 1..=y + 1]
                .iter()
                .map(|row| (row >> (x - 1) & 7).count_ones())
                .sum::<u32>();
            next.eaten[y] |= 1 << x;
            next.player = (x, y);
        }
        Some((next, digits[y][x].into()))
    }
}

/// The best score that it finds on the standard board of `seed`.
pub fn search(seed: u32, beam: usize) -> usize {
    let (mut random, mut digits) = (Lrand48::new(seed), [[0; WIDTH + 2]; HEIGHT + 2]);
    for row in &mut digits[1..=HEIGHT] {
        row[1..=WIDTH].fill_with(|| random.below(9) as u8 + 1);
    }
    let (y, x) = (random.below(HEIGHT) + 1, random.below(WIDTH) + 1);
    let mut eaten = [1 | 1 << (WIDTH + 1); HEIGHT + 2];
    (eaten[0], eaten[HEIGHT + 1]) = (u128::MAX, u128::MAX);
    eaten[y] |= 1 << x;

    let mut groups = vec![Vec::new(); CELLS];
    groups[0].push(Position {
        eaten,
        player: (x, y),
        contact: 0,
    });
    let mut best = 0;
    for score in 0..CELLS {
        let (mut group, mut seen) = (std::mem::take(&mut groups[score]), HashSet::new());
        group.sort_by_cached_key(|position: &Position| Reverse(position.contact));
        for position in group
            .iter()
            .filter(|position| seen.insert((position.eaten, position.player)))
            .take(beam)
        {
            best = score;
            for (next, length) in
                (0..9).filter_map(|way| position.after(&digits, (way % 3 - 1, way / 3 - 1)))
            {
                groups[score + length].push(next);
            }
        }
    }
    best
}
