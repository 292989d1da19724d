//! Plays a replay back on a game's own screen, under the watcher's control.

mod control;
mod status;

use std::time::{Duration, Instant};

pub use control::Control;
pub use status::WatchStatus;

use common::error::Result;

use crate::replay::Replay;
use crate::round::Round;
use crate::rules::Rules;
use crate::timeline::Timeline;
use status::State;

const SPEEDS: [f64; 9] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 64.0];
const NORMAL_SPEED: usize = 3;
/// Steps that follow each other faster than this are not all drawn.
const SHORTEST_FRAME: Duration = Duration::from_millis(15);
/// A long jump stops this often to look for keys and signals.
const LONGEST_SEEK: Duration = Duration::from_millis(50);
const MOVES_BETWEEN_CLOCK_READINGS: u64 = 2000;
/// How long before a death the jump to it lands, and the limits of that in steps.
const LEAD_IN: Duration = Duration::from_secs(1);
const LEAD_IN_STEPS: (u64, u64) = (3, 40);

/// The step from which the watcher has chosen to play on, and the round that starts there.
pub type Retry<G> = (u64, Round<G>);

/// A game's own screen, as `watch` uses it.
pub trait WatchScreen<G> {
    /// Draws the game and the status.
    fn draw(&mut self, game: &G, status: &WatchStatus) -> Result<()>;

    /// Waits for the watcher. Returns `None` if `deadline` passes, or the screen needs drawing again.
    fn next_control(&mut self, deadline: Option<Instant>) -> Result<Option<Control>>;
}

/// Plays `replay` on `screen` until the watcher leaves. Returns `None` unless they chose to play on.
/// `hints` says whether the possible moves are highlighted at first.
pub fn play_back<G: Rules>(
    replay: &Replay<G>,
    screen: &mut dyn WatchScreen<G>,
    hints: bool,
) -> Result<Option<Retry<G>>> {
    let mut playback = Playback::new(replay, hints);
    loop {
        playback.seek();
        screen.draw(playback.timeline.game(), &playback.status())?;
        let control = screen.next_control(playback.deadline())?;
        let now = Instant::now();
        match control {
            Some(Control::Quit) => return Ok(None),
            Some(_) if playback.shows_help => playback.shows_help = false,
            Some(Control::PlayOn) if playback.can_play_on() => {
                return Ok(Some((playback.target, playback.timeline.retry())));
            }
            Some(control) => playback.obey(control, now),
            None => playback.advance(now),
        }
    }
}

struct Playback<'a, G: Rules> {
    replay: &'a Replay<G>,
    timeline: Timeline<'a, G>,
    /// The step to show. The timeline lags behind it during a long jump.
    target: u64,
    /// An index into [`SPEEDS`].
    speed: usize,
    /// When the present step was first shown. `None` while paused.
    shown_since: Option<Instant>,
    /// The step a little before each death.
    lead_ins: Vec<u64>,
    shows_hints: bool,
    shows_help: bool,
}

impl<'a, G: Rules> Playback<'a, G> {
    fn new(replay: &'a Replay<G>, shows_hints: bool) -> Self {
        let (timeline, first_step) = (Timeline::new(replay), replay.recording.watch_from);
        let pace = timeline.game().pace();
        Self {
            replay,
            timeline,
            target: first_step.unwrap_or(0).min(replay.steps),
            speed: NORMAL_SPEED,
            shown_since: first_step.is_none().then(Instant::now),
            lead_ins: lead_ins(&replay.deaths, pace),
            shows_hints,
            shows_help: false,
        }
    }

    fn state(&self) -> State {
        if self.timeline.step() != self.target {
            State::Seeking
        } else if self.target == self.replay.steps {
            State::AtEnd
        } else if self.shown_since.is_some() {
            State::Playing
        } else {
            State::Paused
        }
    }

    fn can_play_on(&self) -> bool {
        self.state() != State::Seeking && self.timeline.game().ending().is_none()
    }

    /// Moves the timeline toward the target, for no longer than [`LONGEST_SEEK`].
    fn seek(&mut self) {
        let end = Instant::now() + LONGEST_SEEK;
        while !self
            .timeline
            .go_toward(self.target, MOVES_BETWEEN_CLOCK_READINGS)
            && Instant::now() < end
        {}
    }

