#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| snake_ioccc::invariants::colours(text));
