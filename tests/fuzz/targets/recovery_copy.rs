#![no_main]

libfuzzer_sys::fuzz_target!(|input: (u8, &[u8])| scores::invariants::recovery_copy(
    input.1, input.0
));
