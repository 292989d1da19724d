//! Chooses the characters to draw with, from the terminal's abilities and `SNAKE4_VIEW`.

use std::ffi::OsString;

use common::error::Result;
use common::process::environment;

/// The characters that may be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyphs {
    Ascii,
    /// ASCII plus the lines, shades and arrows that every Linux console font has.
    Console,
    Unicode,
}

/// The values of `SNAKE4_VIEW`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ViewSetting {
    Wide,
    Blocks,
    Ascii,
}

/// What the environment says about drawing. It is read before curses starts, so that a bad value
/// is reported at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preference {
    setting: Option<ViewSetting>,
    on_linux_console: bool,
}

/// How the game may be drawn on this terminal, at any size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appearance {
    pub glyphs: Glyphs,
    pub colour: bool,
    pub has_256_colours: bool,
    pub utf8: bool,
    /// Whether `SNAKE4_VIEW`, or its default for this locale and terminal, allows half blocks.
    pub allows_blocks: bool,
    /// Whether to use half blocks even if the board would fit at two columns per cell.
    pub prefers_blocks: bool,
}

impl Preference {
    /// Fails if `SNAKE4_VIEW` has an unknown value.
    pub fn from_environment() -> Result<Self> {
        Self::read(environment::variable)
    }

    fn read(variable: impl Fn(&str) -> Option<OsString>) -> Result<Self> {
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
            .into_iter()
            .find_map(&variable);
        let locale = locale.unwrap_or_default().to_string_lossy().into_owned();
        // In these locales, terminals often draw lines and blocks two columns wide, which curses
        // cannot detect.
        let is_east_asian = matches!(
            locale.split(['_', '.', '@']).next(),
            Some("zh" | "ja" | "ko")
        );
        let setting = match variable("SNAKE4_VIEW") {
            None => is_east_asian.then_some(ViewSetting::Ascii),
            Some(value) if value == "wide" => Some(ViewSetting::Wide),
            Some(value) if value == "blocks" => Some(ViewSetting::Blocks),
            Some(value) if value == "ascii" => Some(ViewSetting::Ascii),
            Some(value) => {
                return Err(environment::bad_value(
                    "SNAKE4_VIEW",
                    &value,
                    "wide, blocks or ascii",
                ));
            }
        };
        let terminal = variable("TERM").unwrap_or_default();
        Ok(Self {
            setting,
            on_linux_console: terminal
                .to_string_lossy()
                .split(['.', '-'])
                .any(|part| part.starts_with("linux")),
        })
    }

    /// Combines this preference with what the terminal supports.
    pub fn appearance(self, utf8: bool, colour: bool, has_256_colours: bool) -> Appearance {
        let glyphs = match self.setting {
            _ if !utf8 => Glyphs::Ascii,
            Some(ViewSetting::Ascii) => Glyphs::Ascii,
            _ if self.on_linux_console => Glyphs::Console,
            _ => Glyphs::Unicode,
        };
        let prefers_blocks = self.setting == Some(ViewSetting::Blocks);
        let allows_blocks = match self.setting {
            None => !self.on_linux_console,
            Some(_) => prefers_blocks,
        };
        Appearance {
            glyphs,
            colour,
            has_256_colours,
            utf8,
            allows_blocks,
            prefers_blocks,
        }
    }
}

impl Appearance {
    /// What the half-block view needs and does not have, in words for the player.
    pub fn missing_for_blocks(self) -> Vec<&'static str> {
        let mut missing = Vec::new();
        if !self.utf8 {
            missing.push("a UTF-8 locale");
        }
        if !self.colour {
            missing.push("colour");
        }
        if !self.allows_blocks {
            missing.push("SNAKE4_VIEW=blocks");
        }
        missing
    }
}

#[cfg(test)]
impl Appearance {
    pub const FULL: Self = Self {
        glyphs: Glyphs::Unicode,
        colour: true,
        has_256_colours: true,
        utf8: true,
        allows_blocks: true,
        prefers_blocks: false,
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn snake4_view_overrides_the_locale_and_the_console() {
        for (settings, glyphs, blocks) in [
            ("LANG=kok_IN.UTF-8", Glyphs::Unicode, true),
            ("LANG=ja_JP.UTF-8", Glyphs::Ascii, false),
            ("LC_CTYPE=zh_TW.UTF-8 LANG=C", Glyphs::Ascii, false),
            ("LC_ALL=C.UTF-8 LANG=ko", Glyphs::Unicode, true),
            ("LANG=ko_KR.UTF-8 SNAKE4_VIEW=wide", Glyphs::Unicode, false),
            ("SNAKE4_VIEW=ascii", Glyphs::Ascii, false),
            ("TERM=linux", Glyphs::Console, false),
            (
                "TERM=screen.linux SNAKE4_VIEW=blocks",
                Glyphs::Console,
                true,
            ),
        ] {
            let value = |name: &str| {
                let mut all = settings.split(' ');
                all.find_map(|setting| Some(setting.strip_prefix(name)?.strip_prefix('=')?.into()))
            };
            let appearance = Preference::read(value)
                .unwrap()
                .appearance(true, true, true);
            assert_eq!(
                (appearance.glyphs, appearance.allows_blocks),
                (glyphs, blocks),
                "{settings}"
            );
        }
    }
}
