//! The title screen. The keys, any messages and the player's own rank always show; the rest as it fits.

use common::screen::{Screen, Size};
use common::style::{Colour, Style};
use scores::snake4::{Entry, HEADING};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::look::Glyphs;
use super::status;
use super::view::View;
use crate::guide;
use crate::standings::{Row, Standings};

const WIDEST: usize = 76;
const FEWEST_RANKS: usize = 3;
const MOST_RANKS: usize = 20;
const MOST_MESSAGE_LINES: usize = 5;

const NAME: Style = Style::new(Colour::GREEN.bright()).bold();
const KEYS: Style = Style::new(Colour::CYAN);
const EMPHASIS: Style = Style::new(Colour::YELLOW.bright());
const WARNING: Style = Style::new(Colour::RED.bright()).bold();

const LOGO: [&str; 3] = [
    "█▀▀▀▀ █▄  █ ▄▀▀▀▄ █  ▄▀ █▀▀▀▀  █  █ ",
    "▀▀▀▀█ █ ▀▄█ █▄▄▄█ █▀▀▄  █▀▀▀   █▄▄█▄",
    "▄▄▄▄█ █   █ █   █ █   █ █▄▄▄▄     █ ",
];

type Line = Vec<(String, Style)>;

fn line(text: impl Into<String>, style: Style) -> Line {
    vec![(text.into(), style)]
}

pub fn draw(screen: &mut Screen, view: View, standings: &Standings) {
    let size = screen.size();
    let page = Page {
        width: size.columns.min(WIDEST),
        view,
    };
    let lines = page.compose(size.rows, standings);
    let Size { rows, columns } = size;
    screen.erase();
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
        let essential = 1 + keys.len() + prompt.len() + heading.len() + FEWEST_RANKS;
        let mut spare = rows.saturating_sub(essential);
        let mut afford = |lines: usize| spare.checked_sub(lines).map(|rest| spare = rest).is_some();

        let legend = Some(self.legend()).filter(|legend| afford(legend.len()));
        let rules = Some(self.paragraph(&guide::RULES.join(" "), Style::PLAIN))
            .filter(|rules| afford(rules.len()));
        let spaced = afford(2 + usize::from(legend.is_some()) + usize::from(rules.is_some()));
        let name = self.name(
            self.view.look.glyphs == Glyphs::Unicode
                && self.width == WIDEST
                && rows >= 36
                && afford(LOGO.len() - 1),
        );
        let ranks = standings.rows((FEWEST_RANKS + spare).min(MOST_RANKS));
        let table = heading
            .into_iter()
            .chain(ranks.iter().map(|row| self.rank(row)))
            .collect();

        let sections = [
            Some(name),
            rules,
            legend,
            Some([keys, prompt].concat()),
            Some(table),
        ];
        let sections: Vec<Vec<Line>> = sections.into_iter().flatten().collect();
        if spaced {
            sections.join(&Line::new())
        } else {
            sections.concat()
        }
    }

    fn name(&self, large: bool) -> Vec<Line> {
        let mut lines = if large {
            LOGO.map(|row| line(row, NAME)).to_vec()
        } else {
            vec![line("SNAKE4", NAME)]
        };
        if let Some(last) = lines.last_mut() {
            last.push((format!("  {}", guide::CREDIT), KEYS));
        }
        lines
    }

    fn paragraph(&self, text: &str, style: Style) -> Vec<Line> {
        guide::wrap(text, self.width)
            .iter()
            .map(|text| line(self.fitted(text, self.width), style))
            .collect()
    }

    fn legend(&self) -> Vec<Line> {
        const ITEM_WIDTH: usize = 19;
        let items = guide::legend().map(|thing| {
            let tile = status::sample(thing.sight, self.view);
            let worth = thing
                .points
                .map_or("kills".to_owned(), |points| points.to_string());
            let text = self.fitted(
                &format!(" {} {worth}", thing.name),
                ITEM_WIDTH - tile.text.width(),
            );
            vec![(tile.text.to_owned(), tile.style), (text, Style::PLAIN)]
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
        let lines = match self.width == WIDEST {
            true => vec![
                format!("Steer with the arrows, or  {}", steering.join("  ")),
                others,
            ],
            false => vec![
                format!("Arrows, or  {}", steering[..2].join("  ")),
                format!("{:12}{}", "", steering[2..].join("  ")),
                others,
            ],
        };
        lines.into_iter().map(|text| line(text, KEYS)).collect()
    }

    fn prompt(&self, standings: &Standings) -> Vec<Line> {
        let messages = standings
            .messages
            .iter()
            .flat_map(|message| self.paragraph(message, WARNING));
        let result = standings.result().map(|result| result + " ");
        let prompt = result.unwrap_or_default() + "Press 1 (slow) to 5 (fast) to play.";
        let advice = self
            .view
            .size_for_whole_board()
            .map(|Size { rows, columns }| {
                line(
                    format!("{columns}x{rows} would show the whole board."),
                    KEYS,
                )
            });
        self.paragraph(&prompt, EMPHASIS)
            .into_iter()
            .chain(messages.take(MOST_MESSAGE_LINES))
            .chain(advice)
            .collect()
    }

    fn heading(&self) -> Vec<Line> {
        match self.width == WIDEST {
            true => HEADING
                .map(|text| line(format!("  {text}"), Style::PLAIN))
                .to_vec(),
            false => vec![line("    #  user        score lvl  date", Style::PLAIN)],
        }
    }

    fn rank(&self, row: &Row) -> Line {
        let Row::Rank { rank, entry, own } = *row else {
            return line("    :", Style::PLAIN);
        };
        let (mark, style) = if own {
            ("->", EMPHASIS)
        } else {
            ("  ", Style::PLAIN)
        };
        line(
            format!(
                "{mark}{rank:3}. {}",
                entry.map(|entry| self.entry(entry)).unwrap_or_default()
            ),
            style,
        )
    }

    fn entry(&self, entry: &Entry) -> String {
        let Entry {
            score, level, date, ..
        } = entry;
        let user = self.fitted(&entry.user(), 10);
        match self.width == WIDEST {
            true => format!(
                "{user} {}{score:7} {level:3}  {date}",
                self.fitted(&entry.real_name(), 25)
            ),
            false => format!("{user}{score:7} {level:3}  {date:.10}"),
        }
    }

    fn can_show(&self, character: char) -> bool {
        match self.view.look.glyphs {
            Glyphs::Ascii => character.is_ascii(),
            Glyphs::Console => character <= 'ÿ',
            Glyphs::Unicode => true,
        }
    }

    /// `text` cut or padded to `width` columns, with `?` for what the terminal cannot show.
    fn fitted(&self, text: &str, width: usize) -> String {
        let (mut fitted, mut room) = (String::new(), width);
        for character in text.chars().map(|character| {
            if self.can_show(character) {
                character
            } else {
                '?'
            }
        }) {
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
    use crate::ui::terminal::look::Look;
    use crate::ui::terminal::view::SMALLEST;

    fn page(width: usize, look: Look) -> Page {
        Page {
            width,
            view: View::fitting(SMALLEST, look).unwrap(),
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
                (40..=WIDEST).flat_map(|width| (16..60).map(move |rows| (width, rows)))
            {
                let page = page(width, Look::FULL);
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
                WIDEST,
                Look {
                    glyphs,
                    ..Look::FULL
                },
            )
        };
        assert_eq!(page(Glyphs::Unicode).fitted("山田太郎", 5), "山田 ");
        assert_eq!(page(Glyphs::Ascii).fitted("zoë", 5), "zo?  ");
    }
}
