//! One beam search. Positions are grouped by how many cells they have eaten, and only the best of
//! each group are expanded.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::LazyLock;

use common::direction::STEPS;

use crate::bias::Bias;
use crate::budget::Budget;
use crate::evaluation::{CELL, Evaluation};
use crate::grid::{
    DIRECTIONS, Direction, EAST, Grid, LONGEST_MOVE, NORTH, Position, SOUTH, WEST, eat, is_open,
    window,
};
use crate::random::hash;

/// A move reaches at most this many groups ahead, so no more are alive at once.
const GROUPS: usize = LONGEST_MOVE + 1;
/// A candidate loses this much if a better one in its group has the player on the same cell, and
/// more for each further one. The penalty keeps the beam diverse.
const SAME_CELL: f32 = 8.0 * CELL;
const SAME_CELL_GROWTH: f32 = 0.6;
/// That penalty, by the number of better candidates on the same cell.
static CROWD_PENALTIES: LazyLock<[i32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|crowd| (SAME_CELL * libm::powf(crowd as f32, SAME_CELL_GROWTH)) as i32)
});
/// Each move's value gets a random addition below this, so that no two searches are the same.
const MOVE_NOISE: u64 = 32;
/// Setting up a search takes about as long as this many positions.
const SETUP_COST: usize = 50;

/// Where a search ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// At the end of the game, with as many cells eaten as possible.
    GameOver,
    /// On this cell, with as many cells eaten as possible.
    Cell(usize),
    /// In the best position after this many cells, or at the end of the game if none gets so far.
    Depth(usize),
}

/// What to search.
pub struct Task<'a> {
    pub start: &'a Position,
    /// The rows that the player may enter. Positions hold only these.
    pub rows: Range<usize>,
    pub goal: Goal,
    pub bias: &'a Bias,
    /// How many positions of each group are expanded.
    pub width: usize,
    /// Seeds the noise.
    pub seed: u64,
}

pub struct BeamResult {
    /// `None` if no line reached the goal's cell.
    pub moves: Option<Vec<Direction>>,
    /// Whether it stopped at the goal's depth.
    pub reached_depth: bool,
    /// Whether every line was tried.
    pub is_exhaustive: bool,
}

/// A move that competes for a place in its group. Its position is built only if it wins one.
#[derive(Clone, Copy)]
struct Candidate {
    value: i32,
    /// The value less the penalty for sharing a cell.
    rank: i32,
    /// The index of the position that it is played from, in the group `length` before.
    parent: u32,
    /// The cell where it ends.
    player: u32,
    direction: Direction,
    length: u8,
}

/// What a position has besides its cells.
#[derive(Clone, Copy, Default)]
struct Node {
    /// A hash of the cells eaten. Positions are told apart by it alone, even when a line is called optimal.
    hash: u64,
    /// Its index in the trail.
    step: u32,
}

#[derive(Default)]
struct Group {
    candidates: Vec<Candidate>,
    nodes: Vec<Node>,
    /// The open cells of each node, one node after another.
    open: Vec<u64>,
}

/// The best end of a line so far.
#[derive(Clone, Copy)]
struct End {
    eaten: usize,
    step: u32,
}

pub struct Beam<'a> {
    grid: &'a Grid,
    evaluation: &'a Evaluation,
    task: Task<'a>,
    /// The cells of the task's rows.
    cells: Range<usize>,
    /// The number of the first cell that a position holds, and how many words it has.
    base: usize,
    words: usize,
    groups: [Group; GROUPS],
    /// For every position expanded: its parent's index here times 8, plus the move from there.
    trail: Vec<u32>,
    /// A direct-mapped table of the positions expanded, by hash.
    seen: Vec<u64>,
    /// For each cell from `base` on, how many candidates of the current group end there.
    crowds: Vec<u8>,
    best: Option<End>,
    is_exhaustive: bool,
}

impl<'a> Beam<'a> {
    /// The greatest width at which a search of `rows` rows fits in `bytes`.
    pub fn widest(grid: &Grid, rows: usize, bytes: usize) -> usize {
        let cells = rows * grid.stride();
        let position = (cells + 2 * grid.margin) / 8 + size_of::<Node>();
        let group = position + STEPS.len() * size_of::<Candidate>();
        (bytes / (GROUPS * group + cells * size_of::<u32>())).max(1)
    }

    pub fn new(grid: &'a Grid, evaluation: &'a Evaluation, task: Task<'a>) -> Self {
        let cells = grid.cells_of_rows(task.rows.clone());
        let base = (cells.start - grid.margin) / 64 * 64;
        let words = (cells.end + grid.margin - base) / 64;
        Self {
            grid,
            evaluation,
            cells,
            base,
            words,
            groups: Default::default(),
            trail: vec![0],
            seen: Vec::new(),
            crowds: vec![0; words * 64],
            best: None,
            is_exhaustive: true,
            task,
        }
    }

