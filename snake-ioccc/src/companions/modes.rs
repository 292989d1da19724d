//! The ready-made ways to play that `snake-play` offers.

use std::ffi::OsString;

use crate::settings::Settings;

pub struct Mode {
    description: &'static str,
    settings: &'static str,
    flashes: bool,
}

const fn calm(description: &'static str, settings: &'static str) -> Mode {
    Mode {
        description,
        settings,
        flashes: false,
    }
}

const fn flashing(description: &'static str, settings: &'static str) -> Mode {
    Mode {
        description,
        settings,
        flashes: true,
    }
}

/// A mode's number is its place here.
pub const MODES: [Mode; 17] = [
    calm(
        "Sketchpad: one step for each key, crossing allowed",
        "MAXSIZE=-1 WAIT=-1 CANNIBAL=1",
    ),
    calm(
        "Sketchpad with a long snake that drops its skin",
        "MAXSIZE=-1 WAIT=-1 CANNIBAL=1 SIZE=400 SHED=100 SHEDS=-5",
    ),
    flashing(
        "Autopilot: press an arrow and watch it grow to 20",
        "WAIT=0 EVADE=1 CANNIBAL=1 MAXSIZE=20",
    ),
    flashing(
        "Autopilot in reverse: it shrinks to a win",
        "WAIT=0 EVADE=1 GROW=-1 SIZE=9 MAXSIZE=10 CANNIBAL=1",
    ),
    calm(
        "Tug of war: bugs feed you, time wears you down",
        "SIZE=150 SHEDS=-5 GROW=10 SHED=50 MAXSIZE=250",
    ),
    calm(
        "Tug of war reversed: time feeds you, bugs slim you",
        "SIZE=100 SHEDS=5 GROW=-10 SHED=50 MAXSIZE=250",
    ),
    flashing("Restless bug: it jumps on every move", "EVADE=1 CANNIBAL=1"),
    calm("Stroll: no growing and no biting", "GROW=0 CANNIBAL=1"),
    calm("Plain: your own settings, or the defaults", ""),
    calm(
        "Strict: quick, and walls and bites both kill",
        "WAIT=100 WALLS=0 CANNIBAL=0",
    ),
    calm(
        "Brisk: quicker still, and nothing kills",
        "WAIT=75 WALLS=1 CANNIBAL=1",
    ),
    calm("Walkover: win at once", "SIZE=-1"),
    calm(
        "Sprint: very quick, with a shy bug",
        "CANNIBAL=1 WALLS=1 WAIT=50 EVADE=200",
    ),
    calm(
        "Diet: each bug takes a cell off; vanish to win",
        "WAIT=75 GROW=-1 SIZE=5 CANNIBAL=1",
    ),
    flashing(
        "Autopilot dash: a single bug wins",
        "CANNIBAL=1 WALLS=1 WAIT=0 EVADE=1 MAXSIZE=10",
    ),
    calm(
        "Moulting giant, crossing allowed",
        "MAXSIZE=-1 SIZE=400 SHED=100 SHEDS=-5 CANNIBAL=1",
    ),
    calm(
        "Moulting giant: 400 long, and losing skin",
        "MAXSIZE=-1 SIZE=400 SHED=100 SHEDS=-5",
    ),
];

impl Mode {
    /// This mode's settings, and the caller's for the rest.
    pub fn settings(&self, callers: impl Fn(&str) -> Option<OsString>) -> Result<Settings, String> {
        Settings::read(|name| {
            let own = self
                .settings
                .split(' ')
                .find_map(|setting| setting.strip_prefix(name)?.strip_prefix('='));
            own.map(OsString::from).or_else(|| callers(name))
        })
    }
}

pub fn menu() -> String {
    let line = |(number, mode): (usize, &Mode)| {
        format!(
            "{number:3} {} {}\n",
            if mode.flashes { '!' } else { ' ' },
            mode.description
        )
    };
    let lines: String = MODES.iter().enumerate().map(line).collect();
    format!(
        "\n{lines}\nWARNING: modes marked ! flash rapidly, and may trigger seizures in people\n\
         with photosensitive epilepsy.\n\n"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mode_overrides_only_its_own_settings() {
        let settings = MODES[4].settings(|_| Some("7".into())).unwrap();
        assert_eq!(
            (
                settings.size,
                settings.shed,
                settings.sheds.cast_signed(),
                settings.evade
            ),
            (150, 50, -5, 7)
        );
    }

    #[test]
    fn exactly_the_modes_that_flash_are_marked() {
        for mode in &MODES {
            assert_eq!(
                mode.flashes,
                mode.settings(|_| None).unwrap().flashes(),
                "{}",
                mode.description
            );
        }
    }
}
