//! Standard input, as keys or as lines, together with signals and time-outs.
//!
//! It is read a byte at a time, so whatever a game or a prompt does not use stays for the next reader.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::time::{Duration, Instant};

pub use super::event::{Event, Input};

use super::decoder::Decoder;
use super::keymap;
use super::keys::Key;
use crate::process::environment;
use crate::process::signals::{Signals, Wake};
use crate::sys::wait::{self, Interest};
use crate::terminal::terminfo::{self, Binding};

/// How long the next byte of a sequence may take, unless `ESCDELAY` says otherwise.
const USUAL_ESCAPE_DELAY: Duration = Duration::from_secs(1);
/// How long a whole sequence may take, on top of the escape delay. Without this limit, a sequence
/// that never ends would swallow everything that is typed.
const LONGEST_SEQUENCE: Duration = Duration::from_secs(2);

/// Ctrl-Z was pressed; the terminal must be restored before the process stops.
pub(crate) struct Suspended;

/// Standard input without a buffer.
struct Stdin(File);

impl Stdin {
    fn open() -> io::Result<Self> {
        Ok(Self(io::stdin().as_fd().try_clone_to_owned()?.into()))
    }

    /// Reads one byte. Returns `None` if the read should be tried again, and an error at the end of input.
    fn byte(&mut self) -> io::Result<Option<u8>> {
        let mut byte = [0];
        match self.0.read(&mut byte) {
            Ok(0) => Err(ErrorKind::UnexpectedEof.into()),
            Ok(_) => Ok(Some(byte[0])),
            Err(error)
                if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock) =>
            {
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }
}

/// Which keys the decoder has been told about. Listing them is slow, so it is put off until needed.
#[derive(PartialEq, Eq)]
enum KnownKeys {
    None,
    Usual,
    All,
}

pub(crate) struct Keyboard {
    stdin: Stdin,
    decoder: Decoder,
    known: KnownKeys,
    escape_delay: Duration,
    sequence_began: Instant,
    last_byte: Instant,
}

impl Keyboard {
    pub fn open() -> Result<Self, String> {
        let milliseconds =
            environment::variable("ESCDELAY").and_then(|value| value.to_str()?.parse::<u32>().ok());
        Ok(Self {
            stdin: Stdin::open().map_err(|error| format!("cannot read standard input: {error}"))?,
            decoder: Decoder::default(),
            known: KnownKeys::None,
            escape_delay: milliseconds.map_or(USUAL_ESCAPE_DELAY, |delay| {
                Duration::from_millis(delay.into())
            }),
            sequence_began: Instant::now(),
            last_byte: Instant::now(),
        })
    }

    pub fn is_terminal(&self) -> bool {
        self.stdin.0.is_terminal()
    }

    /// Waits for the next input, or until `deadline`. Curses must have started.
    pub fn wait(
        &mut self,
        signals: &mut Signals,
        deadline: Option<Instant>,
    ) -> Result<Input, Suspended> {
        loop {
            if let Some(input) = self.decoder.next_input() {
                return Ok(input);
            }
            let sequence_ends = self.sequence_ends();
            let sooner = deadline.into_iter().chain(sequence_ends).min();
            let event = match signals.wait(self.stdin.0.as_fd(), sooner) {
                Wake::Readable => match self.read_byte() {
                    Ok(Some(key)) => Event::Key(key),
                    Ok(None) => continue,
                    Err(_) => Event::EndOfInput,
                },
                Wake::Timeout if sooner == sequence_ends => {
                    self.learn_all_keys();
                    self.decoder.finish_sequence();
                    continue;
                }
                Wake::Timeout => Event::Timeout,
                Wake::Signal(signal) => Event::Signal(signal),
                Wake::Resize => Event::Resize,
                Wake::Suspend => return Err(Suspended),
            };
            return Ok(Input::Event(event));
        }
    }

    /// When to give up waiting for the rest of a sequence, if one has begun.
    pub fn sequence_ends(&self) -> Option<Instant> {
        let latest = self.last_byte.min(self.sequence_began + LONGEST_SEQUENCE);
        let inside = self.decoder.is_inside_sequence();
        inside.then(|| latest + self.escape_delay)
    }

