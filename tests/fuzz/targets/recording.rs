#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The bytes are also tried after a valid header, which the fuzzer would be slow to find by itself.
    let with_header = |header: &str| [header.as_bytes(), bytes].concat();
    greed::any_recording(bytes);
    greed::any_recording(&with_header("seed 1\n"));
    snake4::invariants::recording(&with_header("recording snake4 1\nseed 1\nlevel 5\n"));
    snake_ioccc::invariants::recording(&with_header("recording snake 1\nseed 1\nscreen 12x10\n"));
});
