//! What a watcher is told beside the game: the state of the playback, and the keys.

use std::time::Duration;

use common::size::Size;
use common::terminal::screen::Screen;
use common::terminal::style::Style;
use common::text::wrap;

use super::bar::Bar;
use super::playback::State;
use crate::notation::position_name;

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
    /// What the marks of a mistake mean, which only the game's screen can say.
    pub legend: Option<String>,
    /// The result of a retry, the progress of a review, or the answer to a key.
    pub(crate) message: Option<String>,
    /// What there is to say about a mistake or a better line, the most useful first. A screen that
    /// has a row to spare can take them out of the bar.
    pub remarks: Vec<String>,
    pub(crate) is_at_mistake: bool,
    pub(crate) is_in_better_line: bool,
    pub(crate) can_review: bool,
    pub(crate) can_retry: bool,
    pub(crate) has_deaths: bool,
    /// Whether the hints are on. `None` for a game that has none.
    pub(crate) hints: Option<bool>,
    pub(crate) shows_help: bool,
}

impl WatchStatus {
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
        if self.can_review {
            keys.extend([
                ("d", "", "next mistake"),
                ("D", "", "previous mistake"),
                ("b", "", "play the better line"),
                ("x", "", "back to the game"),
            ]);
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

    /// The state of the playback, and the most useful keys. The numbers are the ranks of the parts.
    pub fn bar(&self) -> Bar {
        let (state, space) = match self.state {
            State::Playing => ("playing", "space pause"),
            State::Paused => ("paused", "space play"),
            State::Seeking => ("seeking", "space play"),
            State::AtEnd => ("end", "space restart"),
        };
        // At a mistake and in a better line, the keys of the review matter most.
        let actions: &[(u8, &str)] = match self.state {
            _ if self.is_in_better_line => &[(2, "x back"), (2, "r try it")],
            _ if self.is_at_mistake => &[(2, "b better line"), (2, "r retry"), (3, "d next")],
            _ if self.can_retry => &[(6, "r retry")],
            State::AtEnd => &[(6, "retry: step back")],
            _ => &[],
        };
        let time = self
            .time
            .map(|(elapsed, total)| format!("{}/{}", clock(elapsed), clock(total)));
        let is_plain_game = !self.is_at_mistake && !self.is_in_better_line;
        let playback = format!("{state} x{}", self.speed);
        // The game is always paused at a mistake, so that is the least useful part there. The position is
        // given in words, so that it is not confused with the number of the mistaken move.
        let mut items = if self.is_at_mistake {
            vec![(7, playback), (5, position_name(self.step))]
        } else {
            vec![(3, playback), (2, format!("{}/{}", self.step, self.steps))]
        };
        items.extend(time.map(|time| (4, time)));
        items.extend(
            self.event
                .clone()
                .map(|event| (if is_plain_game { 1 } else { 6 }, event)),
        );
        items.extend(self.message.clone().map(|message| (0, message)));
        items.extend((1..).step_by(3).zip(self.remarks.iter().cloned()));
        items.extend(self.legend.clone().map(|legend| (4, legend)));
        let keys = [(7, space)]
            .into_iter()
            .chain(actions.iter().copied())
            .chain((self.can_review && is_plain_game).then_some((5, "d mistakes")))
            .chain(self.has_deaths.then_some((6, "d death")))
            .chain(self.hints.map(|_| (8, "m hints")))
            .chain([(5, "? keys"), (0, "q quit")]);
        items.extend(keys.map(|(rank, text)| (rank, text.to_owned())));
        Bar(items)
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
            legend: None,
            message: None,
            remarks: Vec::new(),
            is_at_mistake: false,
            is_in_better_line: false,
            can_review: false,
            can_retry: true,
            has_deaths: true,
            hints: None,
            shows_help: false,
        }
    }

    #[test]
    fn the_bar_says_what_space_will_do() {
        assert_eq!(
            after_a_death().bar().line(100),
            "paused x1  2170/123456  1:05/1:01:44  bit itself  space play  r retry  d death  ? keys  q quit"
        );
    }

    #[test]
    fn at_any_width_the_text_fits_and_keeps_the_way_out() {
        for width in 6..100 {
            let bar = after_a_death().bar();
            let (bar, lines) = (bar.line(width), bar.lines(width));
            assert!(bar.len() <= width && bar.ends_with("q quit"), "{bar}");
            assert!(lines.iter().all(|line| line.len() <= width), "{lines:?}");
        }
    }
}
