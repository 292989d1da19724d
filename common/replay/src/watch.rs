//! The controls for watching a game.

use std::time::{Duration, Instant};

use common::direction::Direction;
use common::input::{Event, Input};
use common::keys::Key;

use crate::rules::Rules;
use crate::timeline::{Replay, Timeline};

const SPEEDS: [f64; 9] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 64.0];
const NATURAL_SPEED: usize = 3;
/// Steps that are quicker than this are not all drawn.
const SHORTEST_FRAME: Duration = Duration::from_millis(15);

/// What a watcher is told beside the game, in ASCII.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caption {
    /// As `playing x2` or `paused`.
    pub state: String,
    /// As `12/340`.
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

/// A game's own screen.
pub trait Viewer<G> {
    fn show(&mut self, game: &G, caption: &Caption) -> Result<(), String>;

    fn wait(&mut self, deadline: Option<Instant>) -> Result<Input, String>;
}

struct Player<'a, G> {
    timeline: Timeline<'a, G>,
    speed: usize,
    /// When the step that is showing began. `None` in a pause.
    since: Option<Instant>,
}

/// Plays `replay` on `viewer` until the watcher leaves.
pub fn watch<G: Rules>(replay: &Replay<G>, viewer: &mut dyn Viewer<G>) -> Result<(), String> {
    let mut player = Player {
        timeline: Timeline::new(replay),
        speed: NATURAL_SPEED,
        since: Some(Instant::now()),
    };
    loop {
        viewer.show(player.timeline.game(), &player.caption())?;
        let due = player.next_frame();
        let key = match viewer.wait(due.map(|(time, _)| time))? {
            Input::Event(
                Event::Signal(_)
                | Event::EndOfInput
                | Event::Key(Key::Escape | Key::Char('q' | 'Q')),
            ) => return Ok(()),
            Input::Event(Event::Key(Key::Char(character) | Key::Keypad(character)))
            | Input::Corner(character) => Some(character),
            Input::Event(Event::Key(Key::Arrow(direction))) => Some(keypad_digit(direction)),
            _ => None,
        };
        let now = Instant::now();
        match (key, due) {
            (Some(key), _) => player.press(key, now),
            (None, Some((time, steps))) if now >= time => {
                player.timeline.go_to(player.timeline.step() + steps);
                // Counting from when it was due keeps the pace, unless it is far behind.
                player.since = Some(if now - time > 4 * SHORTEST_FRAME {
                    now
                } else {
                    time
                });
            }
            (None, _) => {}
        }
    }
}

fn keypad_digit(direction: Direction) -> char {
    match direction {
        Direction::North => '8',
        Direction::East => '6',
        Direction::South => '2',
        Direction::West => '4',
    }
}

impl<G: Rules> Player<'_, G> {
    fn is_at_end(&self) -> bool {
        self.timeline.step() == self.timeline.steps
    }

    /// When it is due, and how many steps it is on.
    fn next_frame(&self) -> Option<(Instant, u64)> {
        let pace = self
            .timeline
            .game()
            .pace()
            .max(Duration::from_millis(1))
            .div_f64(SPEEDS[self.speed]);
        let steps = SHORTEST_FRAME.div_duration_f64(pace).ceil() as u32;
        Some((
            self.since.filter(|_| !self.is_at_end())? + pace * steps,
            steps.into(),
        ))
    }

    /// Arrows and the keys round them come as their digits on a keypad.
    fn press(&mut self, key: char, now: Instant) {
        let (step, tenth) = (self.timeline.step(), self.timeline.steps.div_ceil(10));
        let target = match key {
            '6' | 'l' | '.' => step + 1,
            '4' | 'h' | ',' => step.saturating_sub(1),
            '3' | ']' => step + tenth,
            '9' | '[' => step.saturating_sub(tenth),
            '7' | 'g' => 0,
            '1' | 'G' => u64::MAX,
            '8' | '+' | '=' => return self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            '2' | '-' => return self.speed = self.speed.saturating_sub(1),
            ' ' | 'p' | 'P' if self.is_at_end() => {
                self.since = Some(now);
                return self.timeline.go_to(0);
            }
            ' ' | 'p' | 'P' => return self.since = self.since.xor(Some(now)),
            _ => return,
        };
        self.timeline.go_to(target);
        self.since = None;
    }

    fn caption(&self) -> Caption {
        let state = match self.since {
            _ if self.is_at_end() => "end",
            Some(_) => "playing",
            None => "paused",
        };
        Caption {
            state: format!("{state} x{}", SPEEDS[self.speed]),
            place: format!("{}/{}", self.timeline.step(), self.timeline.steps),
        }
    }
}
