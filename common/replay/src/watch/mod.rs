//! Plays a replay back on a game's own screen, under the watcher's control.

mod bar;
mod control;
mod playback;
mod review;
mod status;

use std::time::{Duration, Instant};

pub use bar::Bar;
pub use control::Control;
pub use review::{Lesson, Mark, ReviewProgress, ReviewResult, Reviewer};
pub use status::WatchStatus;

use common::error::Result;

use crate::history::reviews;
use crate::replay::Replay;
use crate::round::Round;
use crate::rules::Rules;
use crate::timeline::Timeline;
use playback::{Playback, State};

/// How long before a death the jump to it lands, and the limits of that in steps.
const LEAD_IN: Duration = Duration::from_secs(2);
const LEAD_IN_STEPS: (u64, u64) = (3, 80);
/// How often the progress of a review is drawn.
const REVIEW_FRAME: Duration = Duration::from_millis(100);

/// The step from which the watcher has chosen to play on, and the round that starts there.
pub type Retry<G> = (u64, Round<G>);

/// A game's own screen, as `watch` uses it.
pub trait WatchScreen<G> {
    /// Draws the game and the status.
    fn draw(&mut self, game: &G, status: &WatchStatus) -> Result<()>;

    /// Waits for the watcher. Returns `None` if `deadline` passes, or the screen needs drawing again.
    fn next_control(&mut self, deadline: Option<Instant>) -> Result<Option<Control>>;
}

/// Where to go: to a death in a real-time game, and otherwise to a mistake.
#[derive(Clone, Copy)]
enum Jump {
    /// To the first one at this step or later.
    From(u64),
    /// To the last one before this step.
    Before(u64),
    Worst,
}

/// Everything about watching one replay. It outlasts the screen, which is closed for each retry.
pub struct Viewer<'a, G: Rules> {
    game: Playback<'a, G>,
    /// While a better line is shown, `game` waits at the mistake.
    better_line: Option<Playback<'a, G>>,
    reviewer: Option<Box<dyn Reviewer>>,
    /// `Some` while the review runs.
    percent_reviewed: Option<usize>,
    review: Option<ReviewResult>,
    /// The jump to make when the review ends, unless the watcher has moved on by then.
    waiting_jump: Option<Jump>,
    /// Shown until the next key.
    pub(crate) message: Option<String>,
    /// Whether the possible moves are highlighted. `None` leaves that to the game's own default.
    shows_hints: Option<bool>,
    shows_help: bool,
}

impl<'a, G: Rules> Viewer<'a, G> {
    pub(crate) fn new(replay: &'a Replay<G>, reviewer: Option<Box<dyn Reviewer>>) -> Self {
        let first_step = replay.recording.watch_from;
        let reviews_at_once = reviewer.as_ref().is_some_and(|one| one.is_wanted_at_once());
        let mut game = Playback::new(Timeline::new(replay), 0);
        if first_step.is_some() || reviews_at_once {
            game.pause_at(first_step.unwrap_or(0));
        }
        Self {
            game,
            better_line: None,
            reviewer,
            percent_reviewed: reviews_at_once.then_some(0),
            review: None,
            waiting_jump: first_step.is_none().then_some(Jump::Worst),
            message: None,
            shows_hints: None,
            shows_help: false,
        }
    }

    /// The replay that is being watched.
    pub fn replay(&self) -> &Replay<G> {
        self.game.timeline.replay()
    }

    /// Shows the replay on `screen` until the watcher leaves. Returns `None` unless they chose to retry.
    /// `hints` says whether the possible moves are highlighted at first.
    pub fn show(
        &mut self,
        screen: &mut dyn WatchScreen<G>,
        hints: bool,
    ) -> Result<Option<Retry<G>>> {
        self.shows_hints.get_or_insert(hints);
        loop {
            self.follow_review();
            self.shown_mut().seek();
            screen.draw(self.shown().timeline.game(), &self.status())?;
            let review_frame = self.percent_reviewed.map(|_| Instant::now() + REVIEW_FRAME);
            let deadline = review_frame
                .into_iter()
                .chain(self.shown().deadline())
                .min();
            match screen.next_control(deadline)? {
                Some(Control::Quit) => return Ok(None),
                Some(_) if self.shows_help => self.shows_help = false,
                Some(Control::Retry) if self.game.can_retry() => {
                    self.obey(Control::Retry);
                    return Ok(Some((self.game.target, self.game.timeline.retry())));
                }
                Some(control) => self.obey(control),
                None => self.shown_mut().advance(Instant::now()),
            }
        }
    }

    /// The best score that is known from each step, if the review has run.
    pub(crate) fn best_known(&self) -> Option<&[i64]> {
        Some(&self.review.as_ref()?.best_known)
    }

