#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| snake4::invariants::command_line(bytes));
