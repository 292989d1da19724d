//! The X toolkit's standard options, which are taken out of the command line before any other.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Display,
    Name,
    /// The value is a whole line of resources.
    Xrm,
    /// Sets this resource, which follows the program's name.
    Resource(&'static str),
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

/// Each of these sets its setting to `true`.
const WITHOUT_VALUE: [(&str, Setting); 6] = [
    ("-iconic", Setting::Resource(".iconic")),
    ("-reverse", Setting::Ignored),
    ("-rv", Setting::Ignored),
    ("+rv", Setting::Ignored),
    ("-synchronous", Setting::Ignored),
    ("+synchronous", Setting::Ignored),
];

#[derive(Debug, Default, PartialEq, Eq)]
pub struct XOptions {
    /// In the order given.
    pub settings: Vec<(Setting, OsString)>,
}

impl XOptions {
    /// Returns the toolkit's options, and the arguments that remain.
    pub fn take_from(arguments: Vec<OsString>) -> (Self, Vec<OsString>) {
        let (mut settings, mut rest) = (Vec::new(), Vec::new());
        let mut arguments = arguments.into_iter();
        while let Some(argument) = arguments.next() {
            let taken = recognise(argument.as_bytes()).and_then(|(setting, has_value)| {
                Some((
                    setting,
                    if has_value {
                        arguments.next()?
                    } else {
                        "true".into()
                    },
                ))
            });
            match taken {
                Some(setting) => settings.push(setting),
                None => rest.push(argument),
            }
        }
        (Self { settings }, rest)
    }

    pub fn last(&self, wanted: Setting) -> Option<&OsString> {
        self.settings
            .iter()
            .rev()
            .find(|(setting, _)| *setting == wanted)
            .map(|(_, value)| value)
    }
}

/// The one option that `argument` is a prefix of, and whether it takes a value.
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