    /// Reads one byte. Returns it if it is a key by itself, and otherwise feeds it to the decoder.
    fn read_byte(&mut self) -> io::Result<Option<Key>> {
        let Some(byte) = self.stdin.byte()? else {
            return Ok(None);
        };
        let is_inside_sequence = self.decoder.is_inside_sequence();
        let is_printable = matches!(byte, b' '..=b'~');
        if !is_inside_sequence && is_printable && terminfo::binding(&[byte]) == Binding::Unbound {
            return Ok(Some(Key::Char(byte.into())));
        }
        self.last_byte = Instant::now();
        if !is_inside_sequence {
            self.sequence_began = self.last_byte;
        }
        if self.known == KnownKeys::None {
            self.decoder.set_keymap(keymap::usual_keys());
            self.known = KnownKeys::Usual;
        }
        if self.known == KnownKeys::Usual && !self.decoder.expects(byte) {
            self.learn_all_keys();
        }
        self.decoder.feed(byte);
        Ok(None)
    }

    fn learn_all_keys(&mut self) {
        if self.known != KnownKeys::All {
            self.decoder.set_keymap(keymap::all_keys());
            self.known = KnownKeys::All;
        }
    }
}

/// Makes the controlling terminal, if there is one, the standard input. A program that has read a
/// file from standard input calls this before it reads keys.
pub fn return_to_terminal() {
    if let Ok(terminal) = File::open("/dev/tty") {
        let _ = nix::unistd::dup2_stdin(terminal);
    }
}

/// Reads the answer to a prompt, outside curses, and drops any arrows or other special keys that
/// were typed into it. The error is [`Event::EndOfInput`] or a signal.
pub fn read_line(signals: &mut Signals) -> Result<String, Event> {
    read_line_with(|stdin: BorrowedFd| {
        loop {
            match signals.wait(stdin, None) {
                Wake::Readable => return Ok(()),
                Wake::Signal(signal) => return Err(Event::Signal(signal)),
                Wake::Suspend => {
                    // If a signal ends the suspension, the next wait returns it.
                    signals.suspend();
                }
                Wake::Resize | Wake::Timeout => {}
            }
        }
    })
}

/// Like [`read_line`], for a program that catches no signals. Returns `None` at the end of input.
pub fn read_line_without_signals() -> Option<String> {
    let line = read_line_with(|stdin: BorrowedFd| {
        wait::until_ready([stdin], Interest::Read, None);
        Ok(())
    });
    line.ok()
}

/// Reads a line, and calls `wait_for_input` before each byte.
fn read_line_with(
    mut wait_for_input: impl FnMut(BorrowedFd) -> Result<(), Event>,
) -> Result<String, Event> {
    const LONGEST_KEPT: usize = 4096;
    let mut stdin = Stdin::open().map_err(|_| Event::EndOfInput)?;
    let mut line = Vec::new();
    loop {
        wait_for_input(stdin.0.as_fd())?;
        match stdin.byte() {
            Err(_) if line.is_empty() => return Err(Event::EndOfInput),
            Ok(Some(b'\n')) | Err(_) => return Ok(typed_text(&line)),
            Ok(Some(byte)) if line.len() < LONGEST_KEPT => line.push(byte),
            Ok(_) => {}
        }
    }
}

/// The text in `line`, without escape sequences, control characters or surrounding spaces.
fn typed_text(line: &[u8]) -> String {
    let (mut decoder, mut text) = (Decoder::default(), Vec::new());
    for &byte in line {
        if !byte.is_ascii() && !decoder.is_inside_sequence() {
            text.push(byte);
        }
        decoder.feed(byte);
        while let Some(input) = decoder.next_input() {
            if let Input::Event(Event::Key(Key::Char(typed) | Key::Keypad(typed))) = input
                && !typed.is_ascii_control()
            {
                text.push(typed as u8);
            }
        }
    }
    String::from_utf8_lossy(&text).trim().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_keeps_its_text_and_loses_stray_keys() {
        assert_eq!(typed_text("\x1b[A\x1bOC y\x1b[1;5Dé\r".as_bytes()), "yé");
    }
}
