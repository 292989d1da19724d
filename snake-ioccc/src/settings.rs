//! The game's settings, which are environment variables.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::time::Duration;

use common::error::Result;
use common::number::Number;
use common::process::environment;

/// The names of the settings in a recording. In capitals, they are the environment variables.
pub const NAMES: [&str; 9] = [
    "wait", "walls", "cannibal", "size", "maxsize", "grow", "evade", "shed", "sheds",
];

/// As in the original, sizes and their changes are unsigned and wrap around, so `GROW=-1` shrinks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// How long to wait for a key before moving. `None` waits for ever.
    pub wait: Option<Duration>,
    pub passable_walls: bool,
    pub cannibal: bool,
    pub size: u64,
    pub max_size: u64,
    pub grow: u64,
    /// The bug moves after this many moves. 0 means never.
    pub evade: u64,
    /// Every this many moves, `sheds` is added to the size. 0 means never.
    pub shed: u64,
    pub sheds: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            wait: Some(Duration::from_millis(231)),
            passable_walls: true,
            cannibal: false,
            size: 5,
            max_size: 997,
            grow: 5,
            evade: 300,
            shed: 0,
            // The original's manual says 0, but its program uses 5.
            sheds: 5,
        }
    }
}

impl Settings {
    pub fn from_environment() -> Result<Self> {
        Self::read(environment::variable)
    }

    /// `lookup` gives the value of an environment variable.
    pub fn read(lookup: impl Fn(&str) -> Option<OsString>) -> Result<Self> {
        let mut values = Self::default().values();
        for (name, place) in NAMES.into_iter().zip(&mut values) {
            let variable = name.to_ascii_uppercase();
            let Some(value) = lookup(&variable) else {
                continue;
            };
            let number = Number::read(value.as_bytes())
                .ok_or_else(|| environment::bad_value(&variable, &value, "a number"))?;
            *place = match name {
                "wait" => number.signed(),
                _ => number.unsigned().cast_signed(),
            };
        }
        Ok(Self::from_values(values))
    }

    /// The values are in the order of [`NAMES`].
    pub fn from_values(values: [i64; 9]) -> Self {
        let [
            wait,
            walls,
            cannibal,
            size,
            max_size,
            grow,
            evade,
            shed,
            sheds,
        ] = values.map(i64::cast_unsigned);
        Self {
            // The original keeps it in an `int`.
            wait: u64::try_from(wait as i32).ok().map(Duration::from_millis),
            passable_walls: walls != 0,
            cannibal: cannibal != 0,
            size,
            max_size,
            grow,
            evade,
            shed,
            sheds,
        }
    }

    /// The values that [`Settings::from_values`] would take.
    pub fn values(&self) -> [i64; 9] {
        let values = [
            self.wait.map_or(u64::MAX, |wait| wait.as_millis() as u64),
            self.passable_walls.into(),
            self.cannibal.into(),
            self.size,
            self.max_size,
            self.grow,
            self.evade,
            self.shed,
            self.sheds,
        ];
        values.map(u64::cast_signed)
    }

    /// Lists the settings that differ from the defaults. Each such list has a personal best of its own.
    pub fn category(&self) -> String {
        let (values, defaults) = (self.values(), Self::default().values());
        let words: Vec<String> = (0..NAMES.len())
            .filter(|&index| values[index] != defaults[index])
            .map(|index| format!("{}={}", NAMES[index].to_ascii_uppercase(), values[index]))
            .collect();
        if words.is_empty() {
            "defaults".to_owned()
        } else {
            words.join(" ")
        }
    }

    /// Whether the screen flashes: the snake is a blur, or the bug jumps on every move or more than
    /// three times a second.
    pub fn flashes(&self) -> bool {
        let [wait, ..] = self.values().map(i64::cast_unsigned);
        wait < 30 || self.evade == 1 || (self.evade > 0 && self.evade.saturating_mul(wait) < 333)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(name: &str, value: &str) -> Result<Settings> {
        Settings::read(|asked| (asked == name).then(|| value.into()))
    }

    #[test]
    fn wait_is_cut_to_32_bits() {
        let wait = |value| {
            with("WAIT", value)
                .unwrap()
                .wait
                .map(|wait| wait.as_millis())
        };
        let values = [
            "0x10ms",
            "-1",
            "4294967301",
            "2147483648",
            "99999999999999999999",
            "-99999999999999999999",
        ];
        assert_eq!(
            values.map(wait),
            [Some(16), None, Some(5), None, None, Some(0)]
        );
    }

    #[test]
    fn a_setting_with_no_number_is_refused_by_name() {
        for name in [
            "WAIT", "WALLS", "CANNIBAL", "SIZE", "MAXSIZE", "GROW", "EVADE", "SHED", "SHEDS",
        ] {
            assert_eq!(
                with(name, "yes"),
                common::fail!("{name} must be a number, not \"yes\"")
            );
        }
    }
}
