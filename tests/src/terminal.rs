//! A program in a pseudo-terminal, and the screen that it has drawn.

use std::fs::File;
use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::os::fd::AsRawFd;
use std::os::unix::fs::OpenOptionsExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::process::Process;
use crate::{eventually, system};

/// What the up arrow sends in application mode.
pub const UP: &str = "\x1bOA";
/// What the down arrow sends in application mode.
pub const DOWN: &str = "\x1bOB";
/// What the right arrow sends in application mode.
pub const RIGHT: &str = "\x1bOC";
/// What the left arrow sends in application mode.
pub const LEFT: &str = "\x1bOD";
/// The mark before pasted text.
pub const PASTE_START: &str = "\x1b[200~";
/// The mark after pasted text.
pub const PASTE_END: &str = "\x1b[201~";
const LEAVE_CURSES: &str = "\x1b[?1049l";

/// A row's text, and a letter for each cell's style: its colour from `krgybmcw`, a capital if bold,
/// `#` for reverse video, or a space for a blank.
pub type Row = (String, String);

/// What a screen shows, in a form that can be compared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// The rows, from the top.
    pub rows: Vec<Row>,
    /// The cursor's row and column, or `None` if it is hidden.
    pub cursor: Option<(u16, u16)>,
}

/// A program that is running in a pseudo-terminal, with an emulator that follows its output.
pub struct Terminal {
    /// The program.
    pub process: Process,
    /// Everything that the program has sent.
    pub output: Vec<u8>,
    emulator: vt100::Parser,
    master: File,
    slave: File,
    modes_at_start: [libc::tcflag_t; 3],
}

impl Terminal {
    /// Starts `command` in a terminal of 80 columns by 24 rows.
    pub fn start(command: Command) -> Self {
        Self::start_sized(command, 80, 24)
    }

    /// Starts `command` in a terminal of the given size.
    pub fn start_sized(mut command: Command, columns: u16, rows: u16) -> Self {
        let (master, slave) = system::open_pty();
        system::set_size(&master, rows, columns);
        let modes_at_start = system::modes(&slave);
        let end = || Stdio::from(slave.try_clone().unwrap());
        let process = Process::start(system::as_session_leader(
            command.stdin(end()).stdout(end()).stderr(end()),
        ));
        Self {
            process,
            output: Vec::new(),
            emulator: emulator(columns, rows),
            master,
            slave,
            modes_at_start,
        }
    }

    /// Reads the program's output, waiting up to `wait` for it to begin. Returns whether there was any.
    pub fn pump(&mut self, wait: Duration) -> bool {
        let before = self.output.len();
        let mut buffer = [0; 1 << 14];
        // Bounded, because a program may never stop drawing.
        for wait in [wait].into_iter().chain([Duration::ZERO; 64]) {
            let Some(Ok(count)) =
                system::is_readable(&self.master, wait).then(|| self.master.read(&mut buffer))
            else {
                break;
            };
            self.output.extend(&buffer[..count]);
            self.emulator.process(&buffer[..count]);
        }
        self.output.len() > before
    }

    /// Types `keys`, and reads output meanwhile so that the program cannot block.
    pub fn send(&mut self, keys: impl AsRef<[u8]>) {
        let mut rest = keys.as_ref();
        let sent = eventually(|| {
            rest = &rest[self.master.write(rest).unwrap_or(0)..];
            (rest.is_empty() || (!self.pump(Duration::ZERO) && self.process.status().is_some()))
                .then_some(())
        });
        sent.expect("the program should read its keys");
    }

    /// Pastes `text` as a terminal does: between marks, if the program has asked for them.
    pub fn paste(&mut self, text: &str) {
        if self.screen().bracketed_paste() {
            self.press(format!("{PASTE_START}{text}{PASTE_END}"));
        } else {
            self.press(text);
        }
    }

    /// Types `keys` without reading any output.
    pub fn type_blind(&mut self, keys: impl AsRef<[u8]>) {
        self.master.write_all(keys.as_ref()).unwrap();
    }

