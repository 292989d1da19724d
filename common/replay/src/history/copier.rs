//! The thread that keeps a round's running copy up to date, so that the game never waits for the disk.

use std::mem;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use common::process::background;

use super::copy_writer::{CopyWriter, Progress};
use crate::recording::{Place, Runs};
use crate::rules::Rules;

/// The pause between two writes. A running copy may be two seconds behind, so the disk gets the other second.
const WRITE_INTERVAL: Duration = Duration::from_secs(1);
/// How long [`Copier::flush`] waits. A home folder that hangs must not keep a score from the site's table.
const LONGEST_FLUSH: Duration = Duration::from_secs(2);
const FOR_EVER: Duration = Duration::MAX;

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    /// Waiting for a change.
    #[default]
    Idle,
    Writing,
    Sleeping,
    Ended {
        copy_stays: bool,
    },
}

#[derive(Default)]
struct State {
    phase: Phase,
    /// The moves that the thread has not taken yet.
    new_moves: Runs,
    /// `None` for as long as no move may be on disk.
    progress: Option<Progress>,
    has_changed: bool,
    /// Whether the thread should write without waiting for the interval to end.
    is_urgent: bool,
    /// Set when the round is over, to whether its recording has been kept.
    closing: Option<bool>,
}

/// The lock is never held while a file is used.
#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

/// The game's handle to the thread. Dropping it leaves the moves on disk, as a kill would.
pub struct Copier {
    shared: Arc<Shared>,
    sent: Place,
}

impl Copier {
    /// Starts the thread, which has `writer` make the running copy. That has no seed and no move before
    /// the first [`Copier::update`]. Returns `None` if no thread can be started.
    pub fn start<G: Rules>(writer: CopyWriter<G>) -> Option<Self> {
        let (shared, sent) = (Arc::<Shared>::default(), Place::default());
        shared.lock().has_changed = true;
        let [for_thread, for_suspend] = [shared.clone(), shared.clone()];
        background::spawn(move || for_thread.copy(writer)).ok()?;
        // Ctrl-Z stops the thread too, and a stopped game is often killed.
        background::before_suspending(move || for_suspend.flush());
        Some(Self { shared, sent })
    }

    /// Passes on the moves that `runs` has gained.
    pub fn update(&mut self, runs: &Runs, progress: Progress) {
        let mut state = self.shared.lock();
        let start = mem::replace(&mut self.sent, runs.end());
        runs.after(start).for_each(|run| state.new_moves.push(run));
        state.progress = Some(progress);
        // Waking the thread is a system call, which most moves can do without.
        if !mem::replace(&mut state.has_changed, true) && state.phase == Phase::Idle {
            self.shared.changed.notify_all();
        }
    }

    /// Waits until all that has been passed on is on disk, unless that takes too long or fails.
    pub fn flush(&self) {
        self.shared.flush();
    }

    /// Ends the thread. Returns whether the running copy stays, which it does if it has moves and the recording was not kept.
    pub fn close(&self, is_kept: bool) -> bool {
        let mut state = self.shared.lock();
        state.closing.get_or_insert(is_kept);
        self.shared.changed.notify_all();
        let is_running = |state: &mut State| !matches!(state.phase, Phase::Ended { .. });
        self.shared.wait_while(state, FOR_EVER, is_running).phase
            == Phase::Ended { copy_stays: true }
    }
}

impl Drop for Copier {
    fn drop(&mut self) {
        self.close(false);
    }
}

impl Shared {
    /// The body of the thread.
    fn copy<G: Rules>(&self, mut writer: CopyWriter<G>) {
        let (mut state, mut retry_after) = (self.lock(), FOR_EVER);
        let is_kept = loop {
            state.phase = Phase::Idle;
            state = self.wait_while(state, retry_after, |state| {
                !state.has_changed && state.closing.is_none()
            });
            match state.closing {
                Some(is_kept) if is_kept || !state.has_changed => break is_kept,
                _ => (state.phase, state.is_urgent) = (Phase::Writing, false),
            }
            let is_repeat = !mem::take(&mut state.has_changed);
            let (new_moves, progress) = (mem::take(&mut state.new_moves), state.progress);
            drop(state);
            new_moves.iter().for_each(|run| writer.runs.push(run));
            // A waiting game tries again less and less often. The player is told only when the game ends.
            retry_after = match writer.write(progress) {
                Ok(()) => FOR_EVER,
                Err(_) if is_repeat => retry_after.saturating_mul(2),
                Err(_) => WRITE_INTERVAL,
            };
            state = self.lock();
            state.phase = Phase::Sleeping;
            self.changed.notify_all();
            // The first move is written at once.
            let pause = progress.map_or(Duration::ZERO, |_| WRITE_INTERVAL);
            state = self.wait_while(state, pause, |state| {
                !state.is_urgent && state.closing.is_none()
            });
        };
        drop(state);
        let copy_stays = writer.close(is_kept);
        self.lock().phase = Phase::Ended { copy_stays };
        self.changed.notify_all();
    }

    fn flush(&self) {
        let mut state = self.lock();
        state.is_urgent = state.has_changed;
        self.changed.notify_all();
        drop(self.wait_while(state, LONGEST_FLUSH, |state| {
            state.closing.is_none() && (state.has_changed || state.phase == Phase::Writing)
        }));
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while<'a>(
        &self,
        state: MutexGuard<'a, State>,
        limit: Duration,
        condition: fn(&mut State) -> bool,
    ) -> MutexGuard<'a, State> {
        let waited = self.changed.wait_timeout_while(state, limit, condition);
        waited.unwrap_or_else(PoisonError::into_inner).0
    }
}
