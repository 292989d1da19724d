//! What a terminal can draw, and what `SNAKE4_VIEW` asks of it.

use std::ffi::OsString;

use common::environment;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub enum Glyphs {
    Ascii,
    /// What all of the Linux console's fonts have: lines, shades and arrows.
    Console,
    Unicode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Wide,
    Blocks,
    Ascii,
}

/// What the environment says, before the terminal is looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preference {
    wish: Option<Wish>,
    on_linux_console: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub glyphs: Glyphs,
    pub colour: bool,
    /// Whether half blocks may be used, and whether they are even where two columns a cell would fit.
    pub may_use_blocks: bool,
    pub prefers_blocks: bool,
}

impl Preference {
    pub fn from_environment() -> Result<Self, String> {
        Self::read(environment::variable)
    }

    fn read(variable: impl Fn(&str) -> Option<OsString>) -> Result<Self, String> {
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
            .into_iter()
            .find_map(&variable);
        let locale = locale.unwrap_or_default().to_string_lossy().into_owned();
        // Terminals there often make lines and blocks two columns wide, and curses cannot know.
        let is_east_asian = matches!(
            locale.split(['_', '.', '@']).next(),
            Some("zh" | "ja" | "ko")
        );
        let wish = match variable("SNAKE4_VIEW") {
            None => is_east_asian.then_some(Wish::Ascii),
            Some(value) if value == "wide" => Some(Wish::Wide),
            Some(value) if value == "blocks" => Some(Wish::Blocks),
            Some(value) if value == "ascii" => Some(Wish::Ascii),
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
            wish,
            on_linux_console: terminal
                .to_string_lossy()
                .split(['.', '-'])
                .any(|part| part.starts_with("linux")),
        })
    }

    pub fn look(self, utf8: bool, colour: bool) -> Look {
        let glyphs = match self.wish {
            _ if !utf8 => Glyphs::Ascii,
            Some(Wish::Ascii) => Glyphs::Ascii,
            _ if self.on_linux_console => Glyphs::Console,
            _ => Glyphs::Unicode,
        };
        let prefers_blocks = self.wish == Some(Wish::Blocks);
        let has_blocks = match self.wish {
            None => glyphs == Glyphs::Unicode,
            Some(_) => prefers_blocks && utf8,
        };
        Look {
            glyphs,
            colour,
            may_use_blocks: has_blocks && colour,
            prefers_blocks,
        }
    }
}

#[cfg(test)]
impl Look {
    pub const FULL: Self = Self {
        glyphs: Glyphs::Unicode,
        colour: true,
        may_use_blocks: true,
        prefers_blocks: false,
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variable_beats_the_locale_and_the_console() {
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
            let look = Preference::read(value).unwrap().look(true, true);
            assert_eq!(
                (look.glyphs, look.may_use_blocks),
                (glyphs, blocks),
                "{settings}"
            );
        }
    }
}
