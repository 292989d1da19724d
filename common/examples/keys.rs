//! Reads keys as the games do, until the end of input, and lists them on standard error.

use common::error::Result;
use common::process::output;
use common::process::signals::Signals;
use common::terminal::event::Event;
use common::terminal::screen::{Cursor, Screen, Sizing};

fn main() -> Result<()> {
    let mut signals = Signals::catch()?;
    let mut screen = Screen::open(&mut signals, Cursor::Visible, Sizing::Variables)?;
    let events: Vec<String> = std::iter::repeat_with(|| screen.wait(None))
        .take_while(|event| !matches!(event, Event::EndOfInput | Event::Signal(_)))
        .map(|event| format!("{event:?}"))
        .collect();
    drop(screen);
    output::warn(events.join("\n"));
    Ok(())
}
