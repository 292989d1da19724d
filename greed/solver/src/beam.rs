//! One beam search. Positions are grouped by how many cells they have eaten, and of each group only
//! the most promising are played on from.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use crate::Progress;
use crate::budget::Budget;
use crate::layout::{LONGEST_MOVE, Layout, axis_of, scramble};
use crate::room::Rooms;
use crate::worth::Worth;

/// A move reaches at most this many groups ahead, so no more are alive at once.
const GROUPS: usize = LONGEST_MOVE + 1;
/// The cost of a block that is cut off, in the units of [`Worth`].
const LOST_BLOCK: f32 = 110.0;
/// What share of a full group may have the player on one cell. Without a limit they are all one idea.
const SAME_CELL: f32 = 0.002;
/// How many candidates a group collects for each place in it, since many will be refused.
const SURPLUS: f32 = 5.0;
/// The share of the board that a good line eats, for spreading the budget over it.
const EXPECTED_SHARE: f64 = 0.88;
const FIRST_WIDTH: usize = 16;
const DIRECTION_BITS: u32 = 3;

/// A move that may earn a place in its group. Its position is made only if it does.
#[derive(Clone, Copy)]
struct Candidate {
    promise: i64,
    /// Its place in the group `length` before.
    parent: u32,
    /// Of the cells eaten.
    hash: u64,
    player: u32,
    direction: u8,
    length: u8,
}

#[derive(Default)]
struct Group {
    candidates: Vec<Candidate>,
    /// What a candidate must beat, once there have been too many.
    bar: Option<i64>,
    positions: Vec<u8>,
    blocks: Vec<u64>,
    /// Each position's place in the trail.
    steps: Vec<u32>,
}

pub struct Found {
    pub line: Vec<u8>,
    pub eaten: usize,
    pub positions: u64,
    pub left_nothing_out: bool,
}

pub struct Beam<'a> {
    layout: &'a Layout,
    worth: &'a Worth,
    rooms: Rooms,
    groups: [Group; GROUPS],
    width: usize,
    widest: usize,
    /// Makes this search's tastes a little different from any other's.
    quirk: u64,
    /// For every position played from: its parent's place here, and the direction from there.
    trail: Vec<u32>,
    seen: Vec<u64>,
    /// For each cell, the last group in which the player stood on it, and in how many positions.
    standing: Vec<(u32, u32)>,
    /// The cells eaten, the place in the trail, and the direction of the last run if that has come.
    best: (usize, u32, Option<u8>),
    left_nothing_out: bool,
}

impl<'a> Beam<'a> {
    pub fn bytes_for(layout: &Layout, width: usize) -> usize {
        let candidates = 2 * SURPLUS.ceil() as usize * size_of::<Candidate>();
        let position = layout.start.len() + 8 * Rooms::words(layout) + candidates;
        width * (GROUPS * position + 4 * layout.edible + 64) + 8 * layout.cells.len()
    }

    pub fn widest(layout: &Layout, bytes: usize) -> usize {
        let fixed = Self::bytes_for(layout, 0);
        (bytes.saturating_sub(fixed) / (Self::bytes_for(layout, 1) - fixed)).max(1)
    }

    pub fn new(layout: &'a Layout, worth: &'a Worth, widest: usize, number: u64) -> Self {
        Self {
            layout,
            worth,
            rooms: Rooms::new(layout),
            groups: Default::default(),
            width: FIRST_WIDTH.min(widest),
            widest,
            quirk: scramble(number) | 1,
            trail: vec![0],
            seen: Vec::new(),
            standing: vec![(u32::MAX, 0); layout.cells.len()],
            best: (0, 0, None),
            left_nothing_out: true,
        }
    }

