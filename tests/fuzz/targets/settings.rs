#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| snake_ioccc::invariants::settings(bytes));
