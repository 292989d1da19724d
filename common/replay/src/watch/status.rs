//! What a watcher is told beside the game: the state of the playback, and the keys.

use std::time::Duration;

use common::size::Size;
use common::terminal::screen::Screen;
use common::terminal::style::Style;

use common::text::wrap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Playing,
    Paused,
    /// A long jump is under way.
    Seeking,
    AtEnd,
}

/// The state of a playback, ready to be shown. All of its text is ASCII.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WatchStatus {
    pub(crate) state: State,
    pub(crate) speed: String,
    pub(crate) step: u64,
    pub(crate) steps: u64,
    /// The time so far and in all. `None` for a game that has no clock.
    pub(crate) time: Option<(Duration, Duration)>,
    pub(crate) event: Option<String>,
    pub(crate) can_play_on: bool,
    /// Whether the hints are on. `None` for a game that has none.
    pub(crate) hints: Option<bool>,
    pub(crate) shows_help: bool,
}

impl WatchStatus {
    /// One line of at most `width` characters. What does not fit is left out, the least useful first.
    pub fn bar(&self, width: usize) -> String {
        const GAP: &str = "  ";
        let mut items = self.items();
        loop {
            let texts: Vec<&str> = items.iter().map(|(_, text)| text.as_str()).collect();
            let line = texts.join(GAP);
            let last_rank = items.iter().map(|&(rank, _)| rank).max();
            if line.len() <= width || items.len() == 1 {
                return format!("{line:.width$}");
            }
            items.retain(|&(rank, _)| Some(rank) != last_rank);
        }
    }

    /// The same as [`WatchStatus::bar`] for a side panel, with nothing left out. Each line has at
    /// most `width` characters.
    pub fn lines(&self, width: usize) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for (_, item) in self.items() {
            match lines.last_mut() {
                Some(last) if last.len() + 2 + item.len() <= width => *last += &format!("  {item}"),
                _ => lines.extend(wrap(&item, width, 0)),
            }
        }
        lines
    }

    /// Whether the possible moves should be highlighted.
    pub fn shows_hints(&self) -> bool {
        self.hints == Some(true)
    }

    /// The list of keys, to be drawn over the game. `None` unless the watcher has asked for it.
    pub fn help(&self) -> Option<Vec<String>> {
        let line = |(keys, other_keys, action)| format!("{keys:12}{other_keys:9}{action}");
        self.shows_help
            .then(|| self.keys().into_iter().map(line).collect())
    }

    /// Draws the list of keys on a terminal, if the watcher has asked for it.
    pub fn draw_help(&self, screen: &mut Screen) {
        let Some(mut lines) = self.help() else {
            return;
        };
        let room = screen.size();
        let size = Size {
            rows: lines.len() + 2,
            columns: lines.iter().map(String::len).max().unwrap_or(0) + 4,
        };
        let (mut top, mut left) = (0, 0);
        if room.holds(size) {
            (top, left) = (
                (room.rows - size.rows) / 2,
                (room.columns - size.columns) / 2,
            );
            screen.draw_box(top, left, size);
            (top, left) = (top + 1, left + 2);
        } else {
            let items: Vec<String> = self
                .keys()
                .iter()
                .map(|(keys, _, action)| format!("{keys}: {action}"))
                .collect();
            lines = wrap(&items.join("; "), room.columns, 0);
            screen.erase();
        }
        for (row, line) in (top..).zip(lines) {
            screen.print(row, left, &line, Style::PLAIN);
        }
    }

    /// Each action's usual keys, its other keys, and what it does.
    fn keys(&self) -> Vec<(&'static str, &'static str, &'static str)> {
        let mut keys = vec![
            ("space", "p", "pause or play"),
            ("Left Right", "h l , .", "one step"),
            ("PgUp PgDn", "[ ]", "jump a tenth"),
            ("Home End", "g G", "start, end"),
            ("- +", "Down Up", "speed"),
        ];
        if self.time.is_some() {
            keys.extend([("d", "", "next death"), ("D", "", "previous death")]);
        }
        if self.hints.is_some() {
            keys.push(("m", "", "possible moves"));
        }
        keys.extend([
            ("r", "", "retry from here"),
            ("?", "", "this list"),
            ("q", "Esc", "quit"),
        ]);
        keys
    }

    /// The parts of the bar in their order, each with its rank. A lower rank is more useful.
    fn items(&self) -> Vec<(u8, String)> {
        let (state, space) = match self.state {
            State::Playing => ("playing", "space pause"),
            State::Paused => ("paused", "space play"),
            State::Seeking => ("seeking", "space play"),
            State::AtEnd => ("end", "space restart"),
        };
        let retry = match self.state {
            _ if self.can_play_on => Some("r retry"),
            State::AtEnd => Some("retry: step back"),
            _ => None,
        };
        let time = self
            .time
            .map(|(elapsed, total)| format!("{}/{}", clock(elapsed), clock(total)));
        let items = [
            (3, Some(format!("{state} x{}", self.speed))),
            (2, Some(format!("{}/{}", self.step, self.steps))),
            (4, time),
            (1, self.event.clone()),
            (7, Some(space.to_owned())),
            (6, retry.map(str::to_owned)),
            (8, self.hints.map(|_| "m hints".to_owned())),
            (5, Some("? keys".to_owned())),
            (0, Some("q quit".to_owned())),
        ];
        items
            .into_iter()
            .filter_map(|(rank, text)| Some((rank, text?)))
            .collect()
    }
}

/// Formats a duration as `1:05`, or with hours as `1:00:05`.
fn clock(time: Duration) -> String {
    let seconds = time.as_secs();
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_a_death() -> WatchStatus {
        WatchStatus {
            state: State::Paused,
            speed: "1".to_owned(),
            step: 2170,
            steps: 123_456,
            time: Some((Duration::from_secs(65), Duration::from_secs(3704))),
            event: Some("bit itself".to_owned()),
            can_play_on: true,
            hints: None,
            shows_help: false,
        }
    }

    #[test]
    fn the_bar_says_what_space_will_do() {
        assert_eq!(
            after_a_death().bar(100),
            "paused x1  2170/123456  1:05/1:01:44  bit itself  space play  r retry  ? keys  q quit"
        );
    }

    #[test]
    fn at_any_width_the_text_fits_and_keeps_the_way_out() {
        for width in 6..100 {
            let (bar, lines) = (after_a_death().bar(width), after_a_death().lines(width));
            assert!(bar.len() <= width && bar.ends_with("q quit"), "{bar}");
            assert!(lines.iter().all(|line| line.len() <= width), "{lines:?}");
        }
    }
}
