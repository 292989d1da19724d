//! Two simple greed players: a one-thread beam search as the solver's baseline, and a scripted player
//! whose games are reviewed. Both prefer to eat next to the walls and to cells that are already eaten.

use std::cmp::Reverse;
use std::collections::HashSet;

use common::random::{Generator, Lrand48};

const WIDTH: usize = 79;
const HEIGHT: usize = 22;
pub const CELLS: usize = WIDTH * HEIGHT;

/// The key for each direction, row by row. The middle one is no move.
const KEYS: &str = "ykuh.lbjn";

/// With a border of zeros.
type Digits = [[u8; WIDTH + 2]; HEIGHT + 2];

#[derive(Clone)]
struct Position {
    /// A bit for each eaten cell, and for a border around the board.
    eaten: [u128; HEIGHT + 2],
    player: (usize, usize),
    /// The sum, over the cells eaten, of how many of their neighbours were eaten before them.
    contact: u32,
}

impl Position {
    fn is_eaten(&self, (x, y): (usize, usize)) -> bool {
        self.eaten[y] >> x & 1 == 1
    }

    /// The key of each legal move, the position after it, and its length.
    fn moves(&self, digits: &Digits) -> impl Iterator<Item = (char, Self, usize)> {
        (0..).zip(KEYS.chars()).filter_map(move |(index, key)| {
            let (next, length) = self.after(digits, (index % 3 - 1, index / 3 - 1))?;
            Some((key, next, length))
        })
    }

    /// How many of the next `depth` moves can be made, and the best contact for each cell on the way.
    /// Both count from a position that had `contact`, and `eaten` cells fewer.
    fn outlook(&self, digits: &Digits, depth: usize, contact: u32, eaten: usize) -> (usize, usize) {
        let here = (0, (self.contact - contact) as usize * 1000 / eaten);
        if depth == 0 {
            return here;
        }
        let onward = self.moves(digits).map(|(_, next, length)| {
            let (moves, closeness) = next.outlook(digits, depth - 1, contact, eaten + length);
            (moves + 1, closeness)
        });
        onward.max().unwrap_or(here)
    }

    fn after(&self, digits: &Digits, (dx, dy): (isize, isize)) -> Option<(Self, usize)> {
        let step = |(x, y): (usize, usize)| (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
        let (x, y) = step(self.player);
        if self.is_eaten((x, y)) {
            return None;
        }
        let mut next = self.clone();
        for _ in 0..digits[y][x] {
            let (x, y) = step(next.player);
            if next.is_eaten((x, y)) {
                return None;
            }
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

fn deal(seed: u32) -> (Digits, Position) {
    let (mut random, mut digits) = (Lrand48::new(seed), [[0; WIDTH + 2]; HEIGHT + 2]);
    for row in &mut digits[1..=HEIGHT] {
        row[1..=WIDTH].fill_with(|| random.below(9) as u8 + 1);
    }
    let (y, x) = (random.below(HEIGHT) + 1, random.below(WIDTH) + 1);
    let mut eaten = [1 | 1 << (WIDTH + 1); HEIGHT + 2];
    (eaten[0], eaten[HEIGHT + 1]) = (u128::MAX, u128::MAX);
    eaten[y] |= 1 << x;
    let start = Position {
        eaten,
        player: (x, y),
        contact: 0,
    };
    (digits, start)
}

/// The keys of a whole game on the standard board of `seed`, by a player who looks `depth` moves
/// ahead. The player avoids the dead ends in sight, and otherwise keeps close to what is eaten.
pub fn scripted_game(seed: u32, depth: usize) -> String {
    let (digits, mut position) = deal(seed);
    let mut keys = String::new();
    loop {
        let outlook = |(_, next, length): &(char, Position, usize)| {
            next.outlook(&digits, depth - 1, position.contact, *length)
        };
        let Some((key, next, _)) = position.moves(&digits).max_by_key(outlook) else {
            // With no legal move left, any key makes the last run.
            return keys + "l";
        };
        keys.push(key);
        position = next;
    }
}

/// The best score that a beam of this width finds on the standard board of `seed`.
pub fn search(seed: u32, beam: usize) -> usize {
    let (digits, start) = deal(seed);
    let mut groups = vec![Vec::new(); CELLS];
    groups[0].push(start);
    let mut best = 0;
    for score in 0..CELLS {
        let (mut group, mut seen) = (std::mem::take(&mut groups[score]), HashSet::new());
        group.sort_by_cached_key(|position| Reverse(position.contact));
        for position in group
            .iter()
            .filter(|position| seen.insert((position.eaten, position.player)))
            .take(beam)
        {
            best = score;
            for (_, next, length) in position.moves(&digits) {
                groups[score + length].push(next);
            }
        }
    }
    best
}
