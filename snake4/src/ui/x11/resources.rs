//! X resources: our defaults, then the user's, then the command line's. The most specific wins,
//! and of equals the last.

use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};

use x11rb::resource_manager::Database;

use crate::x_options::{Setting, XOptions};

pub const CLASS: &str = "Snake4";
const DEFAULT_NAME: &str = "snake4";

/// As specific as the original's, so that a desktop's `*Background` changes nothing, its `*background`
/// spares the buttons, and `-bg` does not. An empty value stands for our own default.
const DEFAULTS: &str = "
*background:
*foreground:
*borderColor:
*font:
*Command.background:
*Command.foreground:
*score.foreground:
";

/// Something in the window, by the path to it.
#[derive(Clone, Copy, Debug)]
pub struct WidgetName<'a> {
    pub name: &'a str,
    /// A second name, which is not the original's.
    pub alias: &'a str,
    pub class: &'a str,
}

pub struct Resources {
    database: Database,
    /// As given, for the window's properties.
    pub name: Vec<u8>,
    /// With `_` for whatever a resource's name cannot hold.
    resource_name: String,
}

impl Resources {
    /// `users` is the text of the user's resources. `usual_name` counts unless `-name` gives one.
    pub fn new(x_options: &XOptions, users: &[u8], usual_name: Option<OsString>) -> Self {
        let name = (x_options
            .last(Setting::Name)
            .cloned()
            .into_iter()
            .chain(usual_name))
        .find(|name| !name.is_empty())
        .map_or(DEFAULT_NAME.into(), OsString::into_vec);
        let allowed = |byte: u8| {
            if byte.is_ascii_alphanumeric() || byte == b'-' {
                char::from(byte)
            } else {
                '_'
            }
        };
        let resource_name: String = name.iter().copied().map(allowed).collect();

        let mut lines = vec![DEFAULTS.into(), users.to_vec()];
        for (setting, value) in &x_options.settings {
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

    /// A resource of something in the window, or of the frame round them all. Empty counts as unset.
    pub fn widget(&self, widget: Option<WidgetName>, name: &str, class: &str) -> Option<&[u8]> {
        let lookup = |frame: &str, part: fn(WidgetName) -> &str| match widget {
            Some(widget) => self.window(
                &format!("{frame}.{}.{name}", part(widget)),
                &format!("Form.{}.{class}", widget.class),
            ),
            None => self.window(&format!("{frame}.{name}"), &format!("Form.{class}")),
        };
        // What is said of it under either of its names beats what is said of its whole class.
        let by_class = lookup("_", |_| "_");
        let by_name = [
            lookup("mainWindow", |widget| widget.name),
            lookup("form", |widget| widget.alias),
        ];
        let value = by_name
            .into_iter()
            .find(|&value| value != by_class)
            .unwrap_or(by_class);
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

    const SCORE: Option<WidgetName> = Some(WidgetName {
        name: "score",
        alias: "score",
        class: "Label",
    });

    fn resources(arguments: &[&str], server: &str) -> Resources {
        let (x_options, _) = XOptions::take_from(arguments.iter().map(OsString::from).collect());
        Resources::new(&x_options, server.as_bytes(), None)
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
    fn a_widget_answers_to_both_its_names_and_not_to_a_desktops_general_class() {
        let quit = Some(WidgetName {
            name: "quit",
            alias: "button",
            class: "Command",
        });
        for (server, wanted) in [
            ("*Background: red", None),
            (
                "*Command.background: blue\n*quit.background: red",
                Some("red"),
            ),
            (
                "*Command.background: blue\n*button.background: red",
                Some("red"),
            ),
            ("snake4.mainWindow.quit.background: red", Some("red")),
            ("snake4.form.button.background: red", Some("red")),
            ("*mainWindow.background: red", None),
        ] {
            let resources = resources(&[], server);
            assert_eq!(
                resources.widget(quit, "background", "Background"),
                wanted.map(str::as_bytes),
                "{server}"
            );
        }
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
