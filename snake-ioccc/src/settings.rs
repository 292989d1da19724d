//! The game's settings, which are environment variables.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::time::Duration;

use common::environment;
use common::number::Number;

/// Names one of the [`Settings`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Wait,
    Walls,
    Cannibal,
    Size,
    MaxSize,
    Grow,
    Evade,
    Shed,
    Sheds,
}

impl Setting {
    pub const ALL: [Self; 9] = [
        Self::Wait,
        Self::Walls,
        Self::Cannibal,
        Self::Size,
        Self::MaxSize,
        Self::Grow,
        Self::Evade,
        Self::Shed,
        Self::Sheds,
    ];

    /// Its name in a recording.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Wait => "wait",
            Self::Walls => "walls",
            Self::Cannibal => "cannibal",
            Self::Size => "size",
            Self::MaxSize => "maxsize",
            Self::Grow => "grow",
            Self::Evade => "evade",
            Self::Shed => "shed",
            Self::Sheds => "sheds",
        }
    }

    fn variable(self) -> String {
        self.name().to_ascii_uppercase()
    }
}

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
    pub fn from_environment() -> Result<Self, String> {
        Self::read(environment::variable)
    }

    /// `lookup` gives the value of an environment variable.
    pub fn read(lookup: impl Fn(&str) -> Option<OsString>) -> Result<Self, String> {
        let mut settings = Self::default();
        for setting in Setting::ALL {
            let variable = setting.variable();
            let Some(value) = lookup(&variable) else {
                continue;
            };
            let number = Number::read(value.as_bytes())
                .ok_or_else(|| environment::bad_value(&variable, &value, "a number"))?;
            let number = match setting {
                Setting::Wait => number.signed(),
                _ => number.unsigned().cast_signed(),
            };
            settings.set(setting, number);
        }
        Ok(settings)
    }

    pub fn set(&mut self, setting: Setting, value: i64) {
        let unsigned = value.cast_unsigned();
        match setting {
            // The original keeps it in an `int`.
            Setting::Wait => {
                self.wait = u64::try_from(value as i32).ok().map(Duration::from_millis)
            }
            Setting::Walls => self.passable_walls = value != 0,
            Setting::Cannibal => self.cannibal = value != 0,
            Setting::Size => self.size = unsigned,
            Setting::MaxSize => self.max_size = unsigned,
            Setting::Grow => self.grow = unsigned,
            Setting::Evade => self.evade = unsigned,
            Setting::Shed => self.shed = unsigned,
            Setting::Sheds => self.sheds = unsigned,
        }
    }

    /// The value that [`Settings::set`] would take.
    pub fn get(&self, setting: Setting) -> i64 {
        let unsigned = match setting {
            Setting::Wait => self.wait.map_or(u64::MAX, |wait| wait.as_millis() as u64),
            Setting::Walls => self.passable_walls.into(),
            Setting::Cannibal => self.cannibal.into(),
            Setting::Size => self.size,
            Setting::MaxSize => self.max_size,
            Setting::Grow => self.grow,
            Setting::Evade => self.evade,
            Setting::Shed => self.shed,
            Setting::Sheds => self.sheds,
        };
        unsigned.cast_signed()
    }

    /// Lists the settings that differ from the defaults. Each such list has a personal best of its own.
    pub fn category(&self) -> String {
        let words: Vec<String> = Setting::ALL
            .into_iter()
            .filter(|&setting| self.get(setting) != Self::default().get(setting))
            .map(|setting| format!("{}={}", setting.variable(), self.get(setting)))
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
        let wait = self.get(Setting::Wait).cast_unsigned();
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
