//! Standard input, as keys, together with signals and time-outs.
//!
//! It is read a byte at a time, so whatever a game or a prompt does not use stays for the next reader.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use super::decoder::Decoder;
use super::keymap;
use super::paste::Paste;
use crate::error::{Result, reason};
use crate::process::environment;
use crate::process::signals::{Signals, Wake};
use crate::sys::tty;
use crate::terminal::event::{Event, Key};
use crate::terminal::terminfo;

/// How long the next byte of a sequence may take, unless `ESCDELAY` says otherwise.
const USUAL_ESCAPE_DELAY: Duration = Duration::from_secs(1);
/// How long a whole sequence may take, on top of the escape delay. Without this limit, a sequence
/// that never ends would swallow everything that is typed.
const LONGEST_SEQUENCE: Duration = Duration::from_secs(2);

/// Standard input without a buffer.
pub struct Stdin(pub File);

impl Stdin {
    pub fn open() -> io::Result<Self> {
        // Ctrl-C empties a terminal's input. If that happened between `poll` and a blocking read,
        // the signal would not be seen until the next key.
        match tty::reopen_stdin_nonblocking() {
            Some(terminal) => Ok(Self(terminal)),
            None => Ok(Self(io::stdin().as_fd().try_clone_to_owned()?.into())),
        }
    }

    /// Reads one byte. Returns `None` if the read should be tried again, and an error at the end of input.
    pub fn byte(&mut self) -> io::Result<Option<u8>> {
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

pub struct Keyboard {
    stdin: Stdin,
    decoder: Decoder,
    /// Listing the keys is slow, so it is put off until a byte comes that is no plain character.
    has_keymap: bool,
    escape_delay: Duration,
    sequence_began: Instant,
    last_byte: Instant,
    paste: Option<Paste>,
}

impl Keyboard {
    pub fn open() -> Result<Self> {
        let milliseconds =
            environment::variable("ESCDELAY").and_then(|value| value.to_str()?.parse::<u32>().ok());
        Ok(Self {
            stdin: Stdin::open()
                .map_err(|error| format!("cannot read standard input: {}", reason(error)))?,
            decoder: Decoder::default(),
            has_keymap: false,
            escape_delay: milliseconds.map_or(USUAL_ESCAPE_DELAY, |delay| {
                Duration::from_millis(delay.into())
            }),
            sequence_began: Instant::now(),
            last_byte: Instant::now(),
            paste: None,
        })
    }

    pub fn is_terminal(&self) -> bool {
        self.stdin.0.is_terminal()
    }

    /// Waits for the next event, or until `deadline`. Curses must have started.
    /// Returns `None` on Ctrl-Z, when the terminal must be restored before the process stops.
    ///
    /// The deadline is put off while a paste arrives. The player cannot steer then, and if the game
    /// ended, the shell would get the rest of the text.
    pub fn wait(&mut self, signals: &mut Signals, deadline: Option<Instant>) -> Option<Event> {
        loop {
            match self.decoder.next_event() {
                Some(Event::Paste) => self.paste = Some(Paste::begin(Instant::now())),
                Some(event) => return Some(event),
                None => {}
            }
            let sequence_ends = self.sequence_ends();
            let sooner = match &self.paste {
                Some(paste) => Some(paste.deadline()),
                None => deadline.into_iter().chain(sequence_ends).min(),
            };
            let event = match signals.wait(self.stdin.0.as_fd(), sooner) {
                Wake::Readable => match self.read_byte() {
                    Ok(Some(key)) => Event::Key(key),
                    Ok(None) => continue,
                    Err(_) => Event::EndOfInput,
                },
                Wake::Timeout if self.paste.take().is_some() => continue,
                Wake::Timeout if sooner == sequence_ends => {
                    self.decoder.finish_sequence();
                    continue;
                }
                Wake::Timeout => Event::Timeout,
                Wake::Signal(signal) => Event::Signal(signal),
                Wake::Resize => Event::Resize,
                Wake::Suspend => return None,
            };
            return Some(event);
        }
    }

    /// When to give up waiting for the rest of a sequence, if one has begun.
    pub fn sequence_ends(&self) -> Option<Instant> {
        let latest = self.last_byte.min(self.sequence_began + LONGEST_SEQUENCE);
        let inside = self.decoder.is_inside_sequence();
        inside.then(|| latest + self.escape_delay)
    }

    /// Reads one byte. Returns it if it is a key by itself, drops it if it is pasted, and otherwise
    /// feeds it to the decoder.
    fn read_byte(&mut self) -> io::Result<Option<Key>> {
        let Some(byte) = self.stdin.byte()? else {
            return Ok(None);
        };
        if self.paste.is_some() {
            self.paste
                .take_if(|paste| paste.feed(byte, Instant::now()).is_break());
            return Ok(None);
        }
        let is_inside_sequence = self.decoder.is_inside_sequence();
        let is_printable = matches!(byte, b' '..=b'~');
        if !is_inside_sequence && is_printable && !terminfo::is_bound(&[byte]) {
            return Ok(Some(Key::Char(byte.into())));
        }
        self.last_byte = Instant::now();
        if !is_inside_sequence {
            self.sequence_began = self.last_byte;
        }
        if !std::mem::replace(&mut self.has_keymap, true) {
            self.decoder.set_keymap(keymap::all_keys());
        }
        self.decoder.feed(byte);
        Ok(None)
    }
}
