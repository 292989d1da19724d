#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| scores::invariants::snake4_table(bytes));
