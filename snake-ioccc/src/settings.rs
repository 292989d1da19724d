//! The game's settings, which are environment variables.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::time::Duration;

use common::environment;

use crate::number::Number;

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

impl Settings {
    pub fn from_environment() -> Result<Self, String> {
        Self::read(environment::variable)
    }

    pub fn read(variable: impl Fn(&str) -> Option<OsString>) -> Result<Self, String> {
        let number = |name: &str| {
            let read = |value: OsString| {
                Number::read(value.as_bytes())
                    .ok_or_else(|| environment::bad_value(name, &value, "a number"))
            };
            variable(name).map(read).transpose()
        };
        let unsigned = |name: &str, default: u64| {
            number(name).map(|number| number.map_or(default, Number::unsigned))
        };
        // The original keeps it in an `int`.
        let milliseconds = number("WAIT")?.map_or(231, |number| number.signed() as i32);
        Ok(Self {
            wait: u64::try_from(milliseconds).ok().map(Duration::from_millis),
            passable_walls: unsigned("WALLS", 1)? != 0,
            cannibal: unsigned("CANNIBAL", 0)? != 0,
            size: unsigned("SIZE", 5)?,
            max_size: unsigned("MAXSIZE", 997)?,
            grow: unsigned("GROW", 5)?,
            evade: unsigned("EVADE", 300)?,
            shed: unsigned("SHED", 0)?,
            // The original's manual says 0, but its program uses 5.
            sheds: unsigned("SHEDS", 5)?,
        })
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
