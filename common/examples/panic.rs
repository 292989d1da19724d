//! Panics while a screen is open, so that a test can check that the terminal is restored.

use common::screen::{Cursor, Screen};
use common::signals::Signals;

fn main() -> Result<(), String> {
    let mut signals = Signals::catch()?;
    let mut screen = Screen::open(&mut signals, Cursor::Hidden)?;
    screen.report_focus();
    screen.refresh();
    panic!("on purpose");
}
