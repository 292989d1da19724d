//! Gives the original greed the seed in `GREED_SEED`, through `LD_PRELOAD`.

#![allow(unsafe_code)]

#[unsafe(no_mangle)]
extern "C" fn srand48(_chosen_by_the_game: libc::c_long) {
    let seed: u32 = std::env::var("GREED_SEED")
        .ok()
        .and_then(|seed| seed.parse().ok())
        .expect("GREED_SEED");
    let mut state = [0x330E, seed as u16, (seed >> 16) as u16];
    // SAFETY: `seed48` reads three 16-bit numbers.
    unsafe { libc::seed48(state.as_mut_ptr()) };
}
