//! For `LD_PRELOAD`: gives the original greed the seed in `GREED_SEED`, and fixes our own games'
//! clock and random seed. Only Linux's tests use it.

#![allow(unsafe_code)]

#[unsafe(no_mangle)]
extern "C" fn srand48(_chosen_by_the_game: libc::c_long) {
    let seed = number("GREED_SEED").expect("GREED_SEED");
    let mut state = [0x330E, seed as u16, (seed >> 16) as u16];
    // SAFETY: `seed48` reads three 16-bit numbers.
    unsafe { libc::seed48(state.as_mut_ptr()) };
}

/// The number in the variable `name`, if it is set.
fn number(name: &str) -> Option<u32> {
    std::env::var(name).ok()?.parse().ok()
}

/// The number in the file that `TIME_FILE` names, which a test can change while a program runs.
fn time_in_file() -> Option<u32> {
    let text = std::fs::read_to_string(std::env::var_os("TIME_FILE")?).ok()?;
    text.parse().ok()
}

/// Stops the time of day at `FIXED_TIME` or at the time in `TIME_FILE`, in seconds since 1970.
#[unsafe(no_mangle)]
unsafe extern "C" fn clock_gettime(
    clock: libc::clockid_t,
    time: *mut libc::timespec,
) -> libc::c_int {
    // SAFETY: the caller has passed a place for one `timespec`.
    unsafe {
        let status = libc::syscall(libc::SYS_clock_gettime, clock, time);
        if clock == libc::CLOCK_REALTIME
            && let Some(seconds) = number("FIXED_TIME").or_else(time_in_file)
        {
            // The fraction orders the games that end in one second. So that it does not start again
            // with each real second, it runs 10,000 times slower.
            let ticks = (*time).tv_sec % 100_000 * 10_000 + (*time).tv_nsec / 100_000;
            ((*time).tv_sec, (*time).tv_nsec) = (seconds.into(), ticks);
        }
        status as libc::c_int
    }
}

/// Makes `FIXED_RANDOM` the seed of a game that has not been given one.
#[unsafe(no_mangle)]
unsafe extern "C" fn getrandom(buffer: *mut u8, length: usize, flags: libc::c_uint) -> isize {
    // SAFETY: the caller has passed a place for `length` bytes.
    unsafe {
        let filled = libc::syscall(libc::SYS_getrandom, buffer, length, flags);
        if let (4, Some(seed)) = (length, number("FIXED_RANDOM")) {
            buffer.cast::<u32>().write_unaligned(seed);
        }
        filled as isize
    }
}
