//! The position in a replay that is being shown, and how it moves on with time and with the keys.

use std::time::{Duration, Instant};

use super::control::Control;
use crate::rules::Replayable;
use crate::timeline::Timeline;

const SPEEDS: [f64; 9] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 64.0];
const NORMAL_SPEED: usize = 3;
/// Steps that follow each other faster than this are not all drawn.
const SHORTEST_FRAME: Duration = Duration::from_millis(15);
/// A long jump stops this often to look for keys and signals.
const LONGEST_SEEK: Duration = Duration::from_millis(50);
const MOVES_BETWEEN_CLOCK_READINGS: u64 = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Playing,
    Paused,
    /// A long jump is under way.
    Seeking,
    AtEnd,
}

pub struct Playback<'a, G: Replayable> {
    pub timeline: Timeline<'a, G>,
    /// The step to show. The timeline lags behind it during a long jump.
    pub target: u64,
    /// The earliest and the latest step that can be shown.
    first: u64,
    last: u64,
    /// An index into [`SPEEDS`].
    speed: usize,
    /// When the present step was first shown. `None` while paused.
    shown_since: Option<Instant>,
}

impl<'a, G: Replayable> Playback<'a, G> {
    /// Starts playing at the step `first`.
    pub fn new(timeline: Timeline<'a, G>, first: u64) -> Self {
        Self {
            last: timeline.replay().steps,
            timeline,
            target: first,
            first,
            speed: NORMAL_SPEED,
            shown_since: Some(Instant::now()),
        }
    }

    pub fn speed(&self) -> f64 {
        SPEEDS[self.speed]
    }

    pub fn state(&self) -> State {
        if self.timeline.step() != self.target {
            State::Seeking
        } else if self.target == self.last {
            State::AtEnd
        } else if self.shown_since.is_some() {
            State::Playing
        } else {
            State::Paused
        }
    }

    pub fn can_retry(&self) -> bool {
        self.state() != State::Seeking && self.timeline.game().ending().is_none()
    }

    /// Moves the timeline toward the target, for no longer than [`LONGEST_SEEK`].
    pub fn seek(&mut self) {
        let end = Instant::now() + LONGEST_SEEK;
        while !self
            .timeline
            .go_toward(self.target, MOVES_BETWEEN_CLOCK_READINGS)
            && Instant::now() < end
        {}
    }

    pub fn deadline(&self) -> Option<Instant> {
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
        let pace = pace.div_f64(self.speed());
        let steps = SHORTEST_FRAME.div_duration_f64(pace).ceil() as u32;
        Some((since + pace * steps, steps.into()))
    }

    pub fn advance(&mut self, now: Instant) {
        let Some((due, steps)) = self.next_frame().filter(|&(due, _)| due <= now) else {
            return;
        };
        self.target = (self.target + steps).min(self.last);
        // Counting from when the frame was due keeps the pace, unless playback is far behind.
        let is_far_behind = now - due > 4 * SHORTEST_FRAME;
        self.shown_since = Some(if is_far_behind { now } else { due });
    }

    /// Obeys the controls that move through the replay or set its speed, and ignores the others.
    pub fn obey(&mut self, control: Control, now: Instant) {
        let (step, tenth) = (self.target, (self.last - self.first).div_ceil(10));
        match control {
            Control::TogglePause => self.toggle_pause(now),
            Control::Step => self.pause_at(step + 1),
            Control::StepBack => self.pause_at(step.saturating_sub(1)),
            Control::Skip => self.pause_at(step + tenth),
            Control::SkipBack => self.pause_at(step.saturating_sub(tenth)),
            Control::Start => self.pause_at(self.first),
            Control::End => self.pause_at(self.last),
            Control::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Control::Slower => self.speed = self.speed.saturating_sub(1),
            _ => {}
        }
    }

    fn toggle_pause(&mut self, now: Instant) {
        if self.target == self.last {
            (self.target, self.shown_since) = (self.first, Some(now));
        } else if self.shown_since.is_some() {
            self.shown_since = None;
        } else {
            self.shown_since = Some(now);
        }
    }

    pub fn pause_at(&mut self, step: u64) {
        (self.target, self.shown_since) = (step.clamp(self.first, self.last), None);
    }
}