    fn deadline(&self) -> Option<Instant> {
        match self.state() {
            State::Seeking => Some(Instant::now()),
            _ => self.next_frame().map(|(due, _)| due),
        }
    }

    /// When the next frame is due, and how many steps it advances. `None` unless playing.
    fn next_frame(&self) -> Option<(Instant, u64)> {
        let since = self
            .shown_since
            .filter(|_| self.state() == State::Playing)?;
        let pace = self.timeline.game().pace().max(Duration::from_millis(1));
        let pace = pace.div_f64(SPEEDS[self.speed]);
        let steps = SHORTEST_FRAME.div_duration_f64(pace).ceil() as u32;
        Some((since + pace * steps, steps.into()))
    }

    fn advance(&mut self, now: Instant) {
        let Some((due, steps)) = self.next_frame().filter(|&(due, _)| due <= now) else {
            return;
        };
        self.target = (self.target + steps).min(self.replay.steps);
        // Counting from when the frame was due keeps the pace, unless playback is far behind.
        let is_far_behind = now - due > 4 * SHORTEST_FRAME;
        self.shown_since = Some(if is_far_behind { now } else { due });
    }

    fn obey(&mut self, control: Control, now: Instant) {
        let (step, tenth) = (self.target, self.replay.steps.div_ceil(10));
        let mut lead_ins = self.lead_ins.iter().copied();
        match control {
            Control::TogglePause => self.toggle_pause(now),
            Control::Step => self.pause_at(step + 1),
            Control::StepBack => self.pause_at(step.saturating_sub(1)),
            Control::Skip => self.pause_at(step + tenth),
            Control::SkipBack => self.pause_at(step.saturating_sub(tenth)),
            Control::Start => self.pause_at(0),
            Control::End => self.pause_at(self.replay.steps),
            Control::NextDeath => {
                if let Some(lead_in) = lead_ins.find(|&lead_in| lead_in > step) {
                    self.pause_at(lead_in);
                }
            }
            Control::PreviousDeath => {
                if let Some(lead_in) = lead_ins.rfind(|&lead_in| lead_in < step) {
                    self.pause_at(lead_in);
                }
            }
            Control::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Control::Slower => self.speed = self.speed.saturating_sub(1),
            Control::ToggleHints => self.shows_hints = !self.shows_hints,
            Control::Help => {
                self.pause_at(step);
                self.shows_help = true;
            }
            Control::PlayOn | Control::Quit | Control::OtherKey => {}
        }
    }

    fn toggle_pause(&mut self, now: Instant) {
        if self.target == self.replay.steps {
            (self.target, self.shown_since) = (0, Some(now));
        } else if self.shown_since.is_some() {
            self.shown_since = None;
        } else {
            self.shown_since = Some(now);
        }
    }

    fn pause_at(&mut self, step: u64) {
        (self.target, self.shown_since) = (step.min(self.replay.steps), None);
    }

    fn status(&self) -> WatchStatus {
        WatchStatus {
            state: self.state(),
            speed: SPEEDS[self.speed].to_string(),
            step: self.timeline.step(),
            steps: self.replay.steps,
            time: G::IS_REAL_TIME.then(|| (self.timeline.elapsed(), self.replay.duration)),
            event: self.timeline.game().last_event(),
            can_play_on: self.can_play_on(),
            hints: G::HAS_HINTS.then_some(self.shows_hints),
            shows_help: self.shows_help,
        }
    }
}

/// The step to show before each death. It stays clear of the start and of the previous death, so that
/// jumping forward from either does not skip it.
fn lead_ins(deaths: &[u64], pace: Duration) -> Vec<u64> {
    let steps_before = LEAD_IN.div_duration_f64(pace) as u64;
    let steps_before = steps_before.clamp(LEAD_IN_STEPS.0, LEAD_IN_STEPS.1);
    let previous_deaths = std::iter::once(&0).chain(deaths);
    let lead_in = |(death, previous): (&u64, &u64)| {
        death
            .saturating_sub(steps_before)
            .max(previous + 1)
            .min(death - 1)
    };
    deaths.iter().zip(previous_deaths).map(lead_in).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_jump_lands_in_the_life_that_is_about_to_end() {
        assert_eq!(
            lead_ins(&[23, 46, 200], Duration::from_millis(30)),
            [1, 24, 167]
        );
        assert_eq!(lead_ins(&[1], Duration::ZERO), [0]);
    }
}