    /// Plays `prefix`, which must be legal, and searches on from there.
    pub fn search(
        mut self,
        prefix: &[u8],
        [aim, limit]: [Budget; 2],
        progress: &Progress,
    ) -> Found {
        let first = self.begin_after(prefix);
        let expected = self.layout.edible as f64 * EXPECTED_SHARE;
        for eaten in first + 1.. {
            let positions = self.trail.len() as u64;
            if self.groups.iter().all(|group| group.candidates.is_empty()) {
                break;
            } else if limit.left(positions) <= 0.0 || progress.stopped.load(Relaxed) {
                self.left_nothing_out = false;
                break;
            }
            let groups_left = (expected - eaten as f64).max(self.layout.edible as f64 / 32.0);
            let affordable = (aim.positions_left(positions) / groups_left) as usize;
            self.width = affordable.max(self.width * 3 / 4).clamp(1, self.widest);
            self.play_group(eaten);
            progress.best.fetch_max(self.best.0, Relaxed);
        }
        let (eaten, last, last_run) = self.best;
        let steps = std::iter::successors(Some(last), |&step| {
            Some(self.trail[step as usize] >> DIRECTION_BITS)
        });
        let mut line: Vec<u8> = steps
            .take_while(|&step| step > 0)
            .map(|step| self.trail[step as usize] as u8 % 8)
            .collect();
        line.extend(prefix.iter().rev());
        line.reverse();
        line.extend(last_run);
        Found {
            line,
            eaten,
            positions: self.trail.len() as u64,
            left_nothing_out: self.left_nothing_out,
        }
    }

    /// Returns the cells eaten.
    fn begin_after(&mut self, prefix: &[u8]) -> usize {
        let layout = self.layout;
        let (mut position, mut blocks) = (layout.start.clone(), self.rooms.at_start(layout));
        let (mut player, mut eaten) = (layout.player, 0);
        for direction in prefix.iter().copied().map(usize::from) {
            for _ in 0..layout.cells[layout.along(player, direction, 1)].digit {
                (player, eaten) = (layout.along(player, direction, 1), eaten + 1);
                layout.cells[player].eat(&mut position);
                self.rooms.eat(&mut blocks, &layout.cells[player]);
            }
        }
        let root = Candidate {
            promise: 0,
            parent: 0,
            hash: 0,
            player: player as u32,
            direction: 0,
            length: 0,
        };
        self.offer_moves(&position, root, eaten, 0, 0);
        self.groups[eaten % GROUPS] = Group {
            positions: position,
            blocks,
            steps: vec![0],
            ..Group::default()
        };
        eaten
    }

    /// Makes the positions of the best candidates that have eaten this much, and offers their moves.
    fn play_group(&mut self, eaten: usize) {
        let mut group = std::mem::take(&mut self.groups[eaten % GROUPS]);
        group.positions.clear();
        group.blocks.clear();
        group.steps.clear();
        let is_crowded = group.candidates.len() > self.width;
        let most_on_a_cell = if is_crowded {
            1 + (self.width as f32 * SAME_CELL) as u32
        } else {
            u32::MAX
        };
        self.left_nothing_out &= !is_crowded;
        self.seen.resize(
            self.seen
                .len()
                .max((4 * group.candidates.len().min(self.width)).next_power_of_two()),
            0,
        );
        group
            .candidates
            .sort_unstable_by_key(|candidate| Reverse(candidate.promise));
        for index in 0..group.candidates.len() {
            if group.steps.len() == self.width {
                break;
            }
            let candidate = group.candidates[index];
            if self.admits(candidate, eaten as u32, most_on_a_cell) {
                self.play(candidate, eaten, &mut group);
            }
        }
        group.candidates.clear();
        self.groups[eaten % GROUPS] = Group { bar: None, ..group };
    }

    fn admits(&mut self, candidate: Candidate, group: u32, most_on_a_cell: u32) -> bool {
        let identity = candidate.hash
            ^ self.layout.cells[candidate.player as usize]
                .key
                .rotate_left(17);
        let slot = identity as usize & (self.seen.len() - 1);
        if std::mem::replace(&mut self.seen[slot], identity) == identity {
            return false;
        }
        let standing = &mut self.standing[candidate.player as usize];
        *standing = (
            group,
            if standing.0 == group {
                standing.1 + 1
            } else {
                1
            },
        );
        standing.1 <= most_on_a_cell
    }

