//! X resources: our defaults, then the server's, then the command line's. The most specific wins,
//! and of equals the last.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;

use x11rb::resource_manager::Database;

use crate::toolkit::{Setting, ToolkitOptions};

pub const CLASS: &str = "Snake4";
const DEFAULT_NAME: &str = "snake4";

/// As specific as the original's, so that a desktop's `*background` spares the buttons but `-bg` does not.
const DEFAULTS: &str = "
*Command.background:
*Command.foreground:
*score.foreground:
";

/// A widget's resource name and class.
pub type Widget = (&'static str, &'static str);

pub struct Resources {
    database: Database,
    /// As given, for the window's properties.
    pub name: Vec<u8>,
    /// With `_` for whatever a resource's name cannot hold.
    resource_name: String,
}

impl Resources {
    /// `server` is the root window's `RESOURCE_MANAGER` property.
    pub fn new(toolkit: &ToolkitOptions, server: &[u8]) -> Self {
        let given = toolkit
            .last(Setting::Name)
            .map(OsString::as_os_str)
            .filter(|name| !name.is_empty());
        let name = given
            .map_or(DEFAULT_NAME.as_bytes(), OsStrExt::as_bytes)
            .to_vec();
        let allowed = |byte: u8| {
            if byte.is_ascii_alphanumeric() || byte == b'-' {
                char::from(byte)
            } else {
                '_'
            }
        };
        let resource_name: String = name.iter().copied().map(allowed).collect();

        let mut lines = vec![DEFAULTS.into(), server.to_vec()];
        for (setting, value) in &toolkit.settings {
            match setting {
                Setting::Resource(resource) => {
                    // In octal, so that the value is taken as it is, whatever it holds.
                    let escaped: String = value
                        .as_bytes()
                        .iter()
                        .map(|byte| format!("\\{byte:03o}"))
                        .collect();
                    lines.push(format!("{resource_name}{resource}: {escaped}").into_bytes());
                }
                // It is one resource, so `#include` has no place in it.
                Setting::Xrm => {
                    let line = value.as_bytes().split(|&byte| byte == b'\n').next();
                    lines.extend(
                        line.filter(|line| !line.trim_ascii().starts_with(b"#"))
                            .map(<[u8]>::to_vec),
                    );
                }
                Setting::Display | Setting::Name | Setting::Ignored => {}
            }
        }
        Self {
            database: Database::new_from_data(&with_escapes_cut_to_a_byte(lines.join(&b'\n'))),
            name,
            resource_name,
        }
    }

    /// A resource of the window itself.
    pub fn window(&self, name: &str, class: &str) -> Option<&[u8]> {
        self.database.get_bytes(
            &format!("{}.{name}", self.resource_name),
            &format!("{CLASS}.{class}"),
        )
    }

    /// A resource of something in the window. Empty counts as unset.
    pub fn widget(&self, (widget, widget_class): Widget, name: &str, class: &str) -> Option<&[u8]> {
        let value = self.window(
            &format!("form.{widget}.{name}"),
            &format!("Form.{widget_class}.{class}"),
        );
        value
            .map(<[u8]>::trim_ascii)
            .filter(|value| !value.is_empty())
    }

    pub fn is_iconic(&self) -> bool {
        let value = self
            .window("iconic", "Iconic")
            .unwrap_or_default()
            .trim_ascii()
            .to_ascii_lowercase();
        matches!(&value[..], b"true" | b"on" | b"yes" | b"1")
    }

    /// The multiple at which the window starts: 2 from 168 dots an inch, 3 from 264, and so on.
    pub fn starting_scale(&self) -> u32 {
        let dpi = self
            .database
            .get_string("Xft.dpi", "Xft.Dpi")
            .and_then(|dpi| dpi.trim().parse::<f32>().ok());
        dpi.map_or(1, |dpi| (dpi / 96.0 + 0.25) as u32).clamp(1, 8)
    }
}

/// Xlib keeps the low byte of `\777`; x11rb overflows on it.
fn with_escapes_cut_to_a_byte(mut text: Vec<u8>) -> Vec<u8> {
    let mut rest = &mut text[..];
    while let Some(backslash) = rest.iter().position(|&byte| byte == b'\\') {
        if let [_, first @ b'4'..=b'7', b'0'..=b'7', b'0'..=b'7', ..] = &mut rest[backslash..] {
            *first -= 4;
        }
        rest = rest.get_mut(backslash + 2..).unwrap_or_default();
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCORE: Widget = ("score", "Label");

    fn resources(arguments: &[&str], server: &str) -> Resources {
        let (toolkit, _) =
            ToolkitOptions::take_from(arguments.iter().map(OsString::from).collect());
        Resources::new(&toolkit, server.as_bytes())
    }

    #[test]
    fn an_option_beats_the_server_and_keeps_every_byte() {
        let title = " a\\n\nb: é";
        let resources = resources(
            &["-name", "my game", "-title", title],
            "Snake4.title: theirs",
        );
        assert_eq!(resources.window("title", "Title"), Some(title.as_bytes()));
    }

    #[test]
    fn the_scores_colour_yields_to_the_programs_name_but_not_to_a_bare_star() {
        let colour = |arguments: &[&str], server| {
            resources(arguments, server)
                .widget(SCORE, "foreground", "Foreground")
                .map(<[u8]>::to_vec)
        };
        assert_eq!(colour(&[], "*foreground: red"), None);
        assert_eq!(colour(&[], "Snake4*foreground: red"), Some(b"red".to_vec()));
        assert_eq!(
            colour(
                &["-xrm", "*score.foreground: cyan"],
                "*score.foreground: red"
            ),
            Some(b"cyan".to_vec())
        );
    }

    #[test]
    fn an_octal_escape_beyond_a_byte_keeps_its_low_byte() {
        let resources = resources(&["-xrm", r"*title: \501\\501\777"], "");
        assert_eq!(resources.window("title", "Title"), Some(&b"A\\501\xFF"[..]));
    }

    #[test]
    fn the_dpi_sets_the_starting_scale() {
        let scale = |dpi| resources(&[], &format!("Xft.dpi:\t{dpi}")).starting_scale();
        assert_eq!(
            ["96", "144", "192", "288.0", "0", "-5", "x", "1e9"].map(scale),
            [1, 1, 2, 3, 1, 1, 1, 8]
        );
    }
}
