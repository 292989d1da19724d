//! Ends a game that is still running, so that it can be resumed.
//!
//! A process id is never trusted because it is written down. The kernel says which process holds the
//! lock on a running copy, by the id that it has in our own PID namespace. So the copy of a killed game
//! leads to no process, even if another has its id by now.

use std::time::{Duration, Instant};

use common::error::Result;
use common::fail;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::running_copy::RunningCopy;

impl RunningCopy {
    /// Ends the game as a hang-up would, and waits until it is saved.
    pub fn end(&self) -> Result<()> {
        // A game under `nohup` ignores SIGHUP. A save may wait for the locks on two score files.
        let attempts = [(Signal::SIGHUP, 2), (Signal::SIGTERM, 15)];
        for (signal, seconds) in attempts {
            self.send(signal)?;
            // A stopped game handles its signal only once it is continued. FreeBSD and OpenBSD refuse
            // this signal for a game that started set-gid, which matters only if it is stopped.
            let _ = self.send(Signal::SIGCONT);
            let deadline = Instant::now() + Duration::from_secs(seconds);
            while self.process_id().is_some() && Instant::now() < deadline {
                std::thread::sleep(Duration::from_millis(10));
            }
        }
        match self.process_id() {
            Some(id) => fail!("process {id} does not end; if it is stopped, `fg' lets it save"),
            None => Ok(()),
        }
    }

    /// The lock is checked anew for each signal, because the game may have ended meanwhile.
    fn send(&self, signal: Signal) -> Result<()> {
        let Some(id) = self.process_id() else {
            return Ok(());
        };
        match kill(Pid::from_raw(id), signal) {
            Ok(()) | Err(nix::Error::ESRCH) => Ok(()),
            Err(error) => fail!("cannot signal process {id}: {}", error.desc()),
        }
    }
}
