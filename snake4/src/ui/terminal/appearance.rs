//! Chooses the characters to draw with, from the terminal's abilities and `SNAKE4_VIEW`.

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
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
        let setting = environment::parsed("SNAKE4_VIEW", "wide, blocks or ascii", |value| {
            value.parse().ok()
        })?;
        let terminal = environment::variable("TERM").unwrap_or_default();
        Ok(Self::new(
            setting,
            &environment::locale(),
            &terminal.to_string_lossy(),
        ))
    }

    fn new(setting: Option<ViewSetting>, locale: &str, terminal: &str) -> Self {
        // In these locales, terminals often draw lines and blocks two columns wide, which curses
        // cannot detect.
        let language = locale.split(['_', '.', '@']).next();
        let is_east_asian = matches!(language, Some("zh" | "ja" | "ko"));
        let mut terminal_words = terminal.split(['.', '-']);
        Self {
            setting: setting.or(is_east_asian.then_some(ViewSetting::Ascii)),
            on_linux_console: terminal_words.any(|word| word.starts_with("linux")),
        }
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
        use ViewSetting::{Ascii, Blocks, Wide};
        for (setting, locale, terminal, glyphs, blocks) in [
            (None, "kok_IN.UTF-8", "", Glyphs::Unicode, true),
            (None, "ja_JP.UTF-8", "", Glyphs::Ascii, false),
            (None, "zh_TW.UTF-8", "", Glyphs::Ascii, false),
            (Some(Wide), "ko_KR.UTF-8", "", Glyphs::Unicode, false),
            (Some(Ascii), "", "", Glyphs::Ascii, false),
            (None, "", "linux", Glyphs::Console, false),
            (Some(Blocks), "", "screen.linux", Glyphs::Console, true),
        ] {
            let appearance =
                Preference::new(setting, locale, terminal).appearance(true, true, true);
            let chosen = (appearance.glyphs, appearance.allows_blocks);
            assert_eq!(chosen, (glyphs, blocks), "{setting:?} {locale} {terminal}");
        }
    }
}
