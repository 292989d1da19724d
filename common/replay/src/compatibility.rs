//! A simpler interface for watching, with no retries and no list of keys, for programs that were
//! written against it. It adapts them to [`WatchScreen`], which the games in this workspace use.

use std::time::Instant;

use common::input::Input;

use crate::replay::Replay;
use crate::rules::Rules;
use crate::watch::{Control, WatchScreen, WatchStatus, play_back};

/// A simpler form of [`WatchStatus`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caption {
    /// The state and the speed, such as `playing x2`.
    pub state: String,
    /// The present step and the last, such as `12/340`.
    pub place: String,
}

impl Caption {
    /// Each action and its keys.
    pub const KEYS: [(&str, &str); 5] = [
        ("pause", "space"),
        ("step", "Left/Right"),
        ("speed", "+/-"),
        ("jump", "Home/End"),
        ("quit", "q"),
    ];

    /// The state and the place, and as many of the keys as fit in `width`.
    pub fn line(&self, width: usize) -> String {
        let mut line = format!("{} {}", self.state, self.place);
        for (action, keys) in Self::KEYS {
            let item = format!("  {keys} {action}");
            if line.len() + item.len() <= width {
                line += &item;
            }
        }
        line
    }
}

/// A simpler form of [`WatchScreen`].
pub trait Viewer<G> {
    /// Draws the game and the caption.
    fn show(&mut self, game: &G, caption: &Caption) -> Result<(), String>;

    /// Waits for an input, or until `deadline`.
    fn wait(&mut self, deadline: Option<Instant>) -> Result<Input, String>;
}

impl<G> WatchScreen<G> for &mut dyn Viewer<G> {
    fn draw(&mut self, game: &G, status: &WatchStatus) -> Result<(), String> {
        let (state, place) = (status.state_and_speed(), status.place());
        self.show(game, &Caption { state, place })
    }

    fn next_control(&mut self, deadline: Option<Instant>) -> Result<Option<Control>, String> {
        let control = Control::for_input(self.wait(deadline)?);
        Ok(control.filter(|control| !matches!(control, Control::PlayOn | Control::Help)))
    }
}

/// Plays `replay` on `viewer` until the watcher leaves.
pub fn watch<G: Rules>(replay: &Replay<G>, mut viewer: &mut dyn Viewer<G>) -> Result<(), String> {
    play_back(replay, &mut viewer, false).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Setup;
    use common::keys::Key;
    use common::recording::{Ending, Format};
    use std::time::Duration;

    /// A game that scores a point for each move. It uses only the required items of each trait.
    #[derive(Clone, Default)]
    struct Counter(i64);

    impl Setup for Counter {
        const NAMES: &[(&str, bool)] = &[];

        fn set(&mut self, _: &str, _: &str) -> Result<(), String> {
            Ok(())
        }

        fn category(&self) -> String {
            String::new()
        }
    }

    impl Rules for Counter {
        type Setup = Self;

        const FORMAT: &Format = &Format {
            game: "counter",
            counts_runs: true,
            most_moves: 9,
        };
        const LETTERS: &str = "x";

        fn start(_: &Self, _: u32) -> Self {
            Self(0)
        }

        fn play(&mut self, _: char) -> Result<(), String> {
            self.0 += 1;
            Ok(())
        }

        fn pace(&self) -> Duration {
            Duration::from_secs(60)
        }

        fn score(&self) -> i64 {
            self.0
        }

        fn ending(&self) -> Option<Ending> {
            None
        }
    }

    struct Script(std::str::Chars<'static>, Vec<(i64, String)>);

    impl Viewer<Counter> for Script {
        fn show(&mut self, game: &Counter, caption: &Caption) -> Result<(), String> {
            self.1.push((game.0, caption.line(0)));
            Ok(())
        }

        fn wait(&mut self, _: Option<Instant>) -> Result<Input, String> {
            Ok(Input::key(Key::Char(self.0.next().unwrap())))
        }
    }

    #[test]
    fn a_viewer_can_still_watch() {
        let replay = Replay::read("recording counter 1\nseed 1\nmoves 3x").unwrap();
        let mut script = Script("lGq".chars(), Vec::new());
        watch(&replay, &mut script).unwrap();
        let shown = [
            (0, "playing x1 0/3"),
            (1, "paused x1 1/3"),
            (3, "end x1 3/3"),
        ];
        assert_eq!(
            script.1,
            shown.map(|(score, line)| (score, line.to_owned()))
        );
    }
}
