//! What must hold for any bytes at all. The property tests and the fuzzer share these.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;

use common::direction::Direction;

use crate::colours::Colours;
use crate::game::{self, Game};
use crate::settings::Settings;

/// Takes the settings' values from `bytes`, separated by NULs, and asserts that they are either
/// rejected in one line or give a game that can be played.
pub fn settings(bytes: &[u8]) {
    const NAMES: [&str; 9] = [
        "SIZE", "GROW", "SHED", "SHEDS", "MAXSIZE", "EVADE", "CANNIBAL", "WALLS", "WAIT",
    ];
    let value = |name: &str| {
        let (_, value) = NAMES
            .iter()
            .zip(bytes.split(|&byte| byte == 0))
            .find(|&(&other, _)| other == name)?;
        Some(OsString::from_vec(value.to_vec()))
    };
    match Settings::read(value) {
        Err(line) => assert!(!line.to_string().contains('\n')),
        Ok(settings) => {
            let mut game = Game::new(settings, game::SMALLEST, 1);
            let turns = [Direction::East, Direction::East, Direction::South];
            for direction in turns.into_iter().cycle().take(99) {
                if game.ending().is_none() {
                    game.step(direction);
                }
            }
        }
    }
}

/// Asserts that `bytes` are either played as a recording or rejected cleanly.
#[cfg(fuzzing)]
pub fn recording(bytes: &[u8]) {
    replay::invariants::any_bytes::<crate::view::View>(bytes);
}

/// Asserts that any colours which can be parsed survive being printed and parsed again.
pub fn colours(text: &str) {
    if let Some(colours) = Colours::parse(text) {
        assert_eq!(Colours::parse(&colours.to_string()), Some(colours));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_settings(values in r"(-?([0-9]{1,2}|[0-9]{19,21}).?\x00){0,9}.?") {
            super::settings(values.as_bytes());
        }

        #[test]
        fn any_colours(text in "((wall|head|body|bug|.)=(red|[0-9])(/(blue|[0-9]))?,){0,4}") {
            super::colours(&text);
        }
    }
}
