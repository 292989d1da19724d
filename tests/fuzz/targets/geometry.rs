#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| snake4::invariants::geometry(text));
