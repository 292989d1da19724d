//! Starts a thread through the C library. `std::thread` would add 12 KB to the set-gid greed.

use std::ffi::c_void;
use std::io;
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

/// Runs `work` on a new thread, for which nothing can wait.
pub fn spawn_detached<F: FnOnce() + Send + 'static>(work: F) -> io::Result<()> {
    extern "C" fn run<F: FnOnce()>(work: *mut c_void) -> *mut c_void {
        // SAFETY: this is the box from below, which now belongs to this thread alone.
        let work = unsafe { Box::from_raw(work.cast::<F>()) };
        work();
        null_mut()
    }
    let (work, mut thread) = (Box::into_raw(Box::new(work)), MaybeUninit::uninit());
    // SAFETY: `work` may be sent to another thread. A call that succeeds has set `thread`, and one
    // that fails has not taken `work`.
    unsafe {
        match libc::pthread_create(thread.as_mut_ptr(), null(), run::<F>, work.cast()) {
            0 => _ = libc::pthread_detach(thread.assume_init()),
            error => {
                drop(Box::from_raw(work));
                return Err(io::Error::from_raw_os_error(error));
            }
        }
    }
    Ok(())
}
