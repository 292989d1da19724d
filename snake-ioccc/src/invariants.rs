//! What must hold for any bytes at all. The property tests and the fuzzer share these.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;

use common::direction::Direction;

use crate::colours::Colours;
use crate::game::{self, Game};
use crate::settings::Settings;

/// Any values, between NULs, are refused in one line or give a game that can be played.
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
        Err(line) => assert!(!line.contains('\n')),
        Ok(settings) => {
            let (mut game, flow) = Game::start(settings, game::SMALLEST, 1);
            let mut turns = [Direction::East, Direction::East, Direction::South]
                .into_iter()
                .cycle()
                .take(99);
            if flow.is_continue() {
                let _ = turns.try_for_each(|direction| game.step(direction));
            }
        }
    }
}

#[cfg(fuzzing)]
pub fn recording(bytes: &[u8]) {
    replay::invariants::any_bytes::<crate::round::Round>(bytes);
}

/// Any colours that are understood come out the same from the value that is shown for them.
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
