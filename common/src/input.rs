//! Standard input, as keys or as lines, together with signals and time-outs.
//!
//! It is read a byte at a time, so whatever a game or a prompt does not use stays for the next reader.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use crate::direction::Direction;
use crate::keys::{Decoder, Key};
use crate::signals::{Signal, Signals, Wake};
use crate::terminfo;

/// How long the rest of an escape sequence may take to follow its start.
const SEQUENCE_DELAY: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Key(Key),
    Timeout,
    /// The screen must be drawn again, perhaps at another size. Also follows Ctrl-Z and `fg`.
    Resize,
    Signal(Signal),
    /// Standard input has ended, or its terminal has hung up.
    EndOfInput,
}

/// Ctrl-Z was pressed; the screen must be put away before the process stops.
pub(crate) struct Suspended;

struct Stdin(File);

impl Stdin {
    fn open() -> io::Result<Self> {
        Ok(Self(io::stdin().as_fd().try_clone_to_owned()?.into()))
    }

    /// The next byte, if there was one after all. The end of input is an error.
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

pub(crate) struct Keyboard {
    stdin: Stdin,
    decoder: Decoder,
    last_byte: Instant,
}

impl Keyboard {
    /// Terminfo must be loaded.
    pub fn open() -> Result<Self, String> {
        let arrows = [c"kcuu1", c"kcuf1", c"kcud1", c"kcub1"]
            .into_iter()
            .zip(Direction::ALL)
            .filter_map(|(name, direction)| Some((terminfo::string(name)?, direction)));
        Ok(Self {
            stdin: Stdin::open().map_err(|error| format!("cannot read standard input: {error}"))?,
            decoder: Decoder::new(arrows.collect()),
            last_byte: Instant::now(),
        })
    }

    pub fn wait(
        &mut self,
        signals: &mut Signals,
        deadline: Option<Instant>,
    ) -> Result<Event, Suspended> {
        loop {
            if let Some(key) = self.decoder.next_key() {
                return Ok(Event::Key(key));
            }
            let sequence_ends = self
                .decoder
                .is_inside_sequence()
                .then(|| self.last_byte + SEQUENCE_DELAY);
            let sooner = deadline.into_iter().chain(sequence_ends).min();
            match signals.wait(self.stdin.0.as_fd(), sooner) {
                Wake::Readable => match self.stdin.byte() {
                    Ok(Some(byte)) => {
                        self.last_byte = Instant::now();
                        self.decoder.feed(byte);
                    }
                    Ok(None) => {}
                    Err(_) => return Ok(Event::EndOfInput),
                },
                Wake::Timeout if sooner == sequence_ends => self.decoder.finish_sequence(),
                Wake::Timeout => return Ok(Event::Timeout),
                Wake::Signal(signal) => return Ok(Event::Signal(signal)),
                Wake::Resize => return Ok(Event::Resize),
                Wake::Suspend => return Err(Suspended),
            }
        }
    }
}

/// Reads the answer to a prompt, outside curses. The error is [`Event::EndOfInput`] or a signal.
pub fn read_line(signals: &mut Signals) -> Result<String, Event> {
    const LONGEST_KEPT: usize = 256;
    let mut stdin = Stdin::open().map_err(|_| Event::EndOfInput)?;
    let mut line = Vec::new();
    loop {
        match signals.wait(stdin.0.as_fd(), None) {
            Wake::Readable => match stdin.byte() {
                Err(_) if line.is_empty() => return Err(Event::EndOfInput),
                Ok(Some(b'\n')) | Err(_) => {
                    return Ok(String::from_utf8_lossy(&line).trim().to_owned());
                }
                Ok(byte) => line.extend(byte.filter(|_| line.len() < LONGEST_KEPT)),
            },
            Wake::Signal(signal) => return Err(Event::Signal(signal)),
            Wake::Suspend => drop(signals.suspend()),
            Wake::Resize | Wake::Timeout => {}
        }
    }
}
