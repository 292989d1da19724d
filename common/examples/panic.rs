//! Panics while a screen is open, so that a test can check that the terminal is restored.

use common::error::Result;
use common::process::signals::Signals;
use common::terminal::screen::{Cursor, Screen, Sizing};

fn main() -> Result<()> {
    let mut signals = Signals::catch()?;
    let mut screen = Screen::open(&mut signals, Cursor::Hidden, Sizing::Variables)?;
    screen.report_focus();
    screen.refresh();
    panic!("on purpose");
}
