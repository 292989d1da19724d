//! Running a program to its end, and watching one that is running.

use std::fs;
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Once;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::{eventually, programs, system};

/// The result of a program that has ended. Its output is read as Latin-1, so that each byte is one character.
#[derive(Debug, PartialEq, Eq)]
pub struct Finished {
    /// The exit status as a shell reports it, which is 128 plus the signal's number if it was killed.
    pub status: i32,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

impl Finished {
    /// Asserts that the program succeeded and printed no error, and returns its standard output.
    #[track_caller]
    pub fn cleanly(self) -> String {
        assert_eq!((self.status, self.stderr.as_str()), (0, ""));
        self.stdout
    }

    /// Asserts the exit status, and that standard error contains `on_stderr`.
    #[track_caller]
    pub fn expect(&self, status: i32, on_stderr: &str) {
        assert!(
            self.status == status && self.stderr.contains(on_stderr),
            "{}: {:?}",
            self.status,
            self.stderr
        );
    }
}

/// Decodes `bytes` as Latin-1.
pub fn latin1(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

/// A child that is killed when dropped.
pub struct Process(pub Child);

impl Process {
    /// Starts `command`.
    pub fn start(command: &mut Command) -> Self {
        static SIGNALS: Once = Once::new();
        SIGNALS.call_once(system::stop_passing_on_ignored_signals);
        Self(
            command
                .spawn()
                .unwrap_or_else(|error| panic!("{command:?}: {error}")),
        )
    }

    /// Starts with its output going to pipes, and `input` as all of its standard input.
    pub fn start_piped(command: &mut Command, input: &str) -> Self {
        let mut process = Self::start(
            command
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped()),
        );
        // It may have ended without reading.
        let _ = process.0.stdin.take().unwrap().write_all(input.as_bytes());
        process
    }

    /// Waits for the process to end, and collects its piped output.
    pub fn finish(mut self) -> Finished {
        let (stdout, stderr) = (drain(self.0.stdout.take()), drain(self.0.stderr.take()));
        let status = eventually(|| self.status()).expect("the program should end");
        let [stdout, stderr] = [stdout, stderr].map(|text| text.join().unwrap());
        // No message, in any test, may have the number that Rust appends to the system's errors.
        let is_ours = |line: &&str| programs::ALL.iter().any(|name| line.starts_with(name));
        let mut messages = stderr.lines().filter(is_ours);
        assert!(!messages.any(|line| line.contains("(os error")), "{stderr}");
        Finished {
            status,
            stdout,
            stderr,
        }
    }

    /// The exit status as in [`Finished`], or `None` if the process is still running.
    pub fn status(&mut self) -> Option<i32> {
        let number = |status: ExitStatus| {
            status
                .code()
                .unwrap_or_else(|| 128 + status.signal().unwrap())
        };
        self.0.try_wait().unwrap().map(number)
    }

    /// Sends `signal` to the process.
    pub fn signal(&self, signal: libc::c_int) {
        system::send_signal(self.0.id(), signal);
    }

    /// The value of a field in `/proc/PID/status`. Empty once the process is gone.
    pub fn fact(&self, name: &str) -> String {
        let facts = fs::read_to_string(format!("/proc/{}/status", self.0.id())).unwrap_or_default();
        facts
            .lines()
            .find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))
            .unwrap_or_default()
            .trim()
            .to_owned()
    }

    /// Whether the process is blocked, as when it waits for input. Waiting for one of its own threads does not count.
    pub fn is_asleep(&self) -> bool {
        let call =
            || fs::read_to_string(format!("/proc/{}/syscall", self.0.id())).unwrap_or_default();
        let before = call();
        let is_busy =
            before.starts_with("running") || before.starts_with(&format!("{} ", libc::SYS_futex));
        // The state must belong to that same call.
        !is_busy && self.fact("State").starts_with('S') && call() == before
    }

    /// The file with this name in `/proc`, for each thread.
    fn for_each_thread(&self, name: &str) -> Vec<String> {
        let threads = fs::read_dir(format!("/proc/{}/task", self.0.id()));
        let paths = threads
            .into_iter()
            .flatten()
            .flatten()
            .map(|thread| thread.path());
        paths
            .flat_map(|path| fs::read_to_string(path.join(name)))
            .collect()
    }

    /// The CPU time that the threads that are still running have used so far.
    pub fn cpu_time(&self) -> Duration {
        let nanoseconds = |line: &String| line.split(' ').next().unwrap().parse::<u64>().unwrap();
        Duration::from_nanos(
            self.for_each_thread("schedstat")
                .iter()
                .map(nanoseconds)
                .sum(),
        )
    }

    /// How many times the main thread, which does all the drawing, has called `write` on any file.
    pub fn writes(&self) -> usize {
        let counts = fs::read_to_string(format!("/proc/{0}/task/{0}/io", self.0.id())).unwrap();
        let count = counts.lines().find_map(|line| line.strip_prefix("syscw: "));
        count.unwrap().parse().unwrap()
    }

    /// Asserts that the process goes to sleep, and then does not wake for longer than any program
    /// that polls would wait.
    #[track_caller]
    pub fn assert_idle(&self) {
        assert!(
            self.sleeps_for(Duration::from_millis(2500)),
            "the process keeps waking"
        );
    }

    /// Waits until the process has handled all that has been sent to it. This says nothing about polling.
    #[track_caller]
    pub fn settle(&self) {
        assert!(
            self.sleeps_for(Duration::from_millis(400)),
            "the process stays busy"
        );
    }

    /// Whether every thread sleeps for all of `stretch`. It may stay busy for a few seconds first.
    fn sleeps_for(&self, stretch: Duration) -> bool {
        const LONGEST_BUSY: Duration = Duration::from_secs(10);
        let start = Instant::now();
        let (mut quiet_since, mut wakings) = (start, String::new());
        while quiet_since - start < LONGEST_BUSY {
            let facts = self.for_each_thread("status").concat();
            let latest =
                String::from_iter(facts.lines().filter(|line| line.starts_with("voluntary")));
            if !self.is_asleep() || latest != wakings {
                (quiet_since, wakings) = (Instant::now(), latest);
            } else if quiet_since.elapsed() >= stretch {
                return true;
            }
            thread::sleep(Duration::from_millis(20));
        }
        false
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn drain(pipe: Option<impl Read + Send + 'static>) -> JoinHandle<String> {
    thread::spawn(|| {
        let mut bytes = Vec::new();
        if let Some(mut pipe) = pipe {
            pipe.read_to_end(&mut bytes).unwrap();
        }
        latin1(&bytes)
    })
}

/// Ways to run a [`Command`] to its end.
pub trait Run {
    /// Runs it with `input` as all of its standard input.
    fn run_with_input(&mut self, input: &str) -> Finished;

    /// Runs it with empty standard input.
    fn run(&mut self) -> Finished {
        self.run_with_input("")
    }

    /// Runs a tool that must succeed, however long it takes, and returns its standard output.
    fn succeed(&mut self) -> String;
}

impl Run for Command {
    fn run_with_input(&mut self, input: &str) -> Finished {
        Process::start_piped(self, input).finish()
    }

    #[track_caller]
    fn succeed(&mut self) -> String {
        let output = self
            .output()
            .unwrap_or_else(|error| panic!("{self:?}: {error}"));
        let [stdout, stderr] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        assert!(
            output.status.success(),
            "{self:?}: {}\n{stdout}\n{stderr}",
            output.status
        );
        stdout.into_owned()
    }
}

/// A command that runs `script` in `sh`, and stops at the first error.
pub fn shell(script: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-ec", script]);
    command
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_that_sleeps_is_idle() {
        Process::start(Command::new("sleep").arg("60")).assert_idle();
    }

    #[test]
    #[should_panic = "keeps waking"]
    fn a_program_that_polls_once_a_second_is_not_idle() {
        Process::start(&mut shell("while sleep 1; do :; done")).assert_idle();
    }
}
