//! Checks that must pass for any input. The property tests and the fuzz targets both call them.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;

use crate::options;
use crate::x_options::XOptions;

/// Checks that a command line is either accepted, or rejected with one of the original's messages.
/// NUL bytes separate the arguments.
pub fn command_line(bytes: &[u8]) {
    let arguments = bytes
        .split(|&byte| byte == 0)
        .map(|word| OsString::from_vec(word.to_vec()));
    let (_x_options, rest) = XOptions::take_from(arguments.collect());
    if let Err(common::error::Error { message: line, .. }) = options::parse(&rest) {
        assert!(line.starts_with(b"unrecognized option `-") || line.starts_with(b"option `-"));
    }
    #[cfg(feature = "x11")]
    crate::ui::x11::Resources::new(&_x_options, b"", None).window("title", "Title");
}

/// Checks that any bytes are either played as a recording or rejected, without a panic.
#[cfg(fuzzing)]
pub fn recording(bytes: &[u8]) {
    replay::invariants::any_bytes::<crate::game::Game>(bytes);
}

/// Checks that a `-geometry` value is either rejected, or gives a size that X accepts.
#[cfg(feature = "x11")]
pub fn geometry(text: &str) {
    if let Some(geometry) = crate::ui::x11::Geometry::parse(text) {
        use embedded_graphics::prelude::{Point, Size};
        let default =
            embedded_graphics::primitives::Rectangle::new(Point::zero(), Size::new(740, 597));
        let placement = geometry.place(default, u16::MAX, (1024, 768));
        assert!(
            [placement.width, placement.height]
                .iter()
                .all(|side| (1..=32767).contains(side))
        );
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_command_line(line in r"((-|--|\+)?(M|h|m|=|xrm|title|name|.){0,3}\x00){0,5}") {
            super::command_line(line.as_bytes());
        }

        #[cfg(feature = "x11")]
        #[test]
        fn any_geometry(text in "=?[0-9]{0,6}(x[0-9]{1,6})?([-+]{1,2}[0-9]{1,11}){0,2}.?") {
            super::geometry(&text);
        }
    }
}
