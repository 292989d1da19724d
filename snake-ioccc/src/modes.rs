//! The ready-made sets of settings that `snake-play` offers.

use std::ffi::OsString;

use common::error::Result;

use crate::settings::Settings;

pub struct Mode {
    /// Short enough for a column in a list.
    pub name: &'static str,
    description: &'static str,
    /// The variables that the mode sets, written as on a shell's command line.
    variables: &'static str,
}

/// A mode's number in the menu is its index here. The numbers and settings are the original's.
pub const MODES: [Mode; 17] = [
    Mode {
        name: "Sketchpad",
        description: "one step for each key, and you may cross yourself",
        variables: "MAXSIZE=-1 WAIT=-1 CANNIBAL=1",
    },
    Mode {
        name: "Big sketchpad",
        description: "the same, with a long snake that sheds its skin",
        variables: "MAXSIZE=-1 WAIT=-1 CANNIBAL=1 SIZE=400 SHED=100 SHEDS=-5",
    },
    Mode {
        name: "Autopilot",
        description: "press an arrow and watch the snake grow to 20",
        variables: "WAIT=0 EVADE=1 CANNIBAL=1 MAXSIZE=20",
    },
    Mode {
        name: "Autopilot diet",
        description: "press an arrow and watch it shrink to a win",
        variables: "WAIT=0 EVADE=1 GROW=-1 SIZE=9 MAXSIZE=10 CANNIBAL=1",
    },
    Mode {
        name: "Tug of war",
        description: "bugs make you grow, and time makes you shrink",
        variables: "SIZE=150 SHEDS=-5 GROW=10 SHED=50 MAXSIZE=250",
    },
    Mode {
        name: "Reverse tug",
        description: "time makes you grow, and bugs make you shrink",
        variables: "SIZE=100 SHEDS=5 GROW=-10 SHED=50 MAXSIZE=250",
    },
    Mode {
        name: "Restless bug",
        description: "the bug jumps on every move",
        variables: "EVADE=1 CANNIBAL=1",
    },
    Mode {
        name: "Stroll",
        description: "you never grow, and cannot bite yourself",
        variables: "GROW=0 CANNIBAL=1",
    },
    Mode {
        name: "Plain",
        description: "your own settings, or the defaults",
        variables: "",
    },
    Mode {
        name: "Strict",
        description: "quick, and both walls and bites kill",
        variables: "WAIT=100 WALLS=0 CANNIBAL=0",
    },
    Mode {
        name: "Brisk",
        description: "quicker still, and nothing kills",
        variables: "WAIT=75 WALLS=1 CANNIBAL=1",
    },
    Mode {
        name: "Walkover",
        description: "you win at once",
        variables: "SIZE=-1",
    },
    Mode {
        name: "Sprint",
        description: "very quick, and the bug moves sooner",
        variables: "CANNIBAL=1 WALLS=1 WAIT=50 EVADE=200",
    },
    Mode {
        name: "Diet",
        description: "each bug takes off a cell; shrink away to win",
        variables: "WAIT=75 GROW=-1 SIZE=5 CANNIBAL=1",
    },
    Mode {
        name: "Autopilot dash",
        description: "press an arrow; a single bug wins",
        variables: "CANNIBAL=1 WALLS=1 WAIT=0 EVADE=1 MAXSIZE=10",
    },
    Mode {
        name: "Gentle giant",
        description: "400 long and shedding, and you may cross yourself",
        variables: "MAXSIZE=-1 SIZE=400 SHED=100 SHEDS=-5 CANNIBAL=1",
    },
    Mode {
        name: "Moulting giant",
        description: "400 long and shedding",
        variables: "MAXSIZE=-1 SIZE=400 SHED=100 SHEDS=-5",
    },
];

impl Mode {
    /// This mode's settings. Those that it leaves open are looked up in `environment`.
    pub fn settings(&self, environment: impl Fn(&str) -> Option<OsString>) -> Result<Settings> {
        Settings::read(|name| {
            let own = self
                .variables
                .split(' ')
                .find_map(|variable| variable.strip_prefix(name)?.strip_prefix('='));
            own.map(OsString::from).or_else(|| environment(name))
        })
    }

    fn on_defaults(&self) -> Settings {
        self.settings(|_| None)
            .expect("every mode sets its variables to numbers")
    }
}

/// The name of the mode that gives exactly `settings` when no other variable is set.
/// The default settings have no name.
pub fn name_of(settings: &Settings) -> Option<&'static str> {
    if *settings == Settings::default() {
        return None;
    }
    let mode = MODES.iter().find(|mode| mode.on_defaults() == *settings)?;
    Some(mode.name)
}

/// The numbered list of modes, with a warning about those that flash.
pub fn menu() -> String {
    let mut menu = "\n".to_owned();
    for (number, mode) in MODES.iter().enumerate() {
        let mark = if mode.on_defaults().flashes() {
            '!'
        } else {
            ' '
        };
        menu += &format!("{number:3} {mark} {:15} {}\n", mode.name, mode.description);
    }
    menu + "\nWARNING: modes marked ! flash rapidly, and may trigger seizures in people\n\
            with photosensitive epilepsy.\n\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mode_overrides_only_its_own_settings() {
        let settings = MODES[4].settings(|_| Some("7".into())).unwrap();
        assert_eq!((settings.size, settings.shed), (150, 50));
        assert_eq!((settings.sheds.cast_signed(), settings.evade), (-5, 7));
    }

    #[test]
    fn the_modes_that_flash_are_marked() {
        let menu = menu();
        let marked = menu.lines().filter_map(|line| line.split_once(" ! "));
        let numbers: Vec<u8> = marked.flat_map(|(left, _)| left.trim().parse()).collect();
        assert_eq!(numbers, [2, 3, 6, 14]);
    }

    #[test]
    fn every_mode_but_the_plain_one_is_recognised_by_its_settings() {
        for mode in &MODES {
            let wanted = (mode.name != "Plain").then_some(mode.name);
            assert_eq!(name_of(&mode.on_defaults()), wanted);
        }
        let altered = Settings {
            evade: 1234,
            ..MODES[4].on_defaults()
        };
        assert_eq!(name_of(&altered), None);
    }

    #[test]
    fn the_manual_lists_each_mode_with_its_name_and_settings() {
        let manual = include_str!("../../man/snake.6").replace("\\-", "-");
        let words = manual.split_whitespace().filter(|word| *word != "!");
        let manual = words.collect::<Vec<_>>().join(" ");
        for (number, mode) in MODES.iter().enumerate() {
            let row = format!(" {number} {} {}", mode.name, mode.variables);
            assert!(manual.contains(&row), "{row}");
        }
    }
}