    fn shown(&self) -> &Playback<'a, G> {
        self.better_line.as_ref().unwrap_or(&self.game)
    }

    fn shown_mut(&mut self) -> &mut Playback<'a, G> {
        self.better_line.as_mut().unwrap_or(&mut self.game)
    }

    fn obey(&mut self, control: Control) {
        let step = self.game.target;
        self.message = None;
        match control {
            // Before the review has run, a mistake at this very step has not been shown yet.
            Control::Next if self.needs_review() => self.jump(Jump::From(step)),
            Control::Next => self.jump(Jump::From(step + 1)),
            Control::Previous => self.jump(Jump::Before(step)),
            Control::BetterLine => self.play_better_line(),
            Control::BackToGame => self.better_line = None,
            Control::Retry => {
                (self.better_line, self.waiting_jump) = (None, None);
                self.game.pause_at(step);
            }
            Control::ToggleHints => self.shows_hints = self.shows_hints.map(|shows| !shows),
            Control::Help => {
                let shown = self.shown_mut();
                shown.pause_at(shown.target);
                self.shows_help = true;
            }
            Control::OtherKey => {}
            _ => {
                self.waiting_jump = None;
                self.shown_mut().obey(control, Instant::now());
            }
        }
    }

    fn needs_review(&self) -> bool {
        self.reviewer.is_some() && self.review.is_none()
    }

    fn jump(&mut self, jump: Jump) {
        self.better_line = None;
        if self.needs_review() {
            self.game.pause_at(self.game.target);
            self.percent_reviewed.get_or_insert(0);
            self.waiting_jump = Some(jump);
            return;
        }
        let stops = match &self.review {
            Some(review) => review.lessons.iter().map(|lesson| lesson.step).collect(),
            None => lead_ins(&self.replay().deaths, self.game.timeline.first_pace()),
        };
        let stop = match jump {
            Jump::From(step) => stops.iter().filter(|&&stop| stop >= step).min(),
            Jump::Before(step) => stops.iter().filter(|&&stop| stop < step).max(),
            Jump::Worst => stops.first(),
        };
        if let Some(&stop) = stop {
            self.game.pause_at(stop);
        } else if let Some(review) = &self.review {
            let message = match jump {
                _ if stops.is_empty() => review.no_lessons_message,
                Jump::From(_) => "no later mistake; D goes back",
                _ => "no earlier mistake; d goes on",
            };
            self.message = Some(message.to_owned());
        }
    }

    fn follow_review(&mut self) {
        let (Some(_), Some(reviewer)) = (self.percent_reviewed.take(), &mut self.reviewer) else {
            return;
        };
        match reviewer.poll() {
            ReviewProgress::Running(percent) => self.percent_reviewed = Some(percent),
            ReviewProgress::Finished(Err(error)) => self.message = Some(error.to_string()),
            ReviewProgress::Finished(Ok(review)) => {
                reviews::keep(self.replay(), &review.best_known);
                self.review = Some(review);
                match self.waiting_jump.take() {
                    Some(jump) => self.jump(jump),
                    None if self.lesson().is_some() || self.message.is_some() => {}
                    None => self.message = Some("reviewed; press d".to_owned()),
                }
            }
        }
    }

    /// The mistake just before which the game is paused.
    fn lesson(&self) -> Option<&Lesson> {
        let mut lessons = self.review.as_ref()?.lessons.iter();
        lessons.find(|lesson| lesson.step == self.game.target && self.game.state() == State::Paused)
    }

    fn play_better_line(&mut self) {
        match self
            .lesson()
            .map(|lesson| self.game.timeline.branch(&lesson.line))
        {
            Some(Ok(timeline)) => {
                self.better_line = Some(Playback::new(timeline, self.game.target))
            }
            Some(Err(error)) => self.message = Some(error.to_string()),
            None if self.reviewer.is_some() && self.percent_reviewed.is_none() => {
                self.message = Some("press d to go to a mistake first".to_owned())
            }
            None => {}
        }
    }

    fn status(&self) -> WatchStatus {
        let (shown, step) = (self.shown(), self.game.target);
        let (timeline, replay) = (&shown.timeline, shown.timeline.replay());
        let lesson = self.lesson().filter(|_| self.better_line.is_none());
        let mut remarks = Vec::new();
        if let Some((lesson, review)) = lesson.zip(self.review.as_ref()) {
            let number = review.lessons.iter().filter(|one| one.step <= step).count();
            let place = format!("{number} of {}", review.lessons.len());
            remarks = vec![lesson.loss.clone(), lesson.legend.clone(), place];
        } else if self.better_line.is_some() {
            let (score, original) = (replay.end.score(), self.replay().end.score());
            remarks = vec![
                format!("Better line: {score}, was {original}"),
                format!("from move {}", step + 1),
            ];
        }
        let progress = self
            .percent_reviewed
            .map(|percent| format!("reviewing {percent}%"));
        WatchStatus {
            state: shown.state(),
            speed: shown.speed().to_string(),
            step: timeline.step(),
            steps: replay.steps,
            time: G::IS_REAL_TIME.then(|| (timeline.elapsed(), replay.duration)),
            event: timeline.game().last_event().filter(|_| lesson.is_none()),
            message: self.message.clone().or(progress),
            remarks,
            marks: lesson.map_or(Vec::new(), |lesson| lesson.marks.clone()),
            is_in_better_line: self.better_line.is_some(),
            can_review: self.reviewer.is_some(),
            can_retry: self.game.can_retry(),
            hints: self.shows_hints.filter(|_| G::HAS_HINTS),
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
            [1, 24, 134]
        );
        assert_eq!(lead_ins(&[1], Duration::ZERO), [0]);
    }
}