    /// Fills the terminal with output that nobody reads, so that the program's next write blocks.
    pub fn clog(&self) {
        // A duplicate would share `O_NONBLOCK` with the program, so the terminal is opened again.
        let mut slave = File::options()
            .write(true)
            .custom_flags(libc::O_NONBLOCK | libc::O_NOCTTY)
            .open(format!("/proc/self/fd/{}", self.slave.as_raw_fd()))
            .unwrap();
        while slave.write(b" ").is_ok() {
            while slave.write(&[b' '; 256]).is_ok() {}
            // The kernel frees some room as it moves data to its next buffer.
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Sends keys, and waits until the program has dealt with them.
    pub fn press(&mut self, keys: impl AsRef<[u8]>) {
        self.send(keys);
        self.settle();
    }

    /// Waits until the program has ended, or is asleep with nothing left to read and nothing more to show.
    pub fn settle(&mut self) {
        let settled = eventually(|| {
            let waiting =
                !system::is_readable(&self.slave, Duration::ZERO) && self.process.is_asleep();
            let still = waiting || self.process.status().is_some();
            (!self.pump(Duration::ZERO) && still).then_some(())
        });
        settled.unwrap_or_else(|| panic!("the program does not settle:\n{}", self.text()));
    }

    /// Reads output until `holds` is true. `what` describes the condition in the failure message.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        let held = eventually(|| {
            self.pump(Duration::ZERO);
            holds(self).then_some(())
        });
        assert!(
            held.is_some(),
            "timed out waiting for {what}:\n{}",
            self.text()
        );
    }

    /// Waits for `text` to be on the screen, and then for the program to finish drawing.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(text, |terminal| terminal.text().contains(text));
        self.settle();
    }

    /// Resizes the terminal, as a user does by dragging its window.
    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.pump(Duration::ZERO);
        self.emulator
            .screen_mut()
            .set_size(side(rows), side(columns));
        system::set_size(&self.master, rows, columns);
    }

    /// The text on the screen, with a line for each row.
    pub fn text(&self) -> String {
        let (_, columns) = self.emulator.screen().size();
        self.emulator
            .screen()
            .rows(0, columns.get())
            .collect::<Vec<String>>()
            .join("\n")
    }

    /// The emulator's screen.
    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    /// The text, styles and cursor on the screen.
    pub fn picture(&self) -> Picture {
        let screen = self.screen();
        let (rows, columns) = (screen.size().0.get(), screen.size().1.get());
        let row = |row| {
            (0..columns)
                .map(|column| look(screen.cell(row, column).unwrap()))
                .unzip()
        };
        let (cursor_row, cursor_column) = screen.cursor_position();
        let cursor =
            (!screen.hide_cursor()).then_some((cursor_row, cursor_column.min(columns - 1)));
        Picture {
            rows: (0..rows).map(row).collect(),
            cursor,
        }
    }

    /// Whether the modes, the screen and the cursor are as a shell would want them.
    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        let in_curses =
            screen.alternate_screen() || screen.hide_cursor() || screen.application_cursor();
        !in_curses
            && !self.reports_focus()
            && !screen.bracketed_paste()
            && self.has_its_first_modes()
    }

    /// Whether the program has turned focus reports on and not off again.
    pub fn reports_focus(&self) -> bool {
        let last = |switch| self.output.windows(8).rposition(|part| part == switch);
        last(b"\x1b[?1004h") > last(b"\x1b[?1004l")
    }

    /// Sends keys as a slow link does: a byte at a time, each after the program has taken the last.
    pub fn trickle(&mut self, keys: impl AsRef<[u8]>, gap: Duration) {
        for byte in keys.as_ref() {
            self.press([*byte]);
            std::thread::sleep(gap);
        }
    }

    /// Changes the size that the program sees, without resizing the emulator.
    pub fn claim_size(&mut self, columns: u16, rows: u16) {
        system::set_size(&self.master, rows, columns);
    }

    /// Whether the terminal's modes are the same as before the program started.
    pub fn has_its_first_modes(&self) -> bool {
        system::modes(&self.slave) == self.modes_at_start
    }

    /// Waits for the exit status.
    #[track_caller]
    pub fn wait(&mut self) -> i32 {
        let status = eventually(|| {
            let status = self.process.status();
            if self.pump(Duration::ZERO) {
                None
            } else {
                status
            }
        });
        status.unwrap_or_else(|| panic!("the program does not end:\n{}", self.text()))
    }

    /// Waits for the exit status, and asserts that the terminal was left as it was found.
    #[track_caller]
    pub fn finish(&mut self) -> i32 {
        let status = self.wait();
        assert!(
            self.is_restored(),
            "the terminal was not restored:\n{}",
            self.text()
        );
        status
    }

    /// Closes the terminal under the program, as a dropped connection does.
    pub fn hang_up(self) -> Process {
        self.process
    }

    /// The lines that were printed after curses ended, without the empty ones.
    pub fn closing_lines(&self) -> Vec<String> {
        let output = String::from_utf8_lossy(&self.output);
        let mut paper = emulator(400, 100);
        paper.process(output.rsplit(LEAVE_CURSES).next().unwrap().as_bytes());
        paper
            .screen()
            .rows(0, 400)
            .filter(|line| !line.is_empty())
            .collect()
    }
}

/// A terminal emulator with a blank screen.
pub fn emulator(columns: u16, rows: u16) -> vt100::Parser {
    vt100::Parser::new(side(rows), side(columns), 0)
}

fn side(cells: u16) -> NonZeroU16 {
    NonZeroU16::new(cells).unwrap()
}

fn look(cell: &vt100::Cell) -> (char, char) {
    let character = cell.contents().chars().next().unwrap_or(' ');
    let colour = match cell.fgcolor() {
        vt100::Color::Idx(number) => char::from(b"krgybmcw"[usize::from(number % 8)]),
        _ => 'w',
    };
    let style = match character {
        _ if cell.inverse() => '#',
        ' ' => ' ',
        _ if cell.bold() => colour.to_ascii_uppercase(),
        _ => colour,
    };
    (character, style)
}

impl Picture {
    /// Describes the first difference from `wanted`, if there is one.
    pub fn difference(&self, wanted: &Self) -> Option<String> {
        let mut rows = (0..).zip(self.rows.iter().zip(&wanted.rows));
        match rows.find(|(_, (got, wanted))| got != wanted) {
            Some((number, (got, wanted))) => Some(format!(
                "row {number}\n   got {}\n       {}\nwanted {}\n       {}",
                got.0, got.1, wanted.0, wanted.1
            )),
            None => (self.cursor != wanted.cursor)
                .then(|| format!("cursor {:?}, wanted {:?}", self.cursor, wanted.cursor)),
        }
    }
}
