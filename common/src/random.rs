//! The random number generators that the original games use.
//!
//! They are implemented here so that a seed gives the same game with any C library.

use rand::TryRng;
use rand::rngs::SysRng;

use crate::sys::clock;

/// An unpredictable seed from the system, or from the clock if the system has none to give.
pub fn fresh_seed() -> u32 {
    SysRng
        .try_next_u32()
        .unwrap_or_else(|_| clock::since_epoch().subsec_nanos())
}

/// A seeded source of pseudo-random numbers.
pub trait Generator {
    /// The next 31-bit value.
    fn draw(&mut self) -> u32;

    /// The next value modulo `bound`. This is slightly biased, as it is in the originals.
    fn below(&mut self, bound: usize) -> usize {
        self.draw() as usize % bound
    }
}

/// POSIX `lrand48`.
#[derive(Clone, Debug)]
pub struct Lrand48 {
    state: u64,
}

impl Lrand48 {
    /// Seeds the generator as `srand48` does.
    pub fn new(seed: u32) -> Self {
        Self {
            state: u64::from(seed) << 16 | 0x330E,
        }
    }
}

impl Generator for Lrand48 {
    fn draw(&mut self) -> u32 {
        self.state = self.state.wrapping_mul(0x5_DEEC_E66D).wrapping_add(11) % (1 << 48);
        (self.state >> 17) as u32
    }
}

/// glibc's `random`: each value is the sum of those 31 and 3 places before it.
#[derive(Clone, Debug)]
pub struct GlibcRandom {
    history: [u32; Self::LONG_LAG],
    oldest: usize,
}

impl GlibcRandom {
    const LONG_LAG: usize = 31;
    const SHORT_LAG: usize = 3;
    const DISCARDED_DRAWS: usize = 310;

    /// Seeds the generator as `srandom` does.
    pub fn new(seed: u32) -> Self {
        let mut history = [seed.max(1); Self::LONG_LAG];
        for index in 1..history.len() {
            let previous = i64::from(history[index - 1].cast_signed());
            history[index] = (16807 * previous).rem_euclid(i32::MAX.into()) as u32;
        }
        let mut generator = Self {
            history,
            oldest: Self::SHORT_LAG,
        };
        for _ in 0..Self::DISCARDED_DRAWS {
            generator.draw();
        }
        generator
    }
}

impl Generator for GlibcRandom {
    fn draw(&mut self) -> u32 {
        let recent = (self.oldest + Self::LONG_LAG - Self::SHORT_LAG) % Self::LONG_LAG;
        let sum = self.history[self.oldest].wrapping_add(self.history[recent]);
        self.history[self.oldest] = sum;
        self.oldest = (self.oldest + 1) % Self::LONG_LAG;
        sum >> 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_three(mut generator: impl Generator) -> [u32; 3] {
        std::array::from_fn(|_| generator.draw())
    }

    #[test]
    fn lrand48_matches_the_c_library() {
        assert_eq!(
            first_three(Lrand48::new(1)),
            [89400484, 976015093, 1792756325]
        );
        assert_eq!(
            first_three(Lrand48::new(u32::MAX)),
            [644300343, 97305740, 768640432]
        );
    }

    #[test]
    fn random_matches_glibc() {
        assert_eq!(
            first_three(GlibcRandom::new(1)),
            [1804289383, 846930886, 1681692777]
        );
        assert_eq!(
            first_three(GlibcRandom::new(0)),
            first_three(GlibcRandom::new(1))
        );
        assert_eq!(
            first_three(GlibcRandom::new(1 << 31)),
            [1336741213, 1210407648, 1447044896]
        );
        assert_eq!(
            first_three(GlibcRandom::new(u32::MAX)),
            [254925627, 1205188300, 366127624]
        );
    }

    #[test]
    fn fresh_seeds_vary() {
        let first = fresh_seed();
        assert!((0..4).any(|_| fresh_seed() != first));
    }
}
