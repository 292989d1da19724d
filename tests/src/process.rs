//! Running a program to its end, and watching one that is running.

use std::fs;
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Once;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::{eventually, system};

/// Output is read as Latin-1, so that each byte is one character.
#[derive(Debug, PartialEq, Eq)]
pub struct Finished {
    /// As a shell gives it: 128 plus the number for a signal.
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    /// Standard output, of a run that must have gone without a word of complaint.
    #[track_caller]
    pub fn cleanly(self) -> String {
        assert_eq!((self.status, self.stderr.as_str()), (0, ""));
        self.stdout
    }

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

pub fn latin1(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

/// A child that is killed when dropped.
pub struct Process(pub Child);

impl Process {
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

    pub fn finish(mut self) -> Finished {
        let (stdout, stderr) = (drain(self.0.stdout.take()), drain(self.0.stderr.take()));
        let status = eventually(|| self.status()).expect("the program should end");
        Finished {
            status,
            stdout: stdout.join().unwrap(),
            stderr: stderr.join().unwrap(),
        }
    }

    pub fn status(&mut self) -> Option<i32> {
        let number = |status: ExitStatus| {
            status
                .code()
                .unwrap_or_else(|| 128 + status.signal().unwrap())
        };
        self.0.try_wait().unwrap().map(number)
    }

    pub fn signal(&self, signal: libc::c_int) {
        system::send_signal(self.0.id(), signal);
    }

    /// A line of `/proc/PID/status`, or nothing once the process is gone.
    pub fn fact(&self, name: &str) -> String {
        let facts = fs::read_to_string(format!("/proc/{}/status", self.0.id())).unwrap_or_default();
        facts
            .lines()
            .find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))
            .unwrap_or_default()
            .trim()
            .to_owned()
    }

    pub fn is_asleep(&self) -> bool {
        self.fact("State").starts_with('S')
    }

    pub fn cpu_time(&self) -> Duration {
        let statistics = fs::read_to_string(format!("/proc/{}/schedstat", self.0.id())).unwrap();
        Duration::from_nanos(statistics.split(' ').next().unwrap().parse().unwrap())
    }

    /// Asserts that the process goes to sleep and then does not wake at all.
    #[track_caller]
    pub fn assert_idle(&self) {
        let slept = eventually(|| {
            let before = (self.is_asleep(), self.fact("voluntary_ctxt_switches"));
            thread::sleep(Duration::from_millis(400));
            (before == (true, self.fact("voluntary_ctxt_switches")) && self.is_asleep())
                .then_some(())
        });
        assert!(slept.is_some(), "the process keeps waking");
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
        pipe.map(|mut pipe| pipe.read_to_end(&mut bytes).unwrap());
        latin1(&bytes)
    })
}

pub trait Run {
    fn run_with_input(&mut self, input: &str) -> Finished;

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

/// `script` for `sh`, stopping at the first error.
pub fn shell(script: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-ec", script]);
    command
}
