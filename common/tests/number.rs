//! Compares the number parser with the C library's.

#![cfg(target_pointer_width = "64")]
#![allow(unsafe_code)]

use std::ffi::CString;

use common::number::Number;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn as_the_c_library_reads(text: &str) -> Option<(u64, i64)> {
    let text = CString::new(text).unwrap();
    let mut end = std::ptr::null_mut();
    // SAFETY: `text` is a C string, and `end` is a place for a pointer.
    let numbers = unsafe {
        (
            libc::strtoul(text.as_ptr(), &mut end, 0),
            libc::strtol(text.as_ptr(), &mut end, 0),
        )
    };
    (end.cast_const() != text.as_ptr()).then_some(numbers)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn numbers_read_as_with_strtoul_and_strtol(
        text in r"[ \t-\r]{0,2}[-+]{0,2}(0|0x|0X)?([0-9]{0,23}|[0-7]{20,23}|[0-9a-fA-F]{0,17}|922337203685477580[789]|1844674407370955161[456])[^\x00]{0,2}"
    ) {
        let ours = Number::read(text.as_bytes()).map(|number| (number.unsigned(), number.signed()));
        prop_assert_eq!(ours, as_the_c_library_reads(&text));
    }
}