    pub fn search(mut self, budget: &mut Budget) -> BeamResult {
        let start = self.task.start;
        let open = &start.open[self.base / 64..][..self.words];
        self.expand(open, start.player, 0, 0, 0, 0);
        self.groups[0].nodes.push(Node::default());
        self.groups[0].open.extend_from_slice(open);
        budget.spend(SETUP_COST);

        let mut reached_depth = false;
        for eaten in 1.. {
            if self.groups.iter().all(|group| group.candidates.is_empty()) {
                break;
            }
            let is_deep_enough = matches!(self.task.goal, Goal::Depth(depth) if eaten >= depth);
            if (is_deep_enough || budget.is_over()) && self.stop_at_leader(eaten) {
                reached_depth = is_deep_enough;
                break;
            }
            budget.spend(self.play_group(eaten));
        }
        BeamResult {
            moves: self.best.map(|end| self.moves_to(end.step)),
            reached_depth,
            is_exhaustive: self.is_exhaustive,
        }
    }

    /// Ends the search early with the best candidate of a group. Returns false if the group is empty.
    fn stop_at_leader(&mut self, eaten: usize) -> bool {
        let candidates = self.groups[eaten % GROUPS].candidates.iter();
        let Some(&leader) = candidates.max_by_key(|candidate| candidate.value) else {
            return false;
        };
        self.is_exhaustive = false;
        if !matches!(self.task.goal, Goal::Cell(_)) {
            let parents = &self.groups[(eaten - usize::from(leader.length)) % GROUPS];
            let step = self.add_step(parents.nodes[leader.parent as usize].step, leader.direction);
            self.best = Some(End { eaten, step });
        }
        true
    }

    /// Builds and expands the best candidates that have eaten this much. Returns how many those were.
    fn play_group(&mut self, eaten: usize) -> usize {
        let mut group = std::mem::take(&mut self.groups[eaten % GROUPS]);
        group.nodes.clear();
        group.open.clear();
        self.select(&mut group.candidates);
        let count = group.candidates.len();
        if self.seen.len() < 4 * count {
            self.seen.resize((4 * count).next_power_of_two(), 0);
        }
        for candidate in group.candidates.drain(..) {
            let (player, length) = (candidate.player as usize, usize::from(candidate.length));
            let parents = &self.groups[(eaten - length) % GROUPS];
            let Node { mut hash, step } = parents.nodes[candidate.parent as usize];
            let offset = group.open.len();
            group.open.extend_from_slice(
                &parents.open[candidate.parent as usize * self.words..][..self.words],
            );
            let open = &mut group.open[offset..];
            let opposite = 7 - candidate.direction;
            for cell in (0..length).map(|steps| self.grid.along(player, opposite, steps)) {
                eat(open, cell - self.base);
                hash ^= self::hash(cell as u64);
            }

            let has_passed_goal =
                matches!(self.task.goal, Goal::Cell(goal) if !is_open(open, goal - self.base));
            if has_passed_goal || !self.is_new(hash.wrapping_add(player as u64)) {
                group.open.truncate(offset);
                continue;
            }
            let step = self.add_step(step, candidate.direction);
            let index = group.nodes.len() as u32;
            self.expand(open, player, candidate.value, eaten, index, step);
            group.nodes.push(Node { hash, step });
        }
        self.groups[eaten % GROUPS] = group;
        count
    }

    /// Keeps as many candidates as the beam is wide.
    fn select(&mut self, candidates: &mut Vec<Candidate>) {
        if candidates.len() <= self.task.width {
            return;
        }
        self.is_exhaustive = false;
        // An unstable sort could order equal candidates differently with another version of Rust.
        candidates.sort_by_key(|candidate| Reverse(candidate.value));
        for candidate in candidates.iter_mut() {
            let crowd = &mut self.crowds[candidate.player as usize - self.base];
            candidate.rank = candidate.value - CROWD_PENALTIES[usize::from(*crowd)];
            *crowd = crowd.saturating_add(1);
        }
        for candidate in candidates.iter() {
            self.crowds[candidate.player as usize - self.base] = 0;
        }
        candidates.sort_by_key(|candidate| Reverse(candidate.rank));
        candidates.truncate(self.task.width);
    }

    fn is_new(&mut self, identity: u64) -> bool {
        let slot = identity as usize & (self.seen.len() - 1);
        std::mem::replace(&mut self.seen[slot], identity) != identity
    }

