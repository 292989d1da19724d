#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| scores::checks::greed_table(bytes));
