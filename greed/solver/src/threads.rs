//! Shares the cores and the memory among searches, and makes do with what the system allows.

use std::num::NonZeroUsize;
use std::thread;

use crate::MEMORY_LIMIT;

/// The address space that a thread may take for its stack and its allocator's arena.
const THREAD_BYTES: usize = 160 << 20;

pub struct Resources {
    pub threads: usize,
    /// How many bytes the beams of each thread may use.
    pub memory_each: usize,
}

impl Resources {
    /// For up to `wanted` threads. There are fewer, with less memory, under a limit such as `ulimit -v`.
    pub fn for_threads(wanted: usize) -> Self {
        let mut available = MEMORY_LIMIT.saturating_add(wanted.saturating_mul(THREAD_BYTES));
        while !can_allocate(available) {
            available /= 2;
        }
        let threads = (available / THREAD_BYTES).clamp(1, wanted);
        // The rest is for the tables, and for vectors that double as they grow.
        let for_beams = available.min(MEMORY_LIMIT) / 4;
        Self {
            threads,
            memory_each: for_beams / wanted,
        }
    }

    /// Calls `work` with each thread's number, and returns the results in that order. Number 0 runs
    /// on the calling thread. The results stop at the first thread that cannot be started.
    pub fn run<T: Send>(&self, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let work = &work;
        thread::scope(|scope| {
            let spawn = |number| {
                let builder = thread::Builder::new();
                builder.spawn_scoped(scope, move || work(number)).ok()
            };
            let others: Vec<_> = (1..self.threads).map_while(spawn).collect();
            let mut results = vec![work(0)];
            for other in others {
                match other.join() {
                    Ok(result) => results.push(result),
                    Err(panic) => std::panic::resume_unwind(panic),
                }
            }
            results
        })
    }
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

fn can_allocate(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let result = probe.try_reserve_exact(bytes);
    // Otherwise the compiler may remove the allocation, and assume that it succeeds.
    std::hint::black_box(probe);
    result.is_ok()
}
