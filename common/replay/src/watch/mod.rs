//! Plays a replay back on a game's own screen, under the watcher's control.

mod bar;
mod control;
mod playback;
mod review;
mod status;

use std::time::{Duration, Instant};

pub use bar::Bar;
pub use control::Control;
pub use review::{Mistake, ReviewProgress, ReviewResult, Reviewer};
pub use status::WatchStatus;

use common::error::Result;

use crate::history::reviews;
use crate::notation::position_name;
use crate::replay::Replay;
use crate::rules::Replayable;
use crate::timeline::Timeline;
use playback::{Playback, State};
use review::{Jump, Review, Running};

/// How long before a death the jump to it lands, and the limits of that in steps.
const LEAD_IN: Duration = Duration::from_secs(2);
const LEAD_IN_STEPS: (u64, u64) = (3, 80);
/// How often the progress of a review is drawn.
const REVIEW_FRAME: Duration = Duration::from_millis(100);

/// Why the watcher has left the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// To end the program.
    Quit,
    /// To play on from the position shown.
    Retry,
}

/// A game's own screen, as `watch` uses it.
pub trait WatchScreen<G: Replayable> {
    /// Draws the game and the status. There are `marks` only while the game is paused at a mistake.
    fn draw(&mut self, game: &G, marks: Option<&G::Marks>, status: &WatchStatus) -> Result<()>;

    /// Waits for the watcher. Returns `None` if `deadline` passes, or the screen needs drawing again.
    fn next_control(&mut self, deadline: Option<Instant>) -> Result<Option<Control>>;
}

/// Everything about watching one replay. It outlasts the screen, which is closed for each retry.
pub struct Viewer<'a, G: Replayable> {
    game: Playback<'a, G>,
    /// While a better line is shown, `game` waits at the mistake.
    better_line: Option<Playback<'a, G>>,
    review: Review<G>,
    /// Shown until the next key.
    pub(crate) message: Option<String>,
    /// Whether the possible moves are highlighted. `None` leaves that to the game's own default.
    shows_hints: Option<bool>,
    shows_help: bool,
}

impl<'a, G: Replayable> Viewer<'a, G> {
    /// With a `first_step`, it starts paused there.
    pub(crate) fn new(
        replay: &'a Replay<G>,
        first_step: Option<u64>,
        reviewer: Option<Box<dyn Reviewer<G>>>,
    ) -> Self {
        let reviews_at_once = reviewer.as_ref().is_some_and(|one| one.is_wanted_at_once());
        let jump = first_step.is_none().then_some(Jump::Worst);
        let run = reviews_at_once.then_some(Running { percent: 0, jump });
        let mut game = Playback::new(Timeline::new(replay), 0);
        if first_step.is_some() || reviews_at_once {
            game.pause_at(first_step.unwrap_or(0));
        }
        Self {
            game,
            better_line: None,
            review: reviewer.map_or(Review::Unavailable, |one| Review::Pending(one, run)),
            message: None,
            shows_hints: None,
            shows_help: false,
        }
    }

    /// The replay that is being watched.
    pub fn replay(&self) -> &Replay<G> {
        self.game.timeline.replay()
    }

