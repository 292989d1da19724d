#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| scores::invariants::greed_table(bytes));
