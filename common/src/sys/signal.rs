//! Signal actions and the interval timer.
//!
//! Signals are plain numbers here, because nix's `Signal` cannot name the real-time ones.

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::ptr::{from_ref, null, null_mut};
use std::time::Duration;

use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, SigmaskHow, Signal};
use signal_hook::low_level::raise;

/// What the process does on a signal. The only handlers that it can hold are `raise_sigterm` and
/// those that were installed before, so installing one is safe.
struct Action(libc::sigaction);

impl Action {
    fn new(handler: SigHandler) -> Self {
        Self(SigAction::new(handler, SaFlags::SA_RESTART, SigSet::empty()).into())
    }
}

/// Installs `new`, if there is one, and returns the previous action. `None` for an invalid signal.
fn swap_action(signal: c_int, new: Option<&Action>) -> Option<Action> {
    let new = new.map_or(null(), |action| from_ref(&action.0));
    let mut previous = MaybeUninit::zeroed();
    // SAFETY: `new` is null or an `Action`, and all zeros is a valid `sigaction` to write over.
    unsafe {
        let status = libc::sigaction(signal, new, previous.as_mut_ptr());
        (status == 0).then_some(Action(previous.assume_init()))
    }
}

pub fn is_ignored(signal: c_int) -> bool {
    swap_action(signal, None).is_some_and(|action| action.0.sa_sigaction == libc::SIG_IGN)
}

pub fn ignore(signal: c_int) {
    swap_action(signal, Some(&Action::new(SigHandler::SigIgn)));
}

/// Stops the process as `signal` would if it were not caught, and returns when it is continued.
pub fn stop_until_continued(signal: c_int) {
    let previous = swap_action(signal, Some(&Action::new(SigHandler::SigDfl)));
    let _ = raise(signal);
    swap_action(signal, previous.as_ref());
}

/// Makes `signal` raise SIGTERM, unless it is ignored or already has a handler, such as a profiler's.
pub fn redirect_to_sigterm(signal: c_int) {
    extern "C" fn raise_sigterm(_signal: c_int) {
        let _ = raise(libc::SIGTERM);
    }
    let redirect = Action::new(SigHandler::Handler(raise_sigterm));
    if let Some(previous) = swap_action(signal, Some(&redirect))
        && previous.0.sa_sigaction != libc::SIG_DFL
    {
        swap_action(signal, Some(&previous));
    }
}

/// Runs `action` with SIGTTOU blocked, so that it can set the terminal's modes even from the
/// background, where that would otherwise stop the process.
pub fn without_sigttou(action: impl FnOnce()) {
    let previous = SigSet::from(Signal::SIGTTOU).thread_swap_mask(SigmaskHow::SIG_BLOCK);
    action();
    if let Ok(mask) = previous {
        let _ = mask.thread_set_mask();
    }
}

/// Has SIGALRM sent to the process after every `interval`.
pub fn start_timer(interval: Duration) {
    let interval = libc::timeval {
        tv_sec: interval.as_secs() as _,
        tv_usec: interval.subsec_micros() as _,
    };
    let timer = libc::itimerval {
        it_interval: interval,
        it_value: interval,
    };
    // SAFETY: the call reads one `itimerval`, and the place for the old one may be null.
    unsafe { libc::setitimer(libc::ITIMER_REAL, &timer, null_mut()) };
}

/// The less common signals that kill a process by default. This leaves out those that report a
/// crash, and SIGHUP, SIGINT, SIGQUIT, SIGTERM and SIGALRM, which have handlers of their own.
pub fn other_fatal_signals() -> impl Iterator<Item = c_int> {
    let on_every_system = [
        libc::SIGUSR1,
        libc::SIGUSR2,
        libc::SIGXCPU,
        libc::SIGVTALRM,
        libc::SIGPROF,
    ];
    #[cfg(target_os = "linux")]
    let on_this_system = [libc::SIGIO, libc::SIGPWR]
        .into_iter()
        .chain(libc::SIGRTMIN()..=libc::SIGRTMAX());
    // SIGRTMIN to SIGRTMAX, which the libc crate does not define for FreeBSD.
    #[cfg(target_os = "freebsd")]
    let on_this_system = 65..=126;
    #[cfg(not(any(target_os = "linux", target_os = "freebsd")))]
    let on_this_system = [];
    on_every_system.into_iter().chain(on_this_system)
}
