//! Looks up settings in X resources.
//!
//! The database holds our defaults, then the user's resources, then those from the command line.
//! The most specific entry wins. Among equally specific entries, the last one wins.

use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};

use x11rb::resource_manager::Database;

use crate::x_options::{Setting, XOptions};

/// The application's class, in resources and in `WM_CLASS`.
pub const CLASS: &str = "Snake4";
const DEFAULT_NAME: &str = "snake4";

/// These entries are exactly as specific as the original's defaults, so the same user settings
/// override them. A desktop's `*Background` changes nothing, its `*background` changes all but the
/// buttons, and `-bg` changes the buttons too. An empty value selects the built-in default.
const DEFAULTS: &str = "
*background:
*foreground:
*borderColor:
*font:
*Command.background:
*Command.foreground:
*score.foreground:
";

/// The names by which resources refer to a part of the window.
#[derive(Clone, Copy, Debug)]
pub struct WidgetName<'a> {
    /// The original's name for it, as in `snake4.mainWindow.quit`.
    pub name: &'a str,
    /// A second name that the original does not have, as in `snake4.form.button`.
    pub alias: &'a str,
    /// Its Athena widget class, such as `Command`.
    pub class: &'a str,
}

/// The resource database, and the name under which the program looks things up in it.
pub struct Resources {
    database: Database,
    /// The program's instance name as the user gave it, for the window's properties.
    pub name: Vec<u8>,
    /// The same name, with `_` for each byte that a resource name cannot contain.
    resource_name: String,
}

impl Resources {
    /// Builds the database from the command line and the text of the user's resources.
    ///
    /// The instance name is that of `-name`, else `name_variable` (`$RESOURCE_NAME`), else `snake4`.
    pub fn new(
        x_options: &XOptions,
        user_resources: &[u8],
        name_variable: Option<OsString>,
    ) -> Self {
        let name_option = x_options.last(Setting::Name).cloned();
        let name = name_option
            .filter(|name| !name.is_empty())
            .or(name_variable)
            .map_or(DEFAULT_NAME.into(), OsString::into_vec);
        let allowed = |byte: u8| {
            if byte.is_ascii_alphanumeric() || byte == b'-' {
                char::from(byte)
            } else {
                '_'
            }
        };
        let resource_name: String = name.iter().copied().map(allowed).collect();

        let mut lines = vec![DEFAULTS.into(), user_resources.to_vec()];
        for (setting, value) in &x_options.settings {
            match setting {
                Setting::Resource(resource) => {
                    // Octal escapes keep spaces, backslashes and newlines in the value literal.
                    let escaped: String = value
                        .as_bytes()
                        .iter()
                        .map(|byte| format!("\\{byte:03o}"))
                        .collect();
                    lines.push(format!("{resource_name}{resource}: {escaped}").into_bytes());
                }
                // `-xrm` gives a single resource, so further lines and `#include` are ignored.
                Setting::Xrm => {
                    let mut value_lines = value.as_bytes().split(|&byte| byte == b'\n');
                    let line = value_lines.next().unwrap_or_default();
                    if !line.trim_ascii().starts_with(b"#") {
                        lines.push(line.to_vec());
                    }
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

    /// Looks up a resource of the top-level window, such as its title.
    pub fn window(&self, name: &str, class: &str) -> Option<&[u8]> {
        self.database.get_bytes(
            &format!("{}.{name}", self.resource_name),
            &format!("{CLASS}.{class}"),
        )
    }

    /// Looks up a resource of a widget or, for `None`, of the frame that holds all the widgets.
    /// An empty value counts as unset.
    pub fn widget(&self, widget: Option<WidgetName>, name: &str, class: &str) -> Option<&[u8]> {
        let lookup = |frame: &str, part: fn(WidgetName) -> &str| match widget {
            Some(widget) => self.window(
                &format!("{frame}.{}.{name}", part(widget)),
                &format!("Form.{}.{class}", widget.class),
            ),
            None => self.window(&format!("{frame}.{name}"), &format!("Form.{class}")),
        };
        // An entry for either of the widget's names overrides one for its class. No entry is named
        // `_`, so that lookup finds the class's value, and a name that finds another has its own.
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

    /// Whether the window should start iconified.
    pub fn is_iconic(&self) -> bool {
        let value = self
            .window("iconic", "Iconic")
            .unwrap_or_default()
            .trim_ascii()
            .to_ascii_lowercase();
        matches!(&value[..], b"true" | b"on" | b"yes" | b"1")
    }

    /// The window's initial scale factor, from `Xft.dpi`: 2 from 168 dpi, 3 from 264, and so on.
    pub fn starting_scale(&self) -> u32 {
        // The fraction cannot change the result, and parsing floats would add 15 KB to the program.
        let text = self.database.get_string("Xft.dpi", "Xft.Dpi");
        let whole_part = text.and_then(|text| text.trim().split('.').next());
        let dpi: u32 = whole_part
            .and_then(|digits| digits.parse().ok())
            .unwrap_or(96);
        (dpi.saturating_add(24) / 96).clamp(1, 8)
    }
}

/// Reduces each octal escape above `\377` to its low byte, as Xlib does. x11rb would overflow on it.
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
    fn only_an_entry_that_names_the_program_or_the_score_changes_the_scores_colour() {
        let colour = |arguments, server| {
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
    fn a_widget_matches_both_its_names_but_not_a_desktop_wide_class_entry() {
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
            ["96", "167.9", "168", "288.0", "0", "-5", "x", "9999"].map(scale),
            [1, 1, 2, 3, 1, 1, 1, 8]
        );
    }
}