    /// Makes a candidate of each legal move from a position, which has `index` in its group and
    /// `step` in the trail.
    fn expand(
        &mut self,
        open: &[u64],
        player: usize,
        value: i32,
        eaten: usize,
        index: u32,
        step: u32,
    ) {
        let grid = self.grid;
        let place = (grid.row_of(player), grid.column_of(player));
        let mut is_stuck = true;
        for direction in DIRECTIONS {
            let length = grid.length(player, direction);
            let end = grid.along(player, direction, length);
            if length == 0 || !is_open(open, grid.along(player, direction, 1) - self.base) {
                continue;
            }
            if !self.cells.contains(&end) {
                self.is_exhaustive &=
                    !grid.is_clear(&self.task.start.open, player, direction, length);
                continue;
            }
            let change = if direction == WEST || direction == EAST {
                self.value_along_row(open, player, place, direction, length)
            } else {
                self.value_across_rows(open, player, place, direction, length)
            };
            let Some(change) = change else { continue };
            is_stuck = false;

            if self.task.goal == Goal::Cell(end) {
                let step = self.add_step(step, direction);
                self.offer_end(eaten + length, step);
                continue;
            }
            let noise = (hash(end as u64 ^ self.task.seed) % MOVE_NOISE) as i32;
            let candidates = &mut self.groups[(eaten + length) % GROUPS].candidates;
            candidates.push(Candidate {
                value: value + change + noise,
                rank: 0,
                parent: index,
                player: end as u32,
                direction,
                length: length as u8,
            });
        }
        let could_be_best = self
            .best
            .is_none_or(|best| eaten + LONGEST_MOVE > best.eaten);
        if is_stuck && could_be_best && !matches!(self.task.goal, Goal::Cell(_)) {
            let last_run = self.longest_run(open, player);
            self.offer_end(eaten + last_run, step);
        }
    }

    /// The change in value for a move to the east or west, or `None` if it is illegal.
    fn value_along_row(
        &self,
        open: &[u64],
        player: usize,
        (row, column): (usize, usize),
        direction: Direction,
        length: usize,
    ) -> Option<i32> {
        let (first, column) = if direction == EAST {
            (player + 1, column + 1)
        } else {
            (player - length, column - length)
        };
        let (bit, stride, mask) = (first - self.base, self.grid.stride(), (1 << length) - 1);
        if window(open, bit) & mask != mask {
            return None;
        }
        let neighbours =
            (window(open, bit - stride) & mask) << 32 | window(open, bit + stride) & mask;
        Some(
            self.evaluation.of_eating(open, self.base, first, length)
                + Evaluation::of_open_neighbours(neighbours.count_ones())
                + self.task.bias.of_eating(row, column, length),
        )
    }

    /// The change in value for a move in any other direction, or `None` if it is illegal.
    fn value_across_rows(
        &self,
        open: &[u64],
        player: usize,
        (mut row, mut column): (usize, usize),
        direction: Direction,
        length: usize,
    ) -> Option<i32> {
        let (grid, (dx, dy)) = (self.grid, STEPS[usize::from(direction)]);
        if !grid.is_clear(open, player - self.base, direction, length) {
            return None;
        }
        let (mut change, mut neighbours) = (0, 0);
        for cell in (1..length + 1).map(|steps| grid.along(player, direction, steps)) {
            (row, column) = (row.wrapping_add_signed(dy), column.wrapping_add_signed(dx));
            change += self.evaluation.of_eating(open, self.base, cell, 1)
                + self.task.bias.of_eating(row, column, 1);
            // In a vertical move, the cell behind has just been eaten.
            let bit = cell - self.base;
            neighbours += u32::from(direction != SOUTH && is_open(open, bit - grid.stride()))
                + u32::from(direction != NORTH && is_open(open, bit + grid.stride()));
        }
        Some(change + Evaluation::of_open_neighbours(neighbours))
    }

    /// The length of the best last run. Outside the task's rows, cells are as they were at its start.
    fn longest_run(&self, open: &[u64], player: usize) -> usize {
        let is_uneaten = |&cell: &usize| {
            if self.cells.contains(&cell) {
                is_open(open, cell - self.base)
            } else {
                is_open(&self.task.start.open, cell)
            }
        };
        let run = |direction| {
            (1..=LONGEST_MOVE)
                .map(|steps| self.grid.along(player, direction, steps))
                .take_while(is_uneaten)
                .count()
        };
        (0..8).map(run).fold(0, usize::max)
    }

    fn offer_end(&mut self, eaten: usize, step: u32) {
        if self.best.is_none_or(|best| eaten > best.eaten) {
            self.best = Some(End { eaten, step });
        }
    }

    fn add_step(&mut self, parent: u32, direction: Direction) -> u32 {
        self.trail.push(parent * 8 + u32::from(direction));
        self.trail.len() as u32 - 1
    }

    fn moves_to(&self, mut step: u32) -> Vec<Direction> {
        let mut moves = Vec::new();
        while step > 0 {
            let entry = self.trail[step as usize];
            moves.push((entry % 8) as Direction);
            step = entry / 8;
        }
        moves.reverse();
        moves
    }
}
