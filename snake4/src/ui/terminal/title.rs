//! The title screen.
//!
//! The keys, any messages and the player's own rank are always shown. The legend, the rules, blank
//! lines, the logo and more ranks are added in that order, as far as there is room.

use common::size::Size;
use common::terminal::screen::Screen;
use common::terminal::style::Style;
use common::text;
use scores::format::snake4::HEADING;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::appearance::Glyphs;
use super::palette::{self, EMPHASIS, HINT, NAME, PLAIN, WARNING};
use super::status;
use super::view::View;
use crate::guide;
use crate::standings::{RowFormat, RowKind, Standings};

/// The width of the full layout. A narrower terminal gets shorter lines.
const FULL_WIDTH: usize = 76;
const MIN_RANKS: usize = 3;
const MAX_RANKS: usize = 20;
/// The most lines that the prompt, the messages and the hints take together.
const MAX_PROMPT_LINES: usize = 8;

const LOGO: [&str; 3] = [
    "█▀▀▀▀ █▄  █ ▄▀▀▀▄ █  ▄▀ █▀▀▀▀  █  █ ",
    "▀▀▀▀█ █ ▀▄█ █▄▄▄█ █▀▀▄  █▀▀▀   █▄▄█▄",
    "▄▄▄▄█ █   █ █   █ █   █ █▄▄▄▄     █ ",
];

/// One row of the screen, as runs of styled text.
type Line = Vec<(String, Style)>;

fn line(text: impl Into<String>, style: Style) -> Line {
    vec![(text.into(), style)]
}

pub fn draw(screen: &mut Screen, view: View, standings: &Standings) {
    let size = screen.size();
    let page = Page {
        width: size.columns.min(FULL_WIDTH),
        view,
    };
    let lines = page.compose(size.rows, standings);
    let Size { rows, columns } = size;
    palette::clear(screen);
    for (row, line) in (rows.saturating_sub(lines.len()) / 2..).zip(lines) {
        let mut column = (columns - page.width) / 2;
        for (text, style) in line {
            screen.print(row, column, &text, style);
            column += text.width();
        }
    }
}

struct Page {
    width: usize,
    view: View,
}

impl Page {
    fn compose(&self, rows: usize, standings: &Standings) -> Vec<Line> {
        let (keys, prompt, heading) = (self.keys(), self.prompt(standings), self.heading());
        let essential = 1 + keys.len() + prompt.len() + heading.len() + MIN_RANKS;
        let mut spare = rows.saturating_sub(essential);
        let mut reserve = |lines| {
            let fits = lines <= spare;
            if fits {
                spare -= lines;
            }
            fits
        };

        let mut legend = self.legend();
        let mut rules = self.paragraph(&guide::RULES.join(" "), PLAIN);
        let mut gaps = 2;
        for optional in [&mut legend, &mut rules] {
            if reserve(optional.len()) {
                gaps += 1;
            } else {
                optional.clear();
            }
        }
        let separator = if reserve(gaps) {
            vec![Line::new()]
        } else {
            Vec::new()
        };
        let has_logo = self.view.appearance.glyphs == Glyphs::Unicode
            && self.width == FULL_WIDTH
            && rows >= 36
            && reserve(LOGO.len() - 1);
        let mut table = heading;
        let format = RowFormat {
            margin: 2,
            is_wide: self.width == FULL_WIDTH,
            fit: &|name, width| self.fit(name, width),
        };
        for (text, kind) in standings.rows((MIN_RANKS + spare).min(MAX_RANKS), &format) {
            let is_own = kind == RowKind::Own;
            table.push(line(text, if is_own { EMPHASIS } else { PLAIN }));
        }

        let mut sections = vec![
            self.name(has_logo),
            rules,
            legend,
            [keys, prompt].concat(),
            table,
        ];
        sections.retain(|section| !section.is_empty());
        sections.join(&separator[..])
    }

    fn name(&self, has_logo: bool) -> Vec<Line> {
        let mut lines = if has_logo {
            LOGO.map(|row| line(row, NAME)).to_vec()
        } else {
            vec![line("SNAKE4", NAME)]
        };
        if let Some(last) = lines.last_mut() {
            last.push((format!("  {}", guide::CREDIT), HINT));
        }
        lines
    }

    fn paragraph(&self, text: &str, style: Style) -> Vec<Line> {
        text::wrap(text, self.width, 0)
            .iter()
            .map(|text| line(self.fit(text, self.width), style))
            .collect()
    }

