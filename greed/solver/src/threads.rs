//! Shares the cores and the memory among searches, and makes do with what the system allows.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use common::error::Result;
use common::fail;

use crate::{MEMORY_LIMIT, Puzzle};

/// The address space that a thread may take for its stack and its allocator's arena.
const THREAD_BYTES: usize = 160 << 20;
/// The memory that the tables and one narrow search need: an amount for each cell, an amount for each
/// move under review, and a fixed amount.
const BYTES_PER_CELL: usize = 80;
const BYTES_PER_MOVE: usize = 80;
const SPARE_BYTES: usize = 4 << 20;

pub struct Resources {
    threads: usize,
    /// How many bytes the beams of each search may use.
    pub memory_each: usize,
}

impl Resources {
    /// For up to `searches` at once. Their memory does not depend on the number of cores, but there
    /// are fewer threads, with less memory, under a limit such as `ulimit -v`.
    pub fn for_searches(searches: usize) -> Self {
        let mut available = MEMORY_LIMIT.saturating_add(searches.saturating_mul(THREAD_BYTES));
        while !can_allocate(available) {
            available /= 2;
        }
        // The rest is for the tables, and for vectors that double as they grow.
        let for_beams = available.min(MEMORY_LIMIT) / 4;
        Self {
            threads: (available / THREAD_BYTES).clamp(1, searches.min(cores())),
            memory_each: for_beams / searches,
        }
    }

    /// Calls `work` with each number below `count`, and returns the results in that order. The
    /// calling thread takes part, so all the work is done even if no other can be started.
    pub fn run<T: Send>(&self, count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let next = AtomicUsize::new(0);
        let work_through = || -> Vec<(usize, T)> {
            std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&number| number < count)
                .map(|number| (number, work(number)))
                .collect()
        };
        let mut results = thread::scope(|scope| {
            let spawn = |_| {
                thread::Builder::new()
                    .spawn_scoped(scope, work_through)
                    .ok()
            };
            let others: Vec<_> = (1..self.threads).map_while(spawn).collect();
            let mut results = work_through();
            for other in others {
                match other.join() {
                    Ok(more) => results.extend(more),
                    Err(panic) => std::panic::resume_unwind(panic),
                }
            }
            results
        });
        results.sort_by_key(|&(number, _)| number);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Fails if even the smallest search of `puzzle` would run out of memory, which aborts a program.
/// `moves` is the length of the game under review, if any.
pub fn check_memory(puzzle: &Puzzle, moves: usize) -> Result<()> {
    let needed = puzzle.digits.len() * BYTES_PER_CELL + moves * BYTES_PER_MOVE + SPARE_BYTES;
    if can_allocate(needed) {
        return Ok(());
    }
    let megabytes = needed.div_ceil(1 << 20);
    fail!("not enough memory: searching this board needs {megabytes} MiB more; see ulimit -v")
}

fn can_allocate(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let result = probe.try_reserve_exact(bytes);
    // Otherwise the compiler may remove the allocation, and assume that it succeeds.
    std::hint::black_box(probe);
    result.is_ok()
}
