//! Reviews a game on another thread, while `watch` goes on obeying its keys.

use std::num::NonZeroU64;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use clap::Args;
use common::error::{Result, reason};
use common::text::counted;
use greed_solver::{Mistake, Progress, Review};
use replay::{Replay, ReviewProgress, ReviewResult, Reviewer};

use super::played::Played;
use super::{input, report};
use crate::game::Game;

#[derive(Args)]
pub struct WatchOptions {
    /// Review at once, and by default go to the largest loss
    #[arg(long)]
    review: bool,
    /// Review as `review --effort N` does
    #[arg(long, value_name = "N")]
    effort: Option<NonZeroU64>,
}

pub struct BackgroundReview {
    played: Arc<Played>,
    options: WatchOptions,
    progress: Arc<Progress>,
    thread: Option<JoinHandle<Result<ReviewResult<Game>>>>,
}

impl BackgroundReview {
    pub fn new(replay: &Replay<Game>, options: WatchOptions) -> Self {
        Self {
            played: Arc::new(Played::of(replay)),
            options,
            progress: Arc::default(),
            thread: None,
        }
    }
}

impl Reviewer<Game> for BackgroundReview {
    fn is_wanted_at_once(&self) -> bool {
        self.options.review
    }

    fn poll(&mut self) -> ReviewProgress<Game> {
        if let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) {
            let result = thread.join();
            return ReviewProgress::Finished(
                result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            );
        }
        if self.thread.is_none() {
            let (played, progress) = (Arc::clone(&self.played), Arc::clone(&self.progress));
            let limit = self.options.effort.map(input::effort_limit);
            let work = move || Ok(result(&played, &played.review(limit, &progress)?));
            match thread::Builder::new().spawn(work) {
                Ok(thread) => self.thread = Some(thread),
                Err(error) => {
                    let message = format!("cannot start the review: {}", reason(error));
                    return ReviewProgress::Finished(Err(message.into()));
                }
            }
        }
        ReviewProgress::Running(self.progress.percent_done())
    }
}

fn result(played: &Played, review: &Review) -> ReviewResult<Game> {
    ReviewResult {
        best_known: input::best_known(review),
        mistakes: review
            .mistakes
            .iter()
            .map(|mistake| for_watch(played, mistake))
            .collect(),
        no_mistakes_message: if review.is_rough {
            "the search ended before it could blame a move"
        } else {
            "no mistake was found"
        },
    }
}

fn for_watch(played: &Played, mistake: &Mistake) -> replay::Mistake<Game> {
    let noun = if mistake.is_stretch() {
        "Moves"
    } else {
        "Move"
    };
    let about = if mistake.is_proven { "" } else { "about " };
    replay::Mistake {
        step: mistake.moves.start as u64,
        summary: format!(
            "{noun} {} lost {about}{}",
            report::numbers(mistake),
            mistake.rounded_loss
        ),
        consequence: format!("leaves {} in reach", counted(mistake.left_in_reach, "cell")),
        marks: played.marks(&played.before(mistake), mistake),
        line: input::letters(&mistake.line),
    }
}
