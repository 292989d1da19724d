//! Finds short ways to other cells, breadth first.
//!
//! A beam fills the space around the player, and can miss a narrow way out of it. This search eats as
//! little as it can, so it finds most such ways.

use std::collections::HashMap;

use super::Search;
use crate::grid::{DIRECTIONS, Direction, Position, Step, eat};

/// The search gives up after extending this many ways.
const MOST_WAYS: usize = 2000;
/// The first way to a cell may block its own continuation, so up to this many are tried for a goal.
const MOST_WAYS_TO_A_CELL: usize = 3;

/// The last step of a way, and the index of the way before that step.
type Way = (Step, Option<usize>);

impl Search<'_> {
    /// At least one move of a short way to `goal`, or else to a random cell that the player can
    /// reach. If more lies outside a narrow gap than inside, such a way usually passes the gap.
    pub(super) fn way_out(
        &mut self,
        start: &Position,
        goal: Option<usize>,
    ) -> Option<Vec<Direction>> {
        let ways = self.ways_from(start, goal);
        self.budget.spend(ways.len());
        let last = match goal {
            Some(goal) => ways
                .iter()
                .position(|way| self.grid.end_of(way.0) == goal)?,
            None if ways.is_empty() => return None,
            None => self.random.below(ways.len()),
        };
        let mut moves: Vec<Direction> = steps_back(&ways, Some(last))
            .map(|step| step.direction)
            .collect();
        moves.reverse();
        // Past the gap, the way only cuts up the open space, so some of its second half is dropped.
        moves.truncate(1 + self.random.below(moves.len()).max(moves.len() / 2));
        Some(moves)
    }

    /// The ways from `start`, the shortest first, until one ends on `goal`.
    fn ways_from(&mut self, start: &Position, goal: Option<usize>) -> Vec<Way> {
        let grid = self.grid;
        let ways_to_a_cell = 1 + goal.map_or(0, |_| self.random.below(MOST_WAYS_TO_A_CELL));
        let (mut ways, mut arrivals) = (Vec::<Way>::new(), HashMap::<usize, usize>::new());
        // The empty way is extended first.
        for last in std::iter::once(None).chain((0..MOST_WAYS).map(Some)) {
            if last >= Some(ways.len()) || goal.is_some_and(|goal| arrivals.contains_key(&goal)) {
                break;
            }
            let mut position = start.clone();
            let cells = steps_back(&ways, last).flat_map(|step| grid.cells(step));
            cells.for_each(|cell| eat(&mut position.open, cell));
            let from = last.map_or(start.player, |index| grid.end_of(ways[index].0));
            position.player = from;
            let shuffle = self.random.below(DIRECTIONS.len()) as Direction;
            for direction in DIRECTIONS.map(|direction| direction ^ shuffle) {
                let step = Step { from, direction };
                if grid.is_legal(&position, direction) {
                    let count = arrivals.entry(grid.end_of(step)).or_default();
                    *count += 1;
                    ways.extend((*count <= ways_to_a_cell).then_some((step, last)));
                }
            }
        }
        ways
    }
}

/// The steps of the way at the index `last`, from its end to its start.
fn steps_back(ways: &[Way], last: Option<usize>) -> impl Iterator<Item = Step> {
    std::iter::successors(last, |&index| ways[index].1).map(|index| ways[index].0)
}
