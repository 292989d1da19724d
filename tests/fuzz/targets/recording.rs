#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Also behind a good beginning, which the fuzzer would be slow to find.
    let after = |start: &str| [start.as_bytes(), bytes].concat();
    greed::any_recording(bytes);
    greed::any_recording(&after("seed 1\n"));
    snake4::invariants::recording(&after("recording snake4 1\nseed 1\nlevel 5\n"));
    snake_ioccc::invariants::recording(&after("recording snake 1\nseed 1\nscreen 12x10\n"));
});
