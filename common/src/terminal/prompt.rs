//! Questions that are answered with a line of text, outside curses.

use std::fs::File;
use std::ops::ControlFlow::{self, Break, Continue};
use std::os::fd::{AsFd, BorrowedFd};

use super::event::Key;
use super::keyboard::decoder::Decoder;
use super::keyboard::reader::Stdin;
use crate::error::Result;
use crate::process::output;
use crate::process::signals::{Signals, Wake};
use crate::sys::wait::{self, Interest};
use crate::terminal::event::Event;

/// Makes the controlling terminal, if there is one, the standard input. A program that has read a
/// file from standard input calls this before it reads keys.
pub fn return_to_terminal() {
    if let Ok(terminal) = File::open("/dev/tty") {
        let _ = nix::unistd::dup2_stdin(terminal);
    }
}

/// Asks a question that is answered with yes or no. The default is no. See [`ask`].
pub fn confirm(question: &str, signals: Option<&mut Signals>) -> Result<ControlFlow<Event, bool>> {
    let answer = ask(&format!("{question} [y/N] "), signals)?;
    Ok(answer.map_continue(|answer| answer.starts_with(['y', 'Y'])))
}

/// Prints `prompt` and reads the answer, without any arrows or other special keys that were typed
/// into it. Breaks at the end of input or, if the program catches `signals`, on one of them.
pub fn ask(prompt: &str, signals: Option<&mut Signals>) -> Result<ControlFlow<Event, String>> {
    output::print(prompt)?;
    let answer = read_line(signals);
    if answer.is_break() {
        // No Enter was typed, so the cursor is still after the prompt.
        output::print("\n")?;
    }
    Ok(answer)
}

fn read_line(mut signals: Option<&mut Signals>) -> ControlFlow<Event, String> {
    const LONGEST_KEPT: usize = 4096;
    let Ok(mut stdin) = Stdin::open() else {
        return Break(Event::EndOfInput);
    };
    let mut line = Vec::new();
    loop {
        wait_for_input(stdin.0.as_fd(), signals.as_deref_mut())?;
        match stdin.byte() {
            Err(_) if line.is_empty() => return Break(Event::EndOfInput),
            Ok(Some(b'\n')) | Err(_) => return Continue(typed_text(&line)),
            Ok(Some(byte)) if line.len() < LONGEST_KEPT => line.push(byte),
            Ok(_) => {}
        }
    }
}

fn wait_for_input(stdin: BorrowedFd, signals: Option<&mut Signals>) -> ControlFlow<Event> {
    let Some(signals) = signals else {
        wait::until_ready([stdin], Interest::Read, None);
        return Continue(());
    };
    loop {
        match signals.wait(stdin, None) {
            Wake::Readable => return Continue(()),
            Wake::Signal(signal) => return Break(Event::Signal(signal)),
            // If a signal ends the suspension, the next wait returns it.
            Wake::Suspend => _ = signals.suspend(),
            Wake::Resize | Wake::Timeout => {}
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
        while let Some(event) = decoder.next_event() {
            if let Event::Key(Key::Char(typed) | Key::Keypad(typed)) = event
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
