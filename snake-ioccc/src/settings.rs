//! The game's settings, which are environment variables.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::time::Duration;

use common::environment;
use common::number::Number;

/// Sizes and their changes are unsigned and add with wrap-around, so `GROW=-1` shrinks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// How long to wait for a key before moving. `None` is for ever.
    pub wait: Option<Duration>,
    pub passable_walls: bool,
    pub cannibal: bool,
    pub size: u64,
    pub max_size: u64,
    pub grow: u64,
    /// The bug moves after this many moves. 0 is never.
    pub evade: u64,
    /// Every this many moves, `sheds` is added to the size. 0 is never.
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
    /// The variables, in the small letters of a recording.
    pub const NAMES: [&str; 9] = [
        "wait", "walls", "cannibal", "size", "maxsize", "grow", "evade", "shed", "sheds",
    ];

    pub fn from_environment() -> Result<Self, String> {
        Self::read(environment::variable)
    }

    pub fn read(variable: impl Fn(&str) -> Option<OsString>) -> Result<Self, String> {
        let mut settings = Self::default();
        for name in Self::NAMES {
            let capitals = name.to_ascii_uppercase();
            let Some(value) = variable(&capitals) else {
                continue;
            };
            let number = Number::read(value.as_bytes())
                .ok_or_else(|| environment::bad_value(&capitals, &value, "a number"))?;
            settings.set(
                name,
                if name == "wait" {
                    number.signed()
                } else {
                    number.unsigned().cast_signed()
                },
            );
        }
        Ok(settings)
    }

    /// `name` is one of [`Settings::NAMES`].
    pub fn set(&mut self, name: &str, value: i64) {
        let unsigned = value.cast_unsigned();
        match name {
            // The original keeps it in an `int`.
            "wait" => self.wait = u64::try_from(value as i32).ok().map(Duration::from_millis),
            "walls" => self.passable_walls = value != 0,
            "cannibal" => self.cannibal = value != 0,
            "size" => self.size = unsigned,
            "maxsize" => self.max_size = unsigned,
            "grow" => self.grow = unsigned,
            "evade" => self.evade = unsigned,
            "shed" => self.shed = unsigned,
            _ => self.sheds = unsigned,
        }
    }

    /// Each name, and the value that [`Settings::set`] would take for it.
    pub fn values(&self) -> impl Iterator<Item = (&'static str, i64)> + use<> {
        let wait = self.wait.map_or(u64::MAX, |wait| wait.as_millis() as u64);
        let values = [
            wait,
            self.passable_walls.into(),
            self.cannibal.into(),
            self.size,
            self.max_size,
            self.grow,
            self.evade,
            self.shed,
            self.sheds,
        ];
        Self::NAMES.into_iter().zip(values.map(u64::cast_signed))
    }

    /// Each set of settings has a personal best of its own.
    pub fn category(&self) -> String {
        let changed = self
            .values()
            .zip(Self::default().values())
            .filter(|(ours, usual)| ours != usual);
        let words: Vec<String> = changed
            .map(|((name, value), _)| format!("{}={value}", name.to_ascii_uppercase()))
            .collect();
        if words.is_empty() {
            "defaults".to_owned()
        } else {
            words.join(" ")
        }
    }

    /// Whether the snake is a blur, or the bug jumps on every move or over three times a second.
    pub fn flashes(&self) -> bool {
        let wait = self.wait.map_or(u64::MAX, |wait| wait.as_millis() as u64);
        wait < 30 || self.evade == 1 || (self.evade > 0 && self.evade.saturating_mul(wait) < 333)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(name: &str, value: &str) -> Result<Settings, String> {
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
                Err(format!("{name} must be a number, not \"yes\""))
            );
        }
    }
}
