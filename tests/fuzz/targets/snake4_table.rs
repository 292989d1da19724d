#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| scores::checks::snake4_table(bytes));