    fn play(&mut self, mut candidate: Candidate, eaten: usize, group: &mut Group) {
        let (layout, words) = (self.layout, Rooms::words(self.layout));
        let (bytes, place) = (layout.start.len(), group.steps.len());
        let (parents, parent) = (
            &self.groups[(eaten - usize::from(candidate.length)) % GROUPS],
            candidate.parent as usize,
        );
        group
            .positions
            .extend_from_slice(&parents.positions[parent * bytes..][..bytes]);
        group
            .blocks
            .extend_from_slice(&parents.blocks[parent * words..][..words]);
        let step = self.trail.len() as u32;
        group.steps.push(step);
        self.trail
            .push(parents.steps[parent] << DIRECTION_BITS | u32::from(candidate.direction));

        let (position, blocks) = (
            &mut group.positions[place * bytes..],
            &mut group.blocks[place * words..],
        );
        let (player, backward) = (
            candidate.player as usize,
            7 - usize::from(candidate.direction),
        );
        for cell in (0..candidate.length.into())
            .map(|steps| &layout.cells[layout.along(player, backward, steps)])
        {
            cell.eat(position);
            self.rooms.eat(blocks, cell);
        }
        let lost = self.rooms.drop_cut_off(blocks, &layout.cells[player]);
        candidate.promise -= (lost as f32 * LOST_BLOCK) as i64;
        self.offer_moves(position, candidate, eaten, place as u32, step);
    }

    /// Offers each legal move from the position that `from` led to, which has this place in its group
    /// and this step in the trail.
    fn offer_moves(
        &mut self,
        position: &[u8],
        from: Candidate,
        eaten: usize,
        place: u32,
        step: u32,
    ) {
        let (layout, player) = (self.layout, from.player as usize);
        let (open, mut is_stuck) = (layout.open_ways(position, player), true);
        for (direction, &open) in open.iter().enumerate() {
            let Some(length) = layout.move_length(player, direction, open) else {
                continue;
            };
            is_stuck = false;
            let (axis, is_backward) = axis_of(direction);
            let mut next = Candidate {
                parent: place,
                direction: direction as u8,
                length: length as u8,
                ..from
            };
            for number in (1..=length).map(|steps| layout.along(player, direction, steps)) {
                let cell = &layout.cells[number];
                let mut runs = cell.runs(position);
                // The cell before it in this move is as good as eaten.
                runs[axis][usize::from(is_backward)] = 0;
                let whim = (cell.key.wrapping_mul(self.quirk) >> 60) as i32;
                next.promise += i64::from(self.worth.of(number, runs) + whim);
                (next.hash, next.player) = (next.hash ^ cell.key, number as u32);
            }
            self.offer(next, eaten + length);
        }
        let last_run = is_stuck
            .then(|| (0..8).max_by_key(|&direction| open[usize::from(direction)]))
            .flatten();
        let total = eaten + last_run.map_or(0, |direction: u8| open[usize::from(direction)]);
        if total >= self.best.0 {
            self.best = (total, step, last_run);
        }
    }

    fn offer(&mut self, candidate: Candidate, eaten: usize) {
        let (group, room) = (
            &mut self.groups[eaten % GROUPS],
            (self.width as f32 * SURPLUS) as usize + FIRST_WIDTH,
        );
        if Some(candidate.promise) > group.bar {
            group.candidates.push(candidate);
        }
        if group.candidates.len() >= 2 * room {
            let (_, first_out, _) = group
                .candidates
                .select_nth_unstable_by_key(room, |candidate| Reverse(candidate.promise));
            group.bar = Some(first_out.promise);
            group.candidates.truncate(room);
            self.left_nothing_out = false;
        }
    }
}
