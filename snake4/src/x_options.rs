//! The standard X options, such as `-display` and `-geometry`.
//!
//! The original gets them from the X Toolkit (libXt), which removes them from the command line
//! before the game parses its own options. This module does the same.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;

/// What an X option sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// The X server to connect to.
    Display,
    /// The program's instance name.
    Name,
    /// Any resource. The value is a line of a resource file.
    Xrm,
    /// The resource that is named by the program's name followed by this text.
    Resource(&'static str),
    /// Nothing. The option is accepted because the original accepts it.
    Ignored,
}

const WITH_VALUE: [(&str, Setting); 18] = [
    ("-display", Setting::Display),
    ("-name", Setting::Name),
    ("-xrm", Setting::Xrm),
    ("-geometry", Setting::Resource(".geometry")),
    ("-title", Setting::Resource(".title")),
    ("-background", Setting::Resource("*background")),
    ("-bg", Setting::Resource("*background")),
    ("-foreground", Setting::Resource("*foreground")),
    ("-fg", Setting::Resource("*foreground")),
    ("-bordercolor", Setting::Resource("*borderColor")),
    ("-bd", Setting::Resource("*borderColor")),
    ("-borderwidth", Setting::Resource(".borderWidth")),
    ("-bw", Setting::Resource(".borderWidth")),
    ("-font", Setting::Resource("*font")),
    ("-fn", Setting::Resource("*font")),
    ("-selectionTimeout", Setting::Ignored),
    ("-xnllanguage", Setting::Ignored),
    ("-xtsessionID", Setting::Ignored),
];

/// These options take no argument, and have the value `true`.
const WITHOUT_VALUE: [(&str, Setting); 6] = [
    ("-iconic", Setting::Resource(".iconic")),
    ("-reverse", Setting::Ignored),
    ("-rv", Setting::Ignored),
    ("+rv", Setting::Ignored),
    ("-synchronous", Setting::Ignored),
    ("+synchronous", Setting::Ignored),
];

/// The X options from a command line.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct XOptions {
    /// Each option's setting and value, in the order given.
    pub settings: Vec<(Setting, OsString)>,
}

impl XOptions {
    /// Splits `arguments` into the X options and the rest. An option that lacks its value stays
    /// with the rest.
    pub fn take_from(arguments: Vec<OsString>) -> (Self, Vec<OsString>) {
        let (mut settings, mut rest) = (Vec::new(), Vec::new());
        let mut arguments = arguments.into_iter();
        while let Some(argument) = arguments.next() {
            let Some((setting, takes_value)) = recognise(argument.as_bytes()) else {
                rest.push(argument);
                continue;
            };
            if !takes_value {
                settings.push((setting, "true".into()));
            } else if let Some(value) = arguments.next() {
                settings.push((setting, value));
            } else {
                rest.push(argument);
            }
        }
        (Self { settings }, rest)
    }

    /// The value that was given last for a setting.
    pub fn last(&self, wanted: Setting) -> Option<&OsString> {
        self.settings
            .iter()
            .rev()
            .find(|(setting, _)| *setting == wanted)
            .map(|(_, value)| value)
    }
}

/// The setting of the option that `argument` names or abbreviates, and whether it takes a value.
/// Returns `None` if no option matches, or several do.
fn recognise(argument: &[u8]) -> Option<(Setting, bool)> {
    let with_value = WITH_VALUE
        .iter()
        .map(|&(name, setting)| (name, setting, true));
    let without_value = WITHOUT_VALUE
        .iter()
        .map(|&(name, setting)| (name, setting, false));
    let mut candidates = with_value
        .chain(without_value)
        .filter(|(name, ..)| name.as_bytes().starts_with(argument));
    let (_, setting, has_value) = candidates.next()?;
    candidates.next().is_none().then_some((setting, has_value))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn take(line: &str) -> (XOptions, Vec<OsString>) {
        XOptions::take_from(line.split(' ').map(OsString::from).collect())
    }

    #[test]
    fn options_are_taken_wherever_they_stand_and_the_last_wins() {
        let (options, rest) = take("-d :1 -H -- -i x -display :2");
        assert_eq!(options.last(Setting::Display).unwrap(), ":2");
        assert_eq!(options.last(Setting::Resource(".iconic")).unwrap(), "true");
        assert_eq!(rest, ["-H", "--", "x"]);
    }

    #[test]
    fn an_ambiguous_prefix_or_a_missing_value_stays() {
        assert_eq!(take("-fo -r -title").1, ["-fo", "-r", "-title"]);
    }
}