    /// The game's own timeline, even while a better line is shown.
    pub(crate) fn timeline(&self) -> &Timeline<'a, G> {
        &self.game.timeline
    }

    /// Shows the replay on `screen` until the watcher leaves.
    /// `hints` says whether the possible moves are highlighted at first.
    pub fn show(&mut self, screen: &mut dyn WatchScreen<G>, hints: bool) -> Result<Exit> {
        self.shows_hints.get_or_insert(hints);
        loop {
            self.follow_review();
            self.shown_mut().seek();
            let marks = self.marked_mistake().map(|mistake| &mistake.marks);
            screen.draw(self.shown().timeline.game(), marks, &self.status())?;
            let review_frame = self.review.percent().map(|_| Instant::now() + REVIEW_FRAME);
            let deadline = review_frame
                .into_iter()
                .chain(self.shown().deadline())
                .min();
            match screen.next_control(deadline)? {
                Some(Control::Quit) => return Ok(Exit::Quit),
                Some(_) if self.shows_help => self.shows_help = false,
                Some(Control::Retry) => {
                    if let Some(step) = self.retry_step() {
                        (self.better_line, self.message) = (None, None);
                        self.review.cancel_jump();
                        self.game.pause_at(step);
                        self.game.timeline.go_to(step);
                        return Ok(Exit::Retry);
                    }
                }
                Some(control) => self.obey(control),
                None => self.shown_mut().advance(Instant::now()),
            }
        }
    }

    /// The best score that is known from the present step, if the review has run.
    pub(crate) fn best_known(&self) -> Option<i64> {
        Some(self.review.result()?.best_known[self.game.target as usize])
    }

    /// Where a retry would start: at the present step or, after a fatal death, a moment before that.
    fn retry_step(&self) -> Option<u64> {
        let step = self.game.target;
        if self.game.can_retry() {
            return Some(step);
        }
        let has_died = self.game.state() == State::AtEnd && self.game.timeline.game().has_died();
        self.before_deaths().pop().filter(|_| has_died)
    }

    fn before_deaths(&self) -> Vec<u64> {
        lead_ins(&self.replay().deaths, self.game.timeline.first_pace())
    }

    fn shown(&self) -> &Playback<'a, G> {
        self.better_line.as_ref().unwrap_or(&self.game)
    }

    fn shown_mut(&mut self) -> &mut Playback<'a, G> {
        self.better_line.as_mut().unwrap_or(&mut self.game)
    }

    fn obey(&mut self, control: Control) {
        let (step, is_pending) = (self.game.target, matches!(self.review, Review::Pending(..)));
        self.message = None;
        match control {
            // Before the review has run, a mistake at this very step has not been shown yet.
            Control::Next if is_pending => self.jump(Jump::From(step)),
            Control::Next => self.jump(Jump::From(step + 1)),
            Control::Previous => self.jump(Jump::Before(step)),
            Control::BetterLine => self.play_better_line(),
            Control::BackToGame => self.better_line = None,
            Control::ToggleHints => self.shows_hints = self.shows_hints.map(|shows| !shows),
            Control::Help => {
                let shown = self.shown_mut();
                shown.pause_at(shown.target);
                self.shows_help = true;
            }
            Control::Retry | Control::OtherKey => {}
            _ => {
                self.review.cancel_jump();
                self.shown_mut().obey(control, Instant::now());
            }
        }
    }

    fn jump(&mut self, jump: Jump) {
        self.better_line = None;
        if let Review::Pending(_, run) = &mut self.review {
            let jump = Some(jump);
            *run = Some(Running { percent: 0, jump });
            return self.game.pause_at(self.game.target);
        }
        let stops = match self.review.result() {
            Some(review) => review.mistakes.iter().map(|mistake| mistake.step).collect(),
            None => self.before_deaths(),
        };
        let stop = match jump {
            Jump::From(step) => stops.iter().filter(|&&stop| stop >= step).min(),
            Jump::Before(step) => stops.iter().filter(|&&stop| stop < step).max(),
            Jump::Worst => stops.first(),
        };
        // If there is no later mistake or death, the watcher wants the last one, unless it is already shown.
        let may_take_last = matches!(jump, Jump::From(_)) && self.mistake().is_none();
        let last = stops.iter().max().filter(|_| may_take_last);
        if let Some(&stop) = stop.or(last) {
            self.game.pause_at(stop);
        } else if let Some(review) = self.review.result() {
            let message = match jump {
                _ if stops.is_empty() => review.no_mistakes_message,
                _ if stops == [self.game.target] => "this is the only mistake",
                Jump::From(_) => "no later mistake; D goes back",
                _ => "no earlier mistake; d goes on",
            };
            self.message = Some(message.to_owned());
        }
    }

    fn follow_review(&mut self) {
        let Review::Pending(reviewer, state @ Some(_)) = &mut self.review else {
            return;
        };
        let jump = state.take().and_then(|run| run.jump);
        match reviewer.poll() {
            ReviewProgress::Running(percent) => *state = Some(Running { percent, jump }),
            ReviewProgress::Finished(Err(error)) => self.message = Some(error.to_string()),
            ReviewProgress::Finished(Ok(review)) => {
                reviews::keep(self.replay(), &review.best_known);
                self.review = Review::Done(review);
                match jump {
                    Some(jump) => self.jump(jump),
                    None if self.mistake().is_some() || self.message.is_some() => {}
                    None => self.message = Some("reviewed; press d".to_owned()),
                }
            }
        }
    }

    /// The mistake just before which the game is paused.
    fn mistake(&self) -> Option<&Mistake<G>> {
        let mut mistakes = self.review.result()?.mistakes.iter();
        mistakes.find(|one| one.step == self.game.target && self.game.state() == State::Paused)
    }

    /// That mistake, unless its better line is being shown.
    fn marked_mistake(&self) -> Option<&Mistake<G>> {
        self.mistake().filter(|_| self.better_line.is_none())
    }

    fn play_better_line(&mut self) {
        match (self.mistake()).map(|mistake| self.game.timeline.branch(&mistake.line)) {
            Some(Ok(timeline)) => {
                self.better_line = Some(Playback::new(timeline, self.game.target))
            }
            Some(Err(error)) => self.message = Some(error.to_string()),
            None if matches!(self.review, Review::Pending(_, None) | Review::Done(_)) => {
                self.message = Some("press d to go to a mistake first".to_owned())
            }
            None => {}
        }
    }

    fn status(&self) -> WatchStatus {
        let (shown, step) = (self.shown(), self.game.target);
        let (timeline, replay) = (&shown.timeline, shown.timeline.replay());
        let (mistake, mut remarks) = (self.marked_mistake(), Vec::new());
        if let Some((mistake, review)) = mistake.zip(self.review.result()) {
            let number = review
                .mistakes
                .iter()
                .filter(|one| one.step <= step)
                .count();
            let place = format!("{number} of {}", review.mistakes.len());
            remarks = vec![mistake.summary.clone(), mistake.consequence.clone(), place];
        } else if self.better_line.is_some() {
            let (score, original) = (replay.end.score(), self.replay().end.score());
            remarks = vec![
                format!("Better line: {score}, was {original}"),
                format!("from {}", position_name(step)),
            ];
        }
        let progress = self
            .review
            .percent()
            .map(|percent| format!("reviewing {percent}%"));
        WatchStatus {
            state: shown.state(),
            speed: shown.speed().to_string(),
            step: timeline.step(),
            steps: replay.steps,
            time: G::IS_REAL_TIME.then(|| (timeline.elapsed(), replay.duration)),
            event: timeline.game().last_event().filter(|_| mistake.is_none()),
            legend: None,
            message: self.message.clone().or(progress),
            remarks,
            is_at_mistake: mistake.is_some(),
            is_in_better_line: self.better_line.is_some(),
            can_review: !matches!(self.review, Review::Unavailable),
            can_retry: self.retry_step().is_some(),
            has_deaths: !replay.deaths.is_empty(),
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