    fn legend(&self) -> Vec<Line> {
        const ITEM_WIDTH: usize = 19;
        let items = guide::legend().map(|entry| {
            let tile = status::sample(entry.sight, self.view);
            let points = entry
                .points
                .map_or("kills".to_owned(), |points| points.to_string());
            let text = self.fit(
                &format!(" {} {points}", entry.name),
                ITEM_WIDTH - tile.text.width(),
            );
            vec![(tile.text.to_owned(), tile.style), (text, PLAIN)]
        });
        items
            .chunks(self.width / ITEM_WIDTH)
            .map(<[Line]>::concat)
            .collect()
    }

    fn keys(&self) -> Vec<Line> {
        let [steering @ .., pause, quit] =
            guide::KEYS.map(|(action, keys)| format!("{action}: {keys}"));
        let others = format!("{pause}   {quit}");
        let lines = if self.width == FULL_WIDTH {
            vec![
                format!("Steer with the arrows, or  {}", steering.join("  ")),
                others,
            ]
        } else {
            vec![
                format!("Arrows, or  {}", steering[..2].join("  ")),
                format!("{:12}{}", "", steering[2..].join("  ")),
                others,
            ]
        };
        lines.into_iter().map(|text| line(text, HINT)).collect()
    }

    fn prompt(&self, standings: &Standings) -> Vec<Line> {
        let mut prompt = standings.prompt("Press");
        if let Some(result) = standings.result() {
            prompt = format!("{result} {prompt}");
        }
        let mut lines = self.paragraph(&prompt, EMPHASIS);
        for message in &standings.messages {
            lines.extend(self.paragraph(message, WARNING));
        }
        if let Some(advice) = self.view.advice() {
            lines.extend(self.paragraph(&advice, HINT));
        }
        let hints = [
            guide::REPLAY_HINT,
            "snake4-replay has a daily game and more.",
        ];
        let hint = hints.into_iter().find(|hint| hint.len() <= self.width);
        if standings.shows_replay_hint() {
            lines.extend(hint.map(|hint| line(hint, HINT)));
        }
        lines.truncate(MAX_PROMPT_LINES);
        lines
    }

    fn heading(&self) -> Vec<Line> {
        if self.width == FULL_WIDTH {
            HEADING
                .map(|text| line(format!("  {text}"), PLAIN))
                .to_vec()
        } else {
            vec![line("    #  user        score lvl  date", PLAIN)]
        }
    }

    fn can_show(&self, character: char) -> bool {
        match self.view.appearance.glyphs {
            Glyphs::Ascii => character.is_ascii(),
            Glyphs::Console => character <= 'ÿ',
            Glyphs::Unicode => true,
        }
    }

    /// Cuts or pads `text` to `width` columns. Characters that the terminal cannot show become `?`.
    fn fit(&self, text: &str, width: usize) -> String {
        let (mut fitted, mut room) = (String::new(), width);
        for mut character in text.chars() {
            if !self.can_show(character) {
                character = '?';
            }
            let Some(rest) = room.checked_sub(character.width().unwrap_or(1)) else {
                break;
            };
            fitted.push(character);
            room = rest;
        }
        fitted + &" ".repeat(room)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::terminal::appearance::Appearance;
    use crate::ui::terminal::view::SMALLEST;

    fn page(width: usize, appearance: Appearance) -> Page {
        Page {
            width,
            view: View::fitting(SMALLEST, appearance, false).unwrap(),
        }
    }

    #[test]
    fn the_keys_and_the_players_rank_fit_every_terminal() {
        for messages in [vec![], vec!["a long message ".repeat(30)]] {
            let standings = Standings {
                own_row: Some(150),
                last_game: Some((1234567, true)),
                messages,
                ..Standings::default()
            };
            for (width, rows) in
                (40..=FULL_WIDTH).flat_map(|width| (16..60).map(move |rows| (width, rows)))
            {
                let page = page(width, Appearance::FULL);
                let text = |line: Line| line.into_iter().map(|(text, _)| text).collect::<String>();
                let lines: Vec<_> = page
                    .compose(rows, &standings)
                    .into_iter()
                    .map(text)
                    .collect();
                assert!(
                    lines.len() <= rows && lines.iter().all(|line| line.width() <= width),
                    "{lines:#?}"
                );
                assert!(
                    ["->151.", "m g l", "Esc q"]
                        .iter()
                        .all(|wanted| lines.concat().contains(wanted))
                );
            }
        }
    }

    #[test]
    fn names_keep_their_columns() {
        let page = |glyphs| {
            page(
                FULL_WIDTH,
                Appearance {
                    glyphs,
                    ..Appearance::FULL
                },
            )
        };
        assert_eq!(page(Glyphs::Unicode).fit("山田太郎", 5), "山田 ");
        assert_eq!(page(Glyphs::Ascii).fit("zoë", 5), "zo?  ");
    }
}
